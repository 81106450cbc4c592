-- The oldest fan-outs that have not begun, and those that have waited longest for their next chunk.
-- The generation is read with them: a list of a later one is built after these posts were stored.
select id as "id!", author as "author!", post, post_created_at, after_follower as "after_follower!",
       greatest(followers - visited, 0) as "followers_left!",
       post is not null
           and coalesce((select is_vip from feed_accounts where user_key = waiting.author), false)
           and not exists (
               select from fan_outs where author = waiting.author and post is null and state = 'under_way' offset 0
           ) as "is_pulled!",
       (select cache_generation from installation) as "generation!",
       (select cached_posts from feed_settings) as "cached_posts!"
from (
    (select * from fan_outs where state = 'under_way' and served_at is null order by served_at, id limit 1000)
    union all
    (select * from fan_outs where state = 'under_way' and served_at is not null order by served_at, id limit 1000)
) as waiting
order by served_at, id
