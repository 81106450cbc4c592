with folded as (
    delete from mail_tallies where ctid = any(array(select ctid from mail_tallies order by index limit $1)) returning *
), totals as (
    insert into broadcast_totals as total
    select index, sum(delivered), sum(read), sum(claimed) from folded group by index
    on conflict (index) do update
    set delivered = total.delivered + excluded.delivered, read = total.read + excluded.read,
        claimed = total.claimed + excluded.claimed
), minutes as (
    insert into claims_by_minute as total
    select index, date_trunc('minute', at), sum(claimed) from folded where claimed > 0 group by 1, 2
    on conflict (index, minute) do update set claimed = total.claimed + excluded.claimed
)
select count(*) as "tallies!", coalesce(sum(delivered), 0)::bigint as "delivered!" from folded
