select count(*) filter (where state = 'unread') as "unread!", count(*) filter (where rewards <> '[]') as "unclaimed!"
from (
    select state, rewards from mailbox_entries($2) where user_key = $1 and state in ('unread', 'read')
    union all
    select 'unread', (select rewards from broadcasts where id = broadcast_id)
    from audience_verdicts($2)
    where user_key = $1 and is_open and miss is null
        and index > coalesce((select last_index from mailboxes where user_key = $1), -1)
) as mail
