-- The reward key follows from the series and the start, so a restored backup gives this occurrence the same one.
insert into broadcasts (
    title, content, translations, actions, rewards, audience, attribute_paths, audience_size, repeat, series_key,
    series_start, is_approved, author, editors, status, created_at, reward_key, starts_at, valid_until, expires_at)
select title, content, translations, actions, rewards, audience, attribute_paths, audience_size, repeat, series_key,
    series_start, is_approved, author, editors, 'scheduled', $3,
    series_key || '@' || extract(epoch from $2::timestamptz)::bigint,
    $2, $2 + (valid_until - starts_at), $2 + (expires_at - starts_at)
from broadcasts
where id = $1
