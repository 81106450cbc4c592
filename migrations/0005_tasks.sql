create table tasks (
    id bigint generated always as identity primary key,
    kind text not null,
    subject text not null,
    checkpoint jsonb,
    done bigint not null default 0,
    total bigint,
    -- Why its latest run failed. The next checkpoint clears it.
    error text,
    is_paused boolean not null default false,
    -- Asked for while it is unfinished, and carried out once it is finished.
    is_cancelled boolean not null default false,
    -- When it began or last resumed, and how much was done by then: its rate leaves waiting out. Null while it waits.
    running_since timestamptz,
    done_before bigint not null default 0,
    started_at timestamptz not null default clock_timestamp(),
    updated_at timestamptz not null default clock_timestamp(),
    finished_at timestamptz
);
create index on tasks (kind, subject);
create index on tasks (id) where finished_at is null;

-- A follower has a row once it has been paused, or has failed.
create table followers (
    name text primary key,
    paused_at timestamptz,
    paused_by text,
    is_failing boolean not null default false,
    last_error text,
    failed_at timestamptz
);

-- Held by a step until it ends, and by whoever pauses the follower.
create function follower_lock(follower text) returns bigint immutable language sql
as 'select hashtextextended(follower, 0)';

-- A function, so that the row is read after the lock is taken, in one round trip. One statement would read it before.
create function take_follower_turn(follower text, out may_step boolean, out was_failing boolean) language plpgsql as $$
begin
    may_step := pg_try_advisory_xact_lock(follower_lock(follower));
    select may_step and count(paused_at) = 0, coalesce(bool_or(is_failing), false) into may_step, was_failing
    from followers where name = follower;
end
$$;
