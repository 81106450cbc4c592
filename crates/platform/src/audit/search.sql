-- The own object and the related one each have a branch, since an OR between them could not read an index in order.
with matching as not materialized (
    select * from audit_entries
    where ($1::text is null or actor = $1) and ($2::text is null or action = $2)
        and ($5::timestamptz is null or at >= $5) and ($6::timestamptz is null or at < $6)
        and ($7::timestamptz is null or (at, id) < ($7, $8::bigint))
),
found as (
    (
        select id from matching
        where ($3::text is null or object_kind = $3) and ($4::text is null or object_id = $4)
        order by at desc, id desc limit $9
    )
    union
    (
        select id from matching
        where ($3 is not null or $4 is not null) and ($3 is null or related_kind = $3) and ($4 is null or related_id = $4)
        order by at desc, id desc limit $9
    )
)
select id as "id!", at as "at!", actor as "actor!", split_part(actor, ':', 1) as "actor_kind!", actor_name as "actor_name!",
    action as "action!", object_kind as "object_kind!", object_id as "object_id!", related_kind, related_id, before, after
from audit_entries
where id in (select id from found)
order by at desc, id desc
limit $9
