-- For each item, the median quantity and the median cost in the latest broadcasts. Recalled ones were mistakes.
select reward.item as "item!",
    percentile_cont(0.5) within group (order by reward.quantity) as quantity,
    percentile_cont(0.5) within group (order by reward.quantity * nullif(latest.users, 0)) as total
from (
    select rewards, greatest(audience_size, (select delivered from broadcast_totals t where t.index = b.index)) as users
    from broadcasts b
    where index is not null and status <> 'recalled' and id <> $1
    order by index desc
    limit 200
) as latest
cross join lateral jsonb_to_recordset(latest.rewards) as reward (item text, quantity float8)
group by reward.item
