-- The mail that each errand names; for one that names none, all that can be claimed.
select entry.user_key, entry.mail_id, entry.index, entry.personal_key, entry.origin_id, entry.claim_id, entry.rewards,
    entry.state, entry.sent_at, entry.read_at, entry.claimed_at, entry.removed_at,
    (select rewards from claims where origin_id = entry.origin_id and claim_id = entry.claim_id) as paid,
    false as is_newly_read, false as is_newly_paid, false as is_changed
from unnest($1::bigint[], $2::text[], $3::text[], $4::bigint[]) as wanted (user_key, user_id, mail_id, index)
cross join lateral (
    select found.*, claim_id(found.reward_key, wanted.user_id) as claim_id
    from (
        (select * from mailbox_entries($5) where user_key = wanted.user_key and index = wanted.index offset 0)
        union all
        (select * from mailbox_entries($5)
         where wanted.index is null and user_key = wanted.user_key and personal_id = wanted.mail_id offset 0)
        union all
        (select * from mailbox_entries($5)
         where wanted.mail_id is null and user_key = wanted.user_key
            and claimed_at is null and state in ('unread', 'read') and rewards <> '[]' offset 0)
    ) as found
    offset 0
) as entry
