with numbered as (
    -- The rows exist. An upsert finds each by its key, where an update would be at the planner's mercy.
    insert into claims (origin_id, claim_id, claimed_at, rewards, position)
    select origin_id, claim_id, claimed_at, rewards,
        (select coalesce(max(position), 0) from claims) + row_number() over (order by recorded_at)
    from (select * from claims where position is null limit $1) as committed
    on conflict (origin_id, claim_id) do update set position = excluded.position
    returning position
), queued as (
    insert into webhook_deliveries (position, next_attempt_at)
    select position, $2 from numbered where (select claim_webhook_url is not null from mail_settings)
)
select count(*) as "numbered!" from numbered
