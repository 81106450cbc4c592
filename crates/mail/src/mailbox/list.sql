-- All that a page needs, as one row.
select u.key, u.name, u.locale, u.last_seen_at,
    (select last_index from mailboxes where user_key = u.key) as last_index,
    (select value from counters where name = 'broadcasts') as "version!",
    array(
        select (index, read_at, claimed_at) from receipts
        where user_key = u.key and index < $2 and removed_at is null
        order by index desc limit $3
    ) as "receipts!: Vec<Receipt>",
    array(
        select (key, id, (title, content, translations), actions, sent_at, expires_at, read_at, claimed_at)
        from personal_mail
        where user_key = u.key and (sent_at, key) < (coalesce($4::timestamptz, 'infinity'), $5)
            and removed_at is null and not is_held and (expires_at is null or expires_at > $7)
        order by sent_at desc, key desc limit $6
    ) as "personal!: Vec<Personal>"
from users u
where u.id = $1 and u.deleted_at is null
