-- Each branch reads one short range of an index. A range, unlike LIKE, needs no escaping and suits a generic plan.
select key as "key!"
from (
    (select key, case when id = $1 then 0 else 2 end as rank, id as found
     from users
     where id >= $1 and id < $1 || chr(1114111)
     order by id limit $2)
    union all
    (select key, 1, lower(name) collate "C"
     from users
     where name is not null
       and lower(name) collate "C" >= lower($1) and lower(name) collate "C" < lower($1) || chr(1114111)
     order by lower(name) collate "C" limit $2)
    union all
    (select key, 3, lower(split_part(name, ' ', -1)) collate "C"
     from users
     where name like '% %'
       and lower(split_part(name, ' ', -1)) collate "C" >= lower($1)
       and lower(split_part(name, ' ', -1)) collate "C" < lower($1) || chr(1114111)
     order by lower(split_part(name, ' ', -1)) collate "C" limit $2)
) as matches
group by key
order by min(rank), min(found), key
limit $2
