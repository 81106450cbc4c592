create table users (
    key bigint generated always as identity primary key,
    id text collate "C" not null unique,
    name text,
    locale text,
    attributes jsonb,
    -- As the customer gave it. Where they gave none, the first registration stands in.
    created_at timestamptz,
    registered_at timestamptz not null,
    last_seen_at timestamptz,
    deleted_at timestamptz,
    purge_at timestamptz,
    constraint deletion_has_a_purge_time check ((deleted_at is null) = (purge_at is null))
) with (fillfactor = 90);
create index on users (purge_at) where purge_at is not null;
