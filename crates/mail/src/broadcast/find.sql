-- Totals and the tallies not yet folded into them are read in one snapshot, so the figures are always exact.
select b.id, b.index, b.status, b.revision, b.title, b.content,
    b.translations as "translations: Json<Translations>",
    b.actions as "actions: Json<Vec<Action>>",
    nullif(b.audience, '{}') as "audience: Json<Audience>",
    b.repeat as "repeat: Json<Repeat>",
    b.starts_at, b.valid_until, b.expires_at, b.again_of, b.author, b.created_at, b.went_live_at, b.withdrawn_at,
    coalesce(figures.delivered, 0)::bigint as "delivered!",
    coalesce(figures.read, 0)::bigint as "read!",
    coalesce(figures.claimed, 0)::bigint as "claimed!"
from broadcasts b
cross join lateral (
    select sum(delivered) as delivered, sum(read) as read, sum(claimed) as claimed
    from (
        select delivered, read, claimed from broadcast_totals where index = b.index
        union all
        select delivered, read, claimed from mail_tallies where index = b.index
    ) as parts
) as figures
where b.id = any($1)
order by b.id desc
