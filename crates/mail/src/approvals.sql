select a.id, a.state, a.broadcast_id, u.id as "user_id?", p.ticket as "ticket?", a.personal_key,
    coalesce(b.title, p.title) as "title!", coalesce(b.content, p.content) as "content!",
    coalesce(b.rewards, p.rewards) as "rewards!: Json<Vec<Reward>>",
    a.requested_by, a.requested_at, coalesce($2 = any(a.authors), false) as "is_own!",
    a.decided_by, a.decided_at, a.reason, a.is_emergency, a.reviewed_by
from mail_approvals a
left join broadcasts b on b.id = a.broadcast_id
left join personal_mail p on p.key = a.personal_key
left join users u on u.key = p.user_key
where a.id = any($1)
order by a.id desc
