-- All that each page needs, as one row. The requests come as JSON because Postgres would plan anew for each length
-- of an array.
select wanted.number, u.key, u.name, u.locale, u.last_seen_at,
    (select last_index from mailboxes where user_key = u.key) as last_index,
    (select value from counters where name = 'broadcasts') as version,
    array(
        select (index, read_at, claimed_at) from receipts
        where user_key = u.key and index < wanted.index and removed_at is null
        order by index desc limit wanted.receipts
    ) as receipts,
    array(
        select (key, id, (title, content, translations), actions, sent_at, expires_at, read_at, claimed_at)
        from personal_mail
        where user_key = u.key and (sent_at, key) < (coalesce(wanted.sent_at, 'infinity'), wanted.key)
            and removed_at is null and not is_held and (expires_at is null or expires_at > $2)
        order by sent_at desc, key desc limit wanted.personal
    ) as personal
from rows from (
    jsonb_to_recordset($1) as ("user" text, index bigint, receipts bigint, sent_at timestamptz, key bigint, personal bigint)
) with ordinality as wanted ("user", index, receipts, sent_at, key, personal, number)
cross join lateral (
    select key, name, locale, last_seen_at from users where id = wanted."user" and deleted_at is null offset 0
) as u
