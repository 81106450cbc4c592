select mail_id as "mail_id!", broadcast_id, title as "title!", rewards as "rewards!: Json<Vec<Reward>>",
    state as "state!", sent_at as "sent_at!", claimed_at, sent_by as "sent_by!", ticket,
    origin_id as "origin_id!", reward_key as "reward_key!", claim_id as "claim_id!",
    (select true from claims c where c.origin_id = entry.origin_id and c.claim_id = entry.claim_id) is not null
        or (select true from personal_mail where user_key = $2 and id = 'reissue-' || entry.claim_id) is not null
        as "is_made_good!"
from (
    select *, claim_id(reward_key, (select id from users where key = $2)) as claim_id
    from mailbox_entries($1)
    where user_key = $2 and ($3::text is null or mail_id = $3)
        and (not $7 or (personal_key is not null and rewards <> '[]' and state <> 'taken_back'))
        and ($4::timestamptz is null or (sent_at, mail_id) < ($4, $5))
    order by sent_at desc, mail_id desc
    limit $6
) as entry
order by sent_at desc, mail_id desc
