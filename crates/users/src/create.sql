insert into users (id, name, locale, attributes, created_at, last_seen_at, registered_at)
select given.*, $7
from unnest($1::text[], $2::text[], $3::text[], $4::jsonb[], $5::timestamptz[], $6::timestamptz[])
    as given (id, name, locale, attributes, created_at, last_seen_at)
where not exists (select from users where users.id = given.id)
order by given.id collate "C"
on conflict (id) do nothing
