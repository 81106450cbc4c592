-- The newest N posts of many authors. Only the N authors with the newest posts can have one of them, and none is
-- older than the last of those. So each author costs one probe of the index, and few cost more.
-- The parameters are in subqueries so that their values cannot make Postgres plan this anew on every call.
with heads as materialized (
    select given.author, head.created_at
    from unnest((select $1::bigint[])) as given (author)
    cross join lateral (
        select created_at, key from posts
        where posts.author = given.author and status = 'live'
          and (created_at, key) < ((select $3::timestamptz), (select $4::bigint))
        order by created_at desc, key desc limit 1
    ) as head
    where (select $2::boolean) or not exists (
        select from users where users.key = given.author and (deleted_at is not null or suspended_at is not null)
        offset 0
    )
    order by head.created_at desc, head.key desc limit (select $6::bigint)
), bound as materialized (
    select greatest($5::timestamptz, case when count(*) = $6 then min(created_at) end) as oldest from heads
)
select post.created_at as "created_at!", post.key as "key!"
from heads
cross join lateral (
    select created_at, key from posts
    where posts.author = heads.author and status = 'live'
      and (created_at, key) < ((select $3), (select $4)) and created_at >= (select oldest from bound)
    order by created_at desc, key desc limit (select $6)
) as post
order by post.created_at desc, post.key desc limit (select $6)
