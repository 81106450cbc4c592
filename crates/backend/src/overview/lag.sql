-- Reads only the head of each queue, in the order in which its follower does.
select coalesce(date_part('epoch', clock_timestamp() - (
           select min(queued_at) from (
               (select queued_at from fan_outs where state = 'under_way' and served_at is null order by served_at, id limit 1)
               union all
               (select queued_at from fan_outs where state = 'under_way' and served_at is not null order by served_at, id limit 1000)
           ) as waiting
       )), 0) as "fan_out!",
       coalesce(date_part('epoch', clock_timestamp() - (select received_at from ranking_inbox order by id limit 1)), 0) as "ranking!"
