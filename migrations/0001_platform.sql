create table installation (
    only_row boolean primary key default true check (only_row),
    -- In every Redis key, so that installations can share one Redis.
    id text not null,
    is_demo boolean not null,
    time_zone text not null default 'UTC',
    cache_generation bigint not null default 0,
    -- The replication ids of the Redis primaries that this generation was written to.
    cache_identity text not null default ''
);

create table idempotent_answers (
    -- A hash of the request's path and its Idempotency-Key.
    key bytea primary key,
    body_hash bytea not null,
    -- Null only inside the transaction that is doing the work.
    status smallint,
    answer text,
    -- The user whom the answer is about, so that their purge can take it.
    user_id text,
    created_at timestamptz not null
);
create index on idempotent_answers using brin (created_at);
create index on idempotent_answers (user_id) where user_id is not null;

create table counters (
    name text primary key,
    value bigint not null
);

create table edit_log (
    position bigint primary key,
    subject text not null,
    keys bigint[] not null,
    at timestamptz not null default now()
);
insert into counters values ('edit_log', 0);
