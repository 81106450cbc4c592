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
