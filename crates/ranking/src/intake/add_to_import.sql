with kept as (
    insert into import_batches (import, fingerprints, deltas)
    select $1, $2, $3 where cardinality($2::uuid[]) > 0
)
update imports
set accepted = accepted + cardinality($2), duplicates = duplicates + $4, rejected = rejected + $5,
    first_at = least(first_at, $6), last_at = greatest(last_at, $7)
where id = $1
