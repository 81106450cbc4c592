-- For a user, a broadcast is either in their mailbox or will be on their next visit.
select index as "index!", title, content, translations as "translations: Json<Translations>",
    actions as "actions: Json<Vec<Action>>", went_live_at as "sent_at!", valid_until, expires_at
from broadcasts b
where status = 'live' and deadline >= $1 and index > $2
    and case
        when $3::bigint is null or (audience = '{}' and again_of is null) then audience = '{}'
        when index <= (select last_index from mailboxes where user_key = $3)
        then (select not is_taken_back from receipts r where r.user_key = $3 and r.index = b.index)
        else (select miss is null from audience_verdicts($1) where user_key = $3 and broadcast_id = b.id)
    end
order by index
limit $4
