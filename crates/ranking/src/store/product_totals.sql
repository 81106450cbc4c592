select wanted.product as "product!", piece.grain as "grain!", start as "start!", metric as "metric!",
       amount::text as "amount!"
from unnest($1::smallint[], $2::integer[], $3::integer[]) as piece (grain, starts, ends)
cross join unnest($4::integer[]) as wanted (product)
-- The offset keeps this one range of an index for each product and piece, whatever the statistics say.
cross join lateral (
    select start, metric, amount from ranking_totals
    where product = wanted.product and grain = piece.grain and start >= piece.starts and start < piece.ends
    offset 0
) as totals
