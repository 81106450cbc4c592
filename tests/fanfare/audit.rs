//! The audit log as a file.

use fanfare_backend::Backend;
use fanfare_platform::{Clock, Proof};
use fanfare_testing::TestStores;
use fanfare_types::{PageRequest, audit::AuditFilter};
use futures::TryStreamExt;

#[tokio::test]
async fn an_export_comes_in_pieces_holds_every_match_and_is_recorded() {
    let stores = TestStores::start().await;
    let backend = Backend::connect(stores.config(&Clock::default())).await.unwrap();
    let fill = "
        insert into audit_entries (at, actor, actor_name, action, object_kind, object_id, after)
        select '2026-01-01Z', 'staff:1', '=SUM(A1)', kind || '.save', kind, n, to_jsonb(repeat('가', case n when 1 then 20000 else 1 end))
        from generate_series(1, 1200) n, unnest(array['board', 'user']) kind order by n, kind";
    sqlx::query(fill).execute(backend.platform.db()).await.unwrap();

    let export = backend.export_audit_log(Proof::system(), AuditFilter::about("board", None)).await.unwrap();
    let pieces: Vec<_> = export.try_collect().await.unwrap();
    assert_eq!(pieces.len(), 3);
    let file = String::from_utf8(pieces.concat()).unwrap();
    let lines: Vec<_> = file.lines().collect();
    assert!(lines[0].starts_with("\u{feff}entry,at,actor,"));
    assert_eq!(lines[1], r#"2399,2026-01-01T00:00:00Z,staff:1,'=SUM(A1),board.save,board,1200,,,1,,"""가""""#);
    let objects: Vec<i32> = lines[1..].iter().map(|line| line.split(',').nth(6).unwrap().parse().unwrap()).collect();
    assert_eq!(objects, (1..=1200).rev().chain([1]).collect::<Vec<_>>(), "the long state takes two rows");
    assert_eq!(file.matches('가').count(), 1199 + 20_000);

    let log = backend.platform.audit_log(Proof::system(), AuditFilter::default(), PageRequest::first(1)).await.unwrap();
    assert_eq!(log.items[0].action, "audit.export");
}
