with wanted as materialized (
    select id, (select key from products where products.id = given.id) as key
    from (select distinct unnest($1::text[]) collate "C" as id) as given
),
created as (
    insert into products (key, id, revision)
    select (select coalesce(max(key), -1) from products) + row_number() over (), id, $2
    from wanted where key is null
    returning id, key
)
select id as "id!", key as "key!" from wanted where key is not null
union all
select id, key from created
