-- A null leaves a field as it is, and an empty string clears it. Only products that differ are written.
with merged as materialized (
    select old.key as old_key, old.category as old_category, given.id, new.*
    from unnest($1::text[], $2::text[], $3::text[], $4::text[], $5::text[], $6::boolean[])
        as given (id, name, brand, category, image_url, available)
    left join lateral (select * from products where id = given.id offset 0) as old on true
    cross join lateral (
        select nullif(coalesce(given.name, old.name), '') as name,
               nullif(coalesce(given.brand, old.brand), '') as brand,
               nullif(coalesce(given.category, old.category), '') as category,
               nullif(coalesce(given.image_url, old.image_url), '') as image_url,
               coalesce(given.available, old.available, true) as available
    ) as new
    where (new.name, new.brand, new.category, new.image_url, new.available)
        is distinct from (old.name, old.brand, old.category, old.image_url, old.available)
),
keyed as materialized (
    select *, coalesce(
        old_key,
        (select coalesce(max(key), -1) from products) + row_number() over (partition by old_key is null order by id)
    )::integer as key
    from merged
),
saved as (
    insert into products (key, id, name, brand, category, image_url, available, revision)
    select key, id, name, brand, category, image_url, available, $7 from keyed
    on conflict (key) do update
    set name = excluded.name, brand = excluded.brand, category = excluded.category, image_url = excluded.image_url,
        available = excluded.available, revision = excluded.revision
)
select key as "key!", old_key is null as "is_new!", category as "category?", old_category as "old_category?" from keyed
