-- Locks users who are on the wrong side of the threshold, in order of key as a follow does.
-- The rule is repeated outside, so that it is checked again on a row that changed while this waited for it.
select user_key
from feed_accounts
where user_key = any(array(
        (select user_key from feed_accounts
         where is_vip = false and followers >= $1 and vip_override is null order by followers desc limit $3)
        union all
        (select user_key from feed_accounts
         where is_vip = true and followers < $2 and vip_override is null order by followers limit $3)
    ))
  and vip_override is null
  and case when is_vip then followers < $2 else followers >= $1 end
order by user_key
for no key update
