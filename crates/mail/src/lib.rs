//! Mail: broadcasts, mailboxes and claims.
