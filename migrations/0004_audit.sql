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
