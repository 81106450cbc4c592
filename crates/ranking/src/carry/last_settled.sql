-- The last day of board $1 that has leaders, from $2 to $3.
select settings.value as settings, leaders.day as "day?", leaders.products as "products?", leaders.scores as "scores?",
       exists (select from stale_days where board = $1 and day <= $3) as "has_stale_days!"
from counters as settings
left join lateral (
    select * from daily_leaders where board = $1 and day between $2 and $3 order by day desc limit 1
) as leaders on true
where settings.name = 'ranking_settings'
