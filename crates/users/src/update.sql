-- Returns the users who changed, and those who are deleted, for whom the caller rolls back.
with changed as (
    select users.key, users.name as old_name, new.*
    from unnest($1::text[], $2::text[], $3::text[], $4::jsonb[], $5::timestamptz[], $6::timestamptz[])
        as given (id, name, locale, attributes, created_at, last_seen_at)
    join users on users.id = given.id
    cross join lateral (
        select coalesce(given.name, users.name) as name,
               coalesce(given.locale, users.locale) as locale,
               coalesce(given.attributes, users.attributes) as attributes,
               coalesce(given.created_at, users.created_at) as created_at,
               coalesce(given.last_seen_at, users.last_seen_at) as last_seen_at
    ) as new
    where users.deleted_at is not null
       or (new.name, new.locale, new.attributes, new.created_at, new.last_seen_at)
          is distinct from (users.name, users.locale, users.attributes, users.created_at, users.last_seen_at)
    order by users.key
    for no key update of users
)
update users
set name = changed.name, locale = changed.locale, attributes = changed.attributes,
    created_at = changed.created_at, last_seen_at = changed.last_seen_at
from changed
where users.key = changed.key
returning users.key, users.id,
    users.deleted_at is not null as "is_deleted!",
    users.name is distinct from changed.old_name as "is_renamed!"
