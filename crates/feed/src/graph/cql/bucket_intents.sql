-- For each start in a bucket, the intents beyond it, oldest first, and how many follows the user's buckets have taken.
select coalesce((select arrivals from follower_buckets where user_key = start.key), 0) as "arrivals!",
       coalesce(waiting.followers, '{}') as "followers!", coalesce(waiting.are_follows, '{}') as "are_follows!"
from unnest($1::bigint[], $2::bigint[], $3::bigint[]) with ordinality as start (key, bucket, after, place)
cross join lateral (
    select array_agg(follower order by id) as followers, array_agg(is_follow order by id) as are_follows
    from follow_intents where followee = start.key and bucket = start.bucket and follower > start.after
) as waiting
order by start.place
