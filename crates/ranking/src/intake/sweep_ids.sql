-- Sweeps the pages from $1 up to $2, and says how many the table has.
with swept as (
    delete from event_ids
    where ctid >= format('(%s,0)', $1::bigint)::tid and ctid < format('(%s,0)', $2::bigint)::tid and expires_at < $3
)
select pg_relation_size('event_ids') / current_setting('block_size')::bigint as "pages!"
