select posts.key, posts.id, body, data::text, posts.created_at, edited_at, posts.status, removed_at, removed_by,
       author, users.id as author_id, name, suspended_at, suspended_by, deleted_at,
       (select requested_by from deletions where user_key = $1) as deleted_by
from unnest($2::text[]) as wanted (status)
cross join lateral (
    select * from posts
    where author = $1 and status = wanted.status and (created_at, key) < ($3, $4)
    order by created_at desc, key desc limit $5
) as posts
join users on users.key = $1
order by posts.created_at desc, posts.key desc limit $5
