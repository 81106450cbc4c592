-- Judges each newer broadcast once for each user, and moves their index, in one snapshot.
with head as materialized (
    select max(index) as index from broadcasts
), visitors as materialized (
    select key, coalesce((select last_index from mailboxes where user_key = key), -1) as last_index
    from unnest($1::bigint[]) as key
), judged as materialized (
    select verdict.*
    from visitors
    cross join lateral (
        select user_key, index, miss, evidence from audience_verdicts($2)
        where user_key = visitors.key and index > visitors.last_index and is_open
        offset 0
    ) as verdict
    where visitors.last_index < (select index from head)
), delivered as (
    insert into receipts (user_key, index, delivered_at) select user_key, index, $2 from judged where miss is null
), passed_over as (
    insert into audience_misses
    select user_key, index, miss, evidence from judged where miss in ('attribute', 'created', 'last_seen', 'undated')
), tallied as (
    insert into mail_tallies (index, at, delivered) select index, $2, count(*) from judged where miss is null group by index
)
insert into mailboxes
select key, head.index from visitors, head where last_index < head.index
on conflict (user_key) do update set last_index = excluded.last_index
