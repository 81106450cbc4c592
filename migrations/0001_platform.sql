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

create table staff (
    id bigint generated always as identity primary key,
    email text not null constraint staff_email_is_unique unique,
    name text not null,
    role text not null check (role in ('admin', 'live_ops', 'product', 'support', 'viewer')),
    password_hash text not null,
    created_at timestamptz not null
);

create table invitations (
    token_hash bytea primary key,
    role text not null,
    is_setup boolean not null,
    expires_at timestamptz not null
);

create table sign_in_attempts (
    email text primary key,
    attempts integer not null,
    since timestamptz not null
);

create table api_keys (
    id bigint generated always as identity primary key,
    name text not null,
    prefix text not null,
    secret_hash bytea not null unique,
    scopes text[] not null,
    created_at timestamptz not null,
    revoked_at timestamptz
);

create table audit_entries (
    id bigint generated always as identity primary key,
    at timestamptz not null,
    actor_kind text not null check (actor_kind in ('staff', 'key', 'system')),
    actor_id bigint,
    actor_name text not null,
    action text not null,
    object_kind text not null,
    object_id text not null,
    before jsonb,
    after jsonb
);
create index on audit_entries (object_kind, object_id, id);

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

create table tasks (
    id bigint generated always as identity primary key,
    kind text not null,
    subject text not null,
    checkpoint jsonb,
    done bigint not null default 0,
    total bigint,
    started_at timestamptz not null default clock_timestamp(),
    updated_at timestamptz not null default clock_timestamp(),
    finished_at timestamptz
);
create index on tasks (kind, subject);
