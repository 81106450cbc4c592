with expired as materialized (
    select min(index) as index from broadcasts where expires_at < $1 and not is_swept
), receipts as (
    delete from receipts
    where ctid = any(array(select ctid from receipts where index + 0 = (select index from expired) limit $2))
    returning 1
), misses as (
    delete from audience_misses
    where ctid = any(array(select ctid from audience_misses where index = (select index from expired) limit $2))
    returning 1
), sightings as (
    -- A sighting serves the broadcasts up to its own index.
    delete from earlier_sightings
    where ctid = any(array(
        select ctid from earlier_sightings
        where index < (
            select coalesce(min(index), (select max(index) + 1 from broadcasts)) from broadcasts
            where audience ?| array['seen_within_days', 'away_for_days'] and not is_swept)
        limit $2))
    returning 1
), personal as (
    delete from personal_mail
    where key = any(array(select key from personal_mail where expires_at < $1 order by expires_at limit $2))
    returning 1
)
select (select index from expired),
    (select count(*) from receipts) + (select count(*) from misses) + (select count(*) from sightings)
        + (select count(*) from personal) as "rows!"
