-- Each table gets what the ones before it have left of the budget.
with from_receipts as (
    delete from receipts where ctid = any(array(select ctid from receipts where user_key = $1 limit $2)) returning 1
), left1 as (
    select $2 - count(*) as budget from from_receipts
), from_personal as (
    delete from personal_mail
    where key = any(array(select key from personal_mail where user_key = $1 limit (table left1))) returning 1
), left2 as (
    select (table left1) - count(*) from from_personal
), from_misses as (
    delete from audience_misses
    where ctid = any(array(select ctid from audience_misses where user_key = $1 limit (table left2))) returning 1
), left3 as (
    select (table left2) - count(*) from from_misses
), from_lists as (
    delete from audience_members
    where ctid = any(array(select ctid from audience_members where user_key = $1 limit (table left3))) returning 1
), left4 as (
    select (table left3) - count(*) from from_lists
), from_sightings as (
    delete from earlier_sightings
    where ctid = any(array(select ctid from earlier_sightings where user_key = $1 limit (table left4))) returning 1
), left5 as (
    select (table left4) - count(*) from from_sightings
), from_mailboxes as (
    delete from mailboxes where user_key = $1 and (table left5) > 0 returning 1
), left6 as (
    select (table left5) - count(*) from from_mailboxes
), from_claims as (
    -- By key and not by ctid, as the follower may be numbering one of them.
    update claims set user_key = null, mail_id = case when mail_id ~ '^common[0-9]+$' then mail_id end
    where user_key = $1 and claim_id = any(array(select claim_id from claims where user_key = $1 limit (table left6)))
    returning 1
)
select $2 - (table left6) + count(*) as "rows!" from from_claims
