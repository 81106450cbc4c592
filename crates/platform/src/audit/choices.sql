-- Each list hops through an index from one distinct value to the next, and so reads one row per value.
with recursive actors (value) as (
    select min(actor) from audit_entries
    union all
    select (select min(actor) from audit_entries where actor > value) from actors where value is not null
),
actions (value) as (
    select min(action) from audit_entries
    union all
    select (select min(action) from audit_entries where action > value) from actions where value is not null
),
related_kinds (value) as (
    select min(related_kind) from audit_entries
    union all
    select (select min(related_kind) from audit_entries where related_kind > value) from related_kinds where value is not null
)
select
    array(select value from actors where value is not null order by value) as "actors!",
    array(
        select (select actor_name from audit_entries where actor <= value order by actor desc, at desc, id desc limit 1)
        from actors where value is not null order by value
    ) as "actor_names!",
    array(select value from actions where value is not null) as "actions!",
    array(select value from related_kinds where value is not null) as "related_kinds!"
