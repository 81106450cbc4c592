-- Files that staff import in the console. JSON that can hold a file's text is `text`, since `jsonb` refuses a NUL.
create table uploads (
    id bigint generated always as identity primary key,
    kind text not null,
    name text not null,
    bytes bigint not null default 0,
    author text not null,
    created_at timestamptz not null,
    -- When an import that stands still is stopped, or any other upload is deleted.
    expires_at timestamptz not null,
    state text not null default 'receiving'
        check (state in ('receiving', 'draft', 'importing', 'finished', 'stopped', 'cancelled')),
    settings text not null default '{}',
    revision integer not null default 0,
    preview text,

    -- The member as whom the rows are imported, and the task of the latest start.
    started_by bigint,
    task bigint,
    -- For events and metrics: the import by which they are undone.
    import bigint,
    -- Null until the whole file has been checked.
    total_rows bigint,
    done_rows bigint not null default 0,
    taken bigint not null default 0,
    duplicates bigint not null default 0,
    refused bigint not null default 0,
    first_problems text not null default '[]',
    refused_file text,
    stopped_by text
);

create table upload_chunks (
    upload bigint not null references uploads on delete cascade,
    start bigint not null,
    bytes bytea not null,
    primary key (upload, start)
);

-- The refused rows of one batch.
create table upload_refusals (
    upload bigint not null references uploads on delete cascade,
    start bigint not null,
    rows text not null,
    primary key (upload, start)
);
