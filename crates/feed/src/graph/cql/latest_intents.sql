-- For each follow, its latest intent if it has one. The counts are exact, so a user who follows nobody needs no
-- trip to the keyspace.
select given.follower as "follower!", given.followee as "followee!",
       latest.is_follow as "is_follow?", latest.bucket as "bucket?",
       coalesce((select following > 0 from feed_accounts where user_key = given.follower), false) as "follows_anyone!"
from unnest($1::bigint[], $2::bigint[]) as given (follower, followee)
left join lateral (
    select is_follow, bucket from follow_intents
    where follower = given.follower and followee = given.followee order by version desc limit 1
) as latest on true
