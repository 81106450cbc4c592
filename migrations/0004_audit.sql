create table audit_entries (
    id bigint generated always as identity primary key,
    at timestamptz not null,
    -- The kind of actor, a colon and its id. An actor without an id, such as the bootstrap key, has its name there.
    actor text not null,
    actor_name text not null,
    action text not null,
    object_kind text not null,
    object_id text not null,
    -- A second object in whose history the entry shows, such as the post that a user's entry is about.
    related_kind text,
    related_id text,
    before jsonb,
    after jsonb
);

-- One for each filter, in the log's order, so that a page reads only its own rows.
create index on audit_entries (at, id);
create index on audit_entries (actor, at, id);
create index on audit_entries (action, at, id);
create index on audit_entries (object_kind, at, id);
create index on audit_entries (object_id, at, id);
create index on audit_entries (related_kind, at, id) where related_kind is not null;
create index on audit_entries (related_id, at, id) where related_id is not null;
