-- The ids are in a subquery so that their number cannot make Postgres plan this anew on every call.
select given.place as "place!",
       users.key as "key!",
       users.deleted_at is not null as "is_deleted!",
       users.last_seen_at,
       coalesce((select follows_version from feed_accounts where user_key = users.key), 0) as "follows_version!",
       (select value from counters where name = 'edit_log') as "edit_log_head!",
       (select cache_generation from installation) as "generation!",
       (select cache_epoch from feed_settings) as "epoch!",
       (select cached_posts from feed_settings) as "cached_posts!"
from unnest((select $1::text[])) with ordinality as given (id, place)
cross join lateral (select key, deleted_at, last_seen_at from users where users.id = given.id limit 1) as users
