with counted as (
    insert into refusal_counts (hour, code, count, last_at)
    select date_trunc('hour', $1::timestamptz, 'UTC'), unnest($2::text[]), unnest($3::bigint[]), $1
    on conflict (hour, code) do update set count = refusal_counts.count + excluded.count, last_at = excluded.last_at
),
-- Skipping locked rows keeps two commits from waiting for each other here.
old_counts as (
    delete from refusal_counts
    where (hour, code) in (
        select hour, code from refusal_counts where hour < $1 - interval '8 days' for update skip locked
    )
),
old_events as (
    delete from refused_events
    where id = any (array(
        select id from refused_events
        where id <= (select id from refused_events order by id desc offset $8 limit 1)
        for update skip locked
    ))
)
insert into refused_events (at, sender, code, detail, event)
select $1, * from unnest($4::text[], $5::text[], $6::text[], $7::text[])
