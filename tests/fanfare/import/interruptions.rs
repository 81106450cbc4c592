//! Imports that meet a crash, an order or a change of role between a batch and its checkpoint.

use fanfare_platform::{Caller, Proof};
use fanfare_testing::eventually;
use fanfare_types::access::Role;
use fanfare_types::imports::{Kind, Settings, UploadState};
use fanfare_types::jobs::TaskOrder;
use serde_json::json;
use sqlx::{Connection, PgConnection};

use super::ranking;
use super::site::{Site, code, tally};

const IMPORTED: &str = "select coalesce(sum(accepted), 0)::bigint from imports";

/// Starts 5,010 equal views, in two batches with one refused row in each. It returns once the engine has committed the
/// first batch. The import cannot record that while the connection is open.
async fn start_and_hold(site: &Site, member: &Caller, product: &str) -> (i64, PgConnection) {
    let mut holder = PgConnection::connect(&site.stores.database_url()).await.unwrap();
    sqlx::raw_sql("begin; lock table upload_refusals").execute(&mut holder).await.unwrap();
    let views = format!("view,{product},1706661000\n").repeat(5_010);
    let file = format!("type,product,occurred_at\nview,,1706661000\n{views}view,,1706661000\n");
    let (id, before) = (site.upload(member, Kind::Events, file).await.unwrap(), site.count(IMPORTED).await);
    site.backend.uploads.start(member.proof().unwrap(), id, Settings::default()).await.unwrap();
    eventually("the first batch is in", async || (site.count(IMPORTED).await == before + 4_999).then_some(())).await;
    (id, holder)
}

#[tokio::test]
async fn another_process_goes_on_after_a_crash_and_counts_nothing_twice() {
    let site = Site::start().await;
    let (mut server, product) = (site.server().await, site.member(Role::Product).await);
    let (id, holder) = start_and_hold(&site, &product, "hat").await;
    server.kill().await;
    holder.close().await.unwrap();

    let server = site.server().await;
    assert_eq!(tally(&site.ended(id).await), (UploadState::Finished, 5_010, 0, 2));
    assert_eq!(ranking(&server, "2024-01-31").await, json!([["hat", null, 5_010, "0"]]));
    assert_eq!(site.refused_rows(id).await.lines().count(), 3);
    let imports = site.backend.ranking.imports(Proof::system(), Default::default()).await.unwrap().items;
    assert_eq!(imports.iter().map(|it| (it.accepted, it.duplicates)).collect::<Vec<_>>(), [(5_010, 0)]);
}

#[tokio::test]
async fn a_pause_a_cancel_and_a_lost_role_each_hold_from_the_next_batch() {
    let site = Site::start().await;
    let (server, product) = (site.server().await, site.member(Role::Product).await);
    let order = async |id, order| site.backend.uploads.order(product.proof().unwrap(), id, order).await;

    let (id, holder) = start_and_hold(&site, &product, "paused").await;
    order(id, TaskOrder::Pause).await.unwrap();
    holder.close().await.unwrap();
    server.settle().await;
    let paused = site.details(id).await;
    assert_eq!(tally(&paused), (UploadState::Importing, 4_999, 0, 1));
    assert_eq!(paused.upload.task.map(|task| (task.done, task.total)), Some((5_000, Some(5_012))));
    assert_eq!(code(site.backend.uploads.discard(product.proof().unwrap(), id).await), "upload_started");
    order(id, TaskOrder::Resume).await.unwrap();
    assert_eq!(tally(&site.ended(id).await), (UploadState::Finished, 5_010, 0, 2));
    assert_eq!(code(order(id, TaskOrder::Pause).await), "upload_not_importing");

    let (id, holder) = start_and_hold(&site, &product, "cancelled").await;
    order(id, TaskOrder::Cancel).await.unwrap();
    holder.close().await.unwrap();
    assert_eq!(tally(&site.ended(id).await), (UploadState::Cancelled, 4_999, 0, 1));

    let (id, holder) = start_and_hold(&site, &product, "demoted").await;
    sqlx::query("update staff set role = 'viewer'").execute(site.backend.platform.db()).await.unwrap();
    holder.close().await.unwrap();
    let stopped = site.ended(id).await;
    assert_eq!(tally(&stopped), (UploadState::Stopped, 4_999, 0, 1));
    assert!(stopped.stopped_by.unwrap().english.contains("viewer"));
    assert_eq!(site.count("select count(*) from upload_chunks").await, 0);
}
