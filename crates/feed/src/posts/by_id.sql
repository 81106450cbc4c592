select posts.key, posts.id, body, data::text, posts.created_at, edited_at, status, removed_at, removed_by,
       author, users.id as author_id, name, suspended_at, suspended_by, deleted_at,
       (select requested_by from deletions where user_key = author) as deleted_by
from posts
join users on users.key = author
where posts.id = $1
