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
    is_official boolean not null default false,
    suspended_at timestamptz,
    suspended_by text,
    deleted_at timestamptz,
    purge_at timestamptz,
    constraint deletion_has_a_purge_time check ((deleted_at is null) = (purge_at is null))
) with (fillfactor = 90);
create index users_hidden on users (key) where deleted_at is not null or suspended_at is not null;
-- Search goes by the start of the name, and by the start of its last word.
create index users_by_name on users ((lower(name) collate "C")) where name is not null;
create index users_by_last_word on users ((lower(split_part(name, ' ', -1)) collate "C")) where name like '% %';

create table user_notes (
    id bigint generated always as identity primary key,
    user_key bigint not null references users,
    written_at timestamptz not null,
    written_by text not null,
    text text not null
);
create index on user_notes (user_key, id);

-- A row lasts from the tombstone on. A restore removes it; a finished purge leaves it as the receipt.
create table deletions (
    id bigint generated always as identity primary key,
    user_key bigint unique references users on delete set null,
    requested_at timestamptz not null,
    requested_by text not null,
    purge_at timestamptz not null,
    is_paused boolean not null default false,
    -- Set by the purge's first step. From then on there is no way back.
    task bigint,
    -- The end of the grace time, and then the time of the last step.
    turn_at timestamptz not null,
    expected_rows bigint,
    follows bigint not null default 0,
    posts bigint not null default 0,
    mail bigint not null default 0,
    notes bigint not null default 0,
    finished_at timestamptz
);
create index deletions_open on deletions (turn_at) where finished_at is null;

-- All purges share one allowance of rows, in whichever process they run.
create table purge_pace (
    only_row boolean primary key default true check (only_row),
    spent_until timestamptz not null
);
insert into purge_pace (spent_until) values (now());
