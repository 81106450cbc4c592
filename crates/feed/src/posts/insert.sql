-- Keys follow the order of the batch, which so decides among equal times.
-- Rows go in by id, so that two batches cannot wait for each other.
with given as materialized (
    select nextval('posts_key_seq') as key, *
    from unnest($1::bigint[], $2::text[], $3::bigint[], $4::timestamptz[], $5::bytea[], $6::text[], $7::text[])
        as given (index, id, author, created_at, content_hash, body, data)
), stored as (
    insert into posts (key, id, author, created_at, content_hash, body, data)
    select key, id, author, created_at, content_hash, body, data::json from given order by id collate "C", key
    on conflict (id) do nothing
    returning key, author, created_at
), queued as (
    insert into fan_outs (author, post, post_created_at, followers)
    select author, key, created_at, coalesce((select followers from feed_accounts where user_key = author), 0)
    from stored order by author, key
)
-- IS TRUE makes the test a hash lookup, where a join might be planned as a loop over both sides.
select array(select index from given where (key in (select key from stored)) is true order by index) as "indexes!"
