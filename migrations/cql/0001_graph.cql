-- A statement may run again after a crash. Statements end at each semicolon, so a comment must not hold one.

-- Whom a user follows: at most 10,000 rows. `bucket` says where the same follow lies in `followers`.
create table if not exists followings (
    follower bigint,
    followee bigint,
    bucket bigint,
    primary key (follower, followee)
) with compaction = {'class': 'LeveledCompactionStrategy'};

-- Who follows a user. A bucket takes 10,000 follows as they arrive, and then the next one begins.
create table if not exists followers (
    followee bigint,
    bucket bigint,
    follower bigint,
    primary key ((followee, bucket), follower)
) with compaction = {'class': 'LeveledCompactionStrategy'};

-- Whose graph this is. It has a second row only while two installations race for an empty keyspace.
create table if not exists owners (
    installation text primary key,
    mark bigint
);
