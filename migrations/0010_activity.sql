-- What the overview charts. Each reading is kept twice: by the minute, and by the quarter-hour.
create table activity (
    minutes integer not null,
    start timestamptz not null,
    meter text not null,
    value bigint not null,
    primary key (minutes, start, meter)
) with (fillfactor = 70);

-- Each process writes its row anew every few seconds, so a crash may as well empty the table.
create unlogged table processes (
    id uuid primary key,
    host text not null,
    pid bigint not null,
    role text not null,
    version text not null,
    -- The health of each store, as this process finds it.
    stores jsonb not null,
    started_at timestamptz not null,
    seen_at timestamptz not null
);
