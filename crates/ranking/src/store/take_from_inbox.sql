-- Takes the oldest rows: at most $1, and no more once they hold $2 deltas.
delete from ranking_inbox
where id = any (array(
    select id
    from (
        select id, sum(size) over (order by id) - size as deltas_before
        from (select id, size from ranking_inbox order by id limit $1) as oldest
    ) as counted
    where deltas_before < $2
))
returning deltas
