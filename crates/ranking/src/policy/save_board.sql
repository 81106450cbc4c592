-- A new board gets the default weights. One that was there loses the carry of its old cut.
with saved as (
    insert into boards (id, time_zone, category) values ($1, $2, $3)
    on conflict (id) do update set time_zone = $2, category = $3, revision = boards.revision + 1
    returning key, revision
),
first_version as (
    insert into weight_versions (board, version, author, created_at)
    select key, 1, $4, $5 from saved where revision = 1
),
old_leaders as (delete from daily_leaders where board = (select key from saved)),
old_marks as (delete from stale_days where board = (select key from saved))
select key as "key!", revision as "revision!" from saved
