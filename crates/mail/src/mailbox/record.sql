with changed as materialized (
    select * from jsonb_to_recordset($1) as entry (
        user_key bigint, mail_id text, index bigint, personal_key bigint, origin_id bigint, claim_id uuid, rewards jsonb,
        read_at timestamptz, claimed_at timestamptz, removed_at timestamptz, is_newly_read boolean, is_newly_paid boolean)
), marked_receipts as (
    -- The receipts exist. An upsert finds each by its key, where an update would be at the planner's mercy.
    insert into receipts (user_key, index, delivered_at, read_at, claimed_at, removed_at)
    select user_key, index, $2, read_at, claimed_at, removed_at from changed where index is not null
    on conflict (user_key, index) do update
    set read_at = excluded.read_at, claimed_at = excluded.claimed_at, removed_at = excluded.removed_at
), marked_personal as (
    update personal_mail set read_at = changed.read_at, claimed_at = changed.claimed_at, removed_at = changed.removed_at
    from changed
    where key = changed.personal_key and key = any(array(select personal_key from changed where index is null))
), tallied as (
    insert into mail_tallies (index, at, read, claimed)
    select index, $2, count(*) filter (where is_newly_read), count(*) filter (where is_newly_paid)
    from changed where index is not null group by index
)
insert into claims (origin_id, claim_id, user_key, mail_id, rewards, claimed_at)
select origin_id, claim_id, user_key, mail_id, rewards, $2 from changed where is_newly_paid
