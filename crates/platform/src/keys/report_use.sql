-- The requests came in the last $4 seconds, and spent $5 seconds of the rate limit.
insert into credential_uses as used (kind, id, last_used_at, spent_until)
values ($1, $2, $3, now() - make_interval(secs => $4) + make_interval(secs => $5))
on conflict (kind, id) do update
set last_used_at = greatest(used.last_used_at, excluded.last_used_at),
    spent_until = greatest(used.spent_until + make_interval(secs => $5), excluded.spent_until)
returning date_part('epoch', spent_until - clock_timestamp()) as "seconds_ahead!"
