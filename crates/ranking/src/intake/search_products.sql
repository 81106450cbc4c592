select key as "key!" from (
    select key from products where id = $1
    union all
    (
        select key from products
        where id <> $1 and strpos(lower(concat_ws(' ', id collate "default", name, brand)), lower($1)) > 0
        limit $2
    )
) as found
limit $2
