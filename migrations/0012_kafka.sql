-- How far each outside log has been applied. A place moves in the commit of the work that it stands for.
create table bookmarks (
    name text primary key,
    place jsonb not null
) with (fillfactor = 50);

-- What the workers last saw of each topic, for the console.
create table kafka_topics (
    name text primary key,
    content text not null check (content in ('events', 'posts', 'follows', 'dead_letters')),
    state text not null check (state in ('working', 'missing', 'unreachable')),
    -- The lag, or how many dead letters there are. It keeps its last value while the brokers are away.
    waiting bigint,
    cause text,
    checked_at timestamptz not null,
    -- Renewed by a consumer for as long as it cannot go on.
    paused_at timestamptz,
    pause_cause text
);
