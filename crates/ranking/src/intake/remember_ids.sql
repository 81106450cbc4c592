with inserted as (
    insert into event_ids (fingerprint, terms, expires_at)
    select unnest($1::uuid[]), unnest($2::bigint[]), $3
    on conflict do nothing
    returning fingerprint
)
select array(select fingerprint from inserted) as "inserted!"
