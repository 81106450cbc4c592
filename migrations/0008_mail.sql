create table mail_settings (
    only_row boolean primary key default true check (only_row),
    revision integer not null default 0,
    first_index bigint not null default 0,
    claim_webhook_url text,
    chat_webhook_url text,
    signing_key bytea not null default uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()),
    retired_signing_key bytea,
    retired_signing_key_until timestamptz,
    emergency_ceilings jsonb not null default '{}',
    test_user_keys bigint[] not null default '{}'
);
insert into mail_settings default values;

create table reward_items (
    id text collate "C" primary key,
    name text not null,
    icon text not null,
    max_per_mail bigint not null check (max_per_mail > 0),
    approval_above bigint,
    daily_per_player bigint,
    daily_per_agent bigint,
    revision integer not null
);

create table audience_lists (
    id bigint generated always as identity primary key,
    -- Empty for a list that came inside a broadcast.
    name text not null,
    matched bigint not null default 0,
    unknown bigint not null default 0,
    repeated bigint not null default 0,
    created_at timestamptz not null
);

-- By key, so that an id that is purged and registered again inherits no place.
create table audience_members (
    user_key bigint not null,
    list_id bigint not null,
    primary key (user_key, list_id)
);
create index on audience_members (list_id, user_key);

create table broadcasts (
    id bigint generated always as identity primary key,
    index bigint unique,
    status text not null
        check (status in ('template', 'draft', 'awaiting_approval', 'scheduled', 'live', 'ended', 'recalled')),
    revision integer not null default 1,
    -- The value of the counter `broadcasts` when what mailboxes show of it last changed.
    version bigint not null default 0,
    title text not null,
    content text not null,
    translations jsonb not null,
    actions jsonb not null,
    rewards jsonb not null,
    -- Empty is everyone.
    audience jsonb not null,
    -- The audience's rules on attributes, compiled: one path for each, which finds a value if the rule holds.
    attribute_paths jsonpath[] not null default '{}',
    -- As it was reviewed.
    audience_size bigint,
    starts_at timestamptz,
    valid_until timestamptz,
    expires_at timestamptz,
    deadline timestamptz not null generated always as (least(valid_until, expires_at, 'infinity')) stored,
    repeat jsonb,
    -- The reward key and the start of a repeating broadcast's first occurrence.
    series_key text,
    series_start timestamptz,
    -- Claim ids follow from this and not from the id or the index, which a restored backup may give out anew.
    -- A broadcast that is sent again keeps it.
    reward_key text not null default gen_random_uuid(),
    again_of bigint references broadcasts,
    origin_id bigint not null generated always as (coalesce(again_of, id)) stored,
    is_approved boolean not null default false,
    author text not null,
    -- The staff who wrote, edited or submitted it, and so cannot approve it.
    editors bigint[] not null,
    created_at timestamptz not null,
    went_live_at timestamptz,
    withdrawn_at timestamptz,
    is_swept boolean not null default false,
    constraint an_index_comes_with_going_live check ((index is null) = (went_live_at is null))
);
create index on broadcasts (index, deadline) where status = 'live';
create index on broadcasts (starts_at) where status = 'scheduled';
create index on broadcasts (index) where audience ?| array['seen_within_days', 'away_for_days'];
create index on broadcasts (version);
insert into counters values ('broadcasts', 0);

create table mailboxes (
    user_key bigint primary key,
    last_index bigint not null
) with (fillfactor = 85);

create table receipts (
    user_key bigint not null,
    index bigint not null,
    delivered_at timestamptz not null,
    read_at timestamptz,
    claimed_at timestamptz,
    removed_at timestamptz,
    is_taken_back boolean not null default false,
    primary key (user_key, index)
) with (fillfactor = 85);
-- On an expression, so that a plan made while the table was empty cannot pick it to find one user's receipts.
create index on receipts ((index + 0), user_key);

-- Why a user was passed over, where the facts behind it can change afterwards.
create table audience_misses (
    user_key bigint not null,
    index bigint not null,
    miss text not null,
    evidence jsonb not null,
    primary key (user_key, index)
);
create index on audience_misses (index, user_key);

create table personal_mail (
    key bigint generated always as identity primary key,
    user_key bigint not null,
    id text collate "C" not null,
    title text not null,
    content text not null,
    translations jsonb not null default '{}',
    actions jsonb not null,
    rewards jsonb not null,
    -- A reissue has those of the mail that it stands in for, so that only one of the two can pay.
    origin_id bigint not null default 0,
    reward_key text not null,
    sent_by text not null,
    -- The staff member whose daily cap it counts towards.
    capped_agent bigint,
    ticket text,
    is_held boolean not null default false,
    sent_at timestamptz not null,
    expires_at timestamptz,
    read_at timestamptz,
    claimed_at timestamptz,
    removed_at timestamptz,
    is_taken_back boolean not null default false,
    unique (user_key, id)
);
create index on personal_mail (user_key, sent_at, key);
create index on personal_mail (expires_at) where expires_at is not null;
create index on personal_mail (capped_agent, sent_at) where capped_agent is not null;

-- The ledger. Its rows are never deleted, and its key is what makes a reward pay once.
create table claims (
    -- Leads the key so that a rush on one broadcast works in one part of the index.
    origin_id bigint not null,
    claim_id uuid not null,
    -- Null until the follower has numbered it.
    position bigint unique,
    user_key bigint,
    claimed_at timestamptz not null,
    recorded_at timestamptz not null default clock_timestamp(),
    mail_id text,
    rewards jsonb not null,
    primary key (origin_id, claim_id)
);
create index on claims (user_key);

-- Requests append tallies, and a follower folds them into the two tables after it.
create table mail_tallies (
    index bigint not null,
    at timestamptz not null,
    recorded_at timestamptz not null default clock_timestamp(),
    delivered bigint not null default 0,
    read bigint not null default 0,
    claimed bigint not null default 0
);
create index on mail_tallies (index);

create table broadcast_totals (
    index bigint primary key,
    delivered bigint not null,
    read bigint not null,
    claimed bigint not null
) with (fillfactor = 50);

create table claims_by_minute (
    index bigint not null,
    minute timestamptz not null,
    claimed bigint not null,
    primary key (index, minute)
);

create table mail_approvals (
    id bigint generated always as identity primary key,
    broadcast_id bigint references broadcasts on delete cascade,
    personal_key bigint references personal_mail on delete cascade,
    state text not null default 'pending' check (state in ('pending', 'approved', 'rejected', 'void')),
    authors bigint[] not null,
    requested_by text not null,
    requested_at timestamptz not null,
    decided_by text,
    decided_at timestamptz,
    reason text,
    is_emergency boolean not null default false,
    reviewed_by text,
    is_open boolean not null generated always as (state = 'pending' or (is_emergency and reviewed_by is null)) stored,
    constraint an_approval_is_of_one_mail check (num_nonnulls(broadcast_id, personal_key) = 1)
);
create index on mail_approvals (broadcast_id);
create index on mail_approvals (personal_key);
create index on mail_approvals (id) where is_open;

create table chat_notices (
    id bigint generated always as identity primary key,
    text text not null,
    attempts integer not null default 0,
    next_attempt_at timestamptz not null
);

create table webhook_deliveries (
    position bigint primary key,
    attempts integer not null default 0,
    last_attempt_at timestamptz,
    outcome text,
    delivered_at timestamptz,
    next_attempt_at timestamptz
);
create index on webhook_deliveries (next_attempt_at, position) where next_attempt_at is not null;
create index on webhook_deliveries (position) where delivered_at is null;

-- A rule on when users were last seen is judged as of going live, long after. So the first move of a user's
-- `last_seen_at` after such a broadcast keeps the old value, under the newest such broadcast's index.
create table earlier_sightings (
    user_key bigint not null,
    index bigint not null,
    -- Minus infinity stands for never.
    last_seen_at timestamptz not null,
    primary key (user_key, index)
);
create index on earlier_sightings using brin (index);

create function keep_earlier_sighting() returns trigger language plpgsql as $$
begin
    insert into earlier_sightings
    select old.key, index, coalesce(old.last_seen_at, '-infinity')
    from broadcasts
    where audience ?| array['seen_within_days', 'away_for_days'] and index is not null and not is_swept
    order by index desc
    limit 1
    on conflict do nothing;
    return null;
end $$;

create trigger keep_earlier_sighting after update of last_seen_at on users
for each row when (old.last_seen_at is distinct from new.last_seen_at) execute function keep_earlier_sighting();

create function claim_id(reward_key text, user_id text) returns uuid language sql stable parallel safe
return encode(substr(sha256(convert_to(reward_key || E'\n' || user_id, 'UTF8')), 1, 16), 'hex')::uuid;

-- The one statement of whom a broadcast is for: `miss` is the first rule that a user fails, or null. Delivery, the
-- count for a review and support's explanation all read it. Postgres inlines it, so filter it like a view, and leave
-- out `evidence` where it is not needed. Its lookups are scalar subqueries, as an `exists` may become a whole scan.
create function audience_verdicts(now timestamptz)
returns table (
    broadcast_id bigint, index bigint, is_open boolean, user_key bigint, is_active boolean, miss text, evidence jsonb)
language sql stable parallel safe as $$
select b.id, b.index, b.status = 'live' and b.deadline >= now, u.key, u.deleted_at is null,
    case
        when a.list is not null
            and (select true from audience_members m where m.user_key = u.key and m.list_id = a.list) is null
        then 'list'
        when a.exclude_list is not null
            and (select true from audience_members m where m.user_key = u.key and m.list_id = a.exclude_list)
        then 'excluded_list'
        -- Either the broadcast is being sent again, or this id may have had an earlier account.
        when (b.again_of is not null or u.registered_at >= b.went_live_at) and (
            select (c.user_key, c.mail_id) is distinct from (u.key, 'common' || b.index) from claims c
            where c.origin_id = b.origin_id and c.claim_id = claim_id(b.reward_key, u.id))
        then 'claimed_before'
        when a.exclude_claimed is not null and (
            select true from broadcasts other
            where other.id = any(a.exclude_claimed) and (
                select true from claims c
                where c.origin_id = other.origin_id and c.claim_id = claim_id(other.reward_key, u.id))
            limit 1)
        then 'claimed_other'
        when (u.attributes @? all(b.attribute_paths)) is not true then 'attribute'
        when u.created_at >= a.created_before or (a.existing_only and facts.created_at > b.went_live_at) then 'created'
        -- `undated` comes last, so that it means that nothing else stands in the way.
        else coalesce(
            case when a.seen_within_days is not null or a.away_for_days is not null then
                case facts.seen_at <@ facts.seen_window when true then null when false then 'last_seen' else 'undated' end
            end,
            case when u.created_at is null and u.registered_at >= a.created_before then 'undated' end)
    end,
    case when b.audience <> '{}' then
        jsonb_build_object('created_at', facts.created_at, 'last_seen_at', facts.seen_at) || coalesce((
            select jsonb_build_object('attribute', rule, 'value', u.attributes ->> (rule ->> 'name'))
            from rows from (jsonb_array_elements(b.audience -> 'attributes'), unnest(b.attribute_paths)) as rules (rule, path)
            where (u.attributes @? path) is not true
            limit 1), '{}')
    end
from broadcasts b
cross join lateral jsonb_to_record(b.audience) as a (
    created_before timestamptz, existing_only boolean, list bigint, seen_within_days integer, away_for_days integer,
    exclude_list bigint, exclude_claimed bigint[])
cross join users u
cross join lateral (
    select coalesce(u.created_at, u.registered_at),
        case
            when b.index is null then u.last_seen_at
            when u.registered_at <= b.went_live_at then nullif(coalesce((
                select s.last_seen_at from earlier_sightings s
                where s.user_key = u.key and s.index >= b.index order by s.index limit 1), u.last_seen_at), '-infinity')
        end,
        tstzrange(
            coalesce(b.went_live_at, now) - a.seen_within_days * interval '24 hours',
            coalesce(b.went_live_at, now) - a.away_for_days * interval '24 hours')
) as facts (created_at, seen_at, seen_window)
$$;

-- Every mail that a user has been given, of both kinds, and where it stands.
create function mailbox_entries(now timestamptz)
returns table (
    user_key bigint, mail_id text, index bigint, broadcast_id bigint, personal_key bigint, personal_id text,
    origin_id bigint, reward_key text, title text, rewards jsonb, sent_by text, ticket text, sent_at timestamptz,
    expires_at timestamptz, read_at timestamptz, claimed_at timestamptz, removed_at timestamptz, state text)
language sql stable as $$
select r.user_key, 'common' || r.index, r.index, b.id, null::bigint, null::text collate "C",
    b.origin_id, b.reward_key, b.title, b.rewards, b.author, null::text, b.went_live_at,
    b.expires_at, r.read_at, r.claimed_at, r.removed_at,
    case
        when r.is_taken_back then 'taken_back'
        when r.removed_at is not null then 'deleted'
        when b.withdrawn_at is not null and r.claimed_at is null then 'recalled'
        when b.expires_at <= now then 'expired'
        when r.claimed_at is not null then 'claimed'
        when r.read_at is not null then 'read'
        else 'unread'
    end
from receipts r
cross join lateral (select * from broadcasts where broadcasts.index = r.index offset 0) as b
union all
select p.user_key, p.id collate "default", null, null, p.key, p.id,
    p.origin_id, p.reward_key, p.title, p.rewards, p.sent_by, p.ticket, p.sent_at,
    p.expires_at, p.read_at, p.claimed_at, p.removed_at,
    case
        when p.is_taken_back then 'taken_back'
        when p.is_held then 'awaiting_approval'
        when p.removed_at is not null then 'deleted'
        when p.expires_at <= now then 'expired'
        when p.claimed_at is not null then 'claimed'
        when p.read_at is not null then 'read'
        else 'unread'
    end
from personal_mail p
$$;
