create table staff (
    id bigint generated always as identity primary key,
    email text not null constraint staff_email_is_unique unique,
    name text not null,
    role text not null check (role in ('admin', 'live_ops', 'product', 'support', 'viewer')),
    is_disabled boolean not null default false,
    -- Each of the person's sessions holds it, so a new one ends them all.
    stamp uuid not null default gen_random_uuid(),
    -- Null for someone who joined through single sign-on.
    password_hash text,
    totp_secret bytea,
    -- Shown as a QR code, until a first code confirms it.
    proposed_totp_secret bytea,
    -- The 30-second step of the latest accepted code. No code up to it works again.
    last_totp_step bigint not null default 0,
    recovery_code_hashes bytea[] not null default '{}',
    sso_issuer text,
    sso_subject text,
    created_at timestamptz not null,
    last_sign_in_at timestamptz not null,
    unique (sso_issuer, sso_subject)
);

create table staff_policy (
    only_row boolean primary key default true check (only_row),
    requires_two_factor boolean not null
);
insert into staff_policy values (true, false);

create table invitations (
    id bigint generated always as identity primary key,
    token_hash bytea not null unique,
    role text not null,
    -- Null lets the invited person give any.
    email text unique,
    is_setup boolean not null,
    -- Null for the server and the command line.
    issued_by bigint references staff,
    expires_at timestamptz not null
);

create table reset_links (
    staff_id bigint primary key references staff,
    token_hash bytea not null unique,
    issued_by bigint references staff,
    expires_at timestamptz not null
);

-- Unlogged, so that a flood of guesses costs no disk syncs. A crash of Postgres forgets the counts.
create unlogged table sign_in_attempts (
    subject text primary key,
    attempts integer not null,
    since timestamptz not null
);
