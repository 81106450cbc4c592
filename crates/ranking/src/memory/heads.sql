select max(value) filter (where name = 'ranking_log') as "log!",
       max(value) filter (where name = 'ranking_products') as "products!",
       max(value) filter (where name = 'ranking_settings') as "settings!",
       max(value) filter (where name = 'ranking_leaders') as "leaders!"
from counters
where name in ('ranking_log', 'ranking_products', 'ranking_settings', 'ranking_leaders')
