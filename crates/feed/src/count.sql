with ends as (
    select unnest($1::bigint[]) as user_key, 1 as outgoing
    union all
    select unnest($2::bigint[]), 0
), counted as (
    insert into feed_accounts as account (user_key, followers, following, follows_version)
    select user_key, sum(1 - outgoing) * $3::bigint, sum(outgoing) * $3, max(outgoing)
    from ends
    group by user_key
    -- In one order, so that two batches cannot wait for each other.
    order by user_key
    on conflict (user_key) do update
    set followers = account.followers + excluded.followers,
        following = account.following + excluded.following,
        follows_version = account.follows_version + excluded.follows_version
    returning user_key, following
)
select min(user_key) from counted where following > $4
