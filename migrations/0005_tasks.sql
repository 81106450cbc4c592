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
