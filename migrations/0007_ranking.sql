-- Events flow from ranking_inbox through ranking_log into ranking_totals.
-- A time of type integer counts the quarter-hours since 1970, in UTC.

insert into counters values
    -- The log's last position, the last one that the totals hold, and the last one that was removed.
    ('ranking_log', 0), ('ranking_folded', 0), ('ranking_trimmed', 0),
    -- These move with every change of what a process keeps in memory.
    ('ranking_products', 0), ('ranking_settings', 0), ('ranking_leaders', 0);

create table products (
    -- From 0 and without gaps: it indexes arrays.
    key integer primary key,
    id text collate "C" not null unique,
    name text,
    brand text,
    category text,
    image_url text,
    available boolean not null default true,
    revision bigint not null
);
create index on products (revision);

create table metrics (
    key smallint primary key,
    name text not null unique,
    event_type text unique,
    is_summed boolean not null,
    is_logarithmic boolean not null
);
insert into metrics values
    (0, 'views', null, false, false),
    (1, 'likes', null, false, false),
    (2, 'sales', null, true, true),
    (3, 'units', null, false, false);

create table event_ids (
    -- A hash of the id, the type and the product.
    fingerprint uuid primary key,
    -- A hash of the price and the quantity, which a repeat must match.
    terms bigint not null,
    -- Null for an imported event.
    expires_at timestamptz
);

create table ranking_inbox (
    id bigint generated always as identity primary key,
    received_at timestamptz not null default clock_timestamp(),
    size integer not null,
    deltas text not null
) with (autovacuum_vacuum_scale_factor = 0, vacuum_truncate = false);

create table ranking_log (
    position bigint primary key,
    logged_at timestamptz not null default clock_timestamp(),
    size integer not null,
    -- The UTC days that the deltas fall on, in order.
    days date[] not null,
    deltas text not null
);

-- These rows live for minutes: compressing them would cost more than it saves.
alter table ranking_inbox alter deltas set storage external;
alter table ranking_log alter deltas set storage external;

create table ranking_totals (
    -- 0, 1 and 2: a quarter-hour, a day and a month of UTC.
    -- 3 and 4: a date and a month of imported metrics, which have no zone.
    grain smallint not null,
    metric smallint not null,
    start integer not null,
    product integer not null,
    amount numeric not null,
    primary key (grain, start, product, metric)
) with (fillfactor = 85);
create index on ranking_totals (product, grain, start);

-- The UTC days on which anything happened.
create table active_days (day date primary key);

create table boards (
    key integer generated always as identity primary key,
    id text collate "C" not null unique,
    time_zone text not null,
    category text,
    revision integer not null default 1
);

create table weight_versions (
    board integer not null references boards on delete cascade,
    version integer not null,
    -- By the key of the metric. One that was defined later weighs 0.
    weights double precision[] not null default '{0.1, 0.2, 0.7}',
    carry_top integer not null default 100,
    carry_rate double precision not null default 0.1,
    author text not null,
    note text,
    created_at timestamptz not null,
    starts_at timestamptz,
    ends_at timestamptz,
    restores integer,
    primary key (board, version)
);

insert into boards (id, time_zone) values ('default', 'UTC');
insert into weight_versions (board, version, author, created_at) select key, 1, 'Fanfare', now() from boards;

create table recomputes (
    id bigint generated always as identity primary key,
    board integer not null references boards on delete cascade,
    version integer not null,
    first_day date not null,
    last_day date,
    author text not null,
    requested_at timestamptz not null,
    task bigint not null,
    is_done boolean not null default false
);

create table board_rules (
    id bigint generated always as identity primary key,
    board integer not null references boards on delete cascade,
    product integer not null references products,
    -- Null for an exclusion.
    position integer,
    starts_at timestamptz,
    ends_at timestamptz,
    note text,
    author text not null
);

-- The final top of a closed day, best first, from which the next day takes its carry.
create table daily_leaders (
    board integer not null references boards on delete cascade,
    day date not null,
    products integer[] not null,
    scores double precision[] not null,
    primary key (board, day)
);

-- Days whose leaders must be worked out, once they have closed.
create table stale_days (
    board integer not null references boards on delete cascade,
    day date not null,
    closes_at timestamptz not null,
    -- The time on the database's clock since which work has been waiting.
    waiting_since timestamptz not null,
    -- New with every marking, so that one which comes while the day is being settled is not lost.
    mark bigint generated by default as identity,
    primary key (board, day)
);

create table refusal_counts (
    hour timestamptz not null,
    code text not null,
    count bigint not null,
    last_at timestamptz not null,
    primary key (hour, code)
);

create table refused_events (
    id bigint generated always as identity primary key,
    at timestamptz not null,
    sender text not null,
    code text not null,
    detail text not null,
    event text not null
);

create table imports (
    id bigint generated always as identity primary key,
    name text not null,
    author text not null,
    created_at timestamptz not null,
    status text not null default 'counted' check (status in ('counted', 'undoing', 'undone')),
    accepted bigint not null default 0,
    duplicates bigint not null default 0,
    rejected bigint not null default 0,
    first_at timestamptz,
    last_at timestamptz,
    -- The log's last position when the import began.
    position bigint not null
);
create index on imports (id) where status = 'undoing';

-- What an import added, so that it can be taken out again.
create table import_batches (
    import bigint not null references imports,
    id bigint generated always as identity,
    fingerprints uuid[] not null,
    deltas text not null,
    primary key (import, id)
);

create table corrections (
    id bigint generated always as identity primary key,
    product integer not null references products,
    metric smallint not null references metrics,
    starts_at timestamptz not null,
    ends_at timestamptz not null,
    total_before numeric not null,
    total_after numeric not null,
    deltas text not null,
    position bigint not null,
    note text not null,
    author text not null,
    created_at timestamptz not null,
    undone_at timestamptz
);

-- For analysts: each product's totals per day of each board's zone.
create view daily_product_metrics as
select boards.id as board, days.day, products.id as product, metrics.name as metric, sums.amount
from boards
cross join (select distinct day + shift as day from active_days, generate_series(-1, 1) as shift) as days
cross join lateral (
    select product, metric, sum(amount) as amount
    from (
        select product, metric, amount from ranking_totals
        where grain = 0
          and start >= (extract(epoch from days.day::timestamp at time zone boards.time_zone) / 900)::integer - 4
          and start < (extract(epoch from (days.day + 1)::timestamp at time zone boards.time_zone) / 900)::integer
          -- Where clocks go back across midnight, Postgres takes the later one for the start of the day.
          and (to_timestamp(start * 900::bigint) at time zone boards.time_zone)::date = days.day
        union all
        select product, metric, amount from ranking_totals
        where grain = 3 and start = (days.day - date '1970-01-01') * 96
    ) as parts
    group by product, metric
    having sum(amount) <> 0
) as sums
join products on products.key = sums.product
join metrics on metrics.key = sums.metric
where boards.category is null or boards.category = products.category;
