with given as materialized (
    select * from jsonb_to_recordset($1) as mail (
        user_key bigint, id text, title text, content text, actions jsonb, rewards jsonb,
        sent_at timestamptz, expires_at timestamptz, read_at timestamptz, claimed_at timestamptz)
), imported as (
    insert into personal_mail as known
        (user_key, id, reward_key, title, content, actions, rewards, sent_by, sent_at, expires_at, read_at, claimed_at)
    select user_key, id, 'import:' || id, title, content, actions, rewards, $2, coalesce(sent_at, $3), expires_at,
        coalesce(read_at, claimed_at), claimed_at
    from given
    -- A later export may show that the earlier back end has paid the mail meanwhile.
    on conflict (user_key, id) do update
    set read_at = coalesce(known.read_at, excluded.read_at), claimed_at = coalesce(known.claimed_at, excluded.claimed_at)
    where (known.read_at is null and excluded.read_at is not null)
        or (known.claimed_at is null and excluded.claimed_at is not null)
)
select count(*) as "new!" from given
where (select true from personal_mail p where p.user_key = given.user_key and p.id = given.id) is null
