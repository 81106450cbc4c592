create table api_keys (
    id bigint generated always as identity primary key,
    name text not null,
    prefix text not null,
    secret_hash bytea not null unique,
    scopes text[] not null,
    expires_at timestamptz,
    requests_per_second integer check (requests_per_second > 0),
    revision bigint not null default 1,
    created_at timestamptz not null,
    revoked_at timestamptz
);

create table signing_secrets (
    id bigint generated always as identity primary key,
    name text not null,
    prefix text not null,
    -- Checking a signature takes the secret itself, so a hash would not do. Revoking erases it.
    secret text,
    created_at timestamptz not null,
    revoked_at timestamptz,
    check ((secret is null) = (revoked_at is not null))
);

-- Written off the request's path, by each process that sees a key or a signing secret in use.
create table credential_uses (
    kind text not null check (kind in ('key', 'signing_secret')),
    id bigint not null,
    last_used_at timestamptz not null,
    -- On the database's clock: how far ahead all processes together have spent the key's rate limit.
    spent_until timestamptz not null,
    primary key (kind, id)
);

create table client_settings (
    only_row boolean primary key default true check (only_row),
    origins text[] not null default '{}',
    user_requests_per_second integer not null default 20 check (user_requests_per_second > 0),
    revision bigint not null default 1
);
insert into client_settings default values;
