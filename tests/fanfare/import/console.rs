//! An upload, from its arrival to its result.

use chrono::TimeDelta;
use fanfare_platform::Proof;
use fanfare_testing::eventually;
use fanfare_types::Problem;
use fanfare_types::access::Role;
use fanfare_types::imports::{Kind, MAX_UPLOAD_BYTES, NewUpload, Setting, Settings, UploadState};
use fanfare_types::jobs::TaskOrder;
use futures::stream;
use serde_json::json;

use super::site::{Site, code, pairs, tally};
use super::{import, ranking};

#[tokio::test]
async fn orders_are_settled_imported_and_mended_and_are_duplicates_for_the_command_line() {
    let site = Site::start().await;
    let (server, product) = (site.server().await, site.member(Role::Product).await);
    let uploads = &site.backend.uploads;
    let orders = "Order;SKU;Paid;Price\n#1;00123;31.01.2024 09:30;10,5\n#1;00123;31.01.2024 09:30;10,5\n\
                  #2;00123;01.02.2024 08:31;free\n#3;00123;01.02.1924 08:33;1\n";
    let id = site.upload(&product, Kind::Events, orders).await.unwrap();
    assert_eq!(site.details(id).await.preview.fault.unwrap().setting, Some(Setting::Column));
    assert_eq!(code(uploads.start(product.proof().unwrap(), id, Settings::default()).await), "nothing_to_import");

    let columns = pairs(&[("product", "SKU"), ("occurred_at", "Paid"), ("id", "")]);
    let mapped = Settings { columns, fixed: pairs(&[("type", "purchase")]), ..Settings::default() };
    uploads.configure(product.proof().unwrap(), id, 0, mapped.clone()).await.unwrap();
    assert_eq!(site.details(id).await.preview.problems[0].cause.setting, Some(Setting::TimeZone));
    let settled = Settings { time_zone: Some("Asia/Seoul".into()), ..mapped };
    assert_eq!(code(uploads.start(product.proof().unwrap(), id, settled.clone()).await), "preview_outdated");
    assert_eq!(code(uploads.configure(product.proof().unwrap(), id, 0, settled.clone()).await), "edit_conflict");
    uploads.configure(product.proof().unwrap(), id, 1, settled).await.unwrap();
    assert_eq!(ranking(&server, "2024-01-31").await, json!([]));

    let result = site.import(&product, id).await;
    assert_eq!(tally(&result), (UploadState::Finished, 2, 0, 2));
    assert_eq!(code(uploads.start(product.proof().unwrap(), id, result.settings).await), "upload_started");
    assert_eq!(site.count("select count(*) from upload_chunks").await, 0);

    // Alone, these rows would not show that the day comes first.
    let refused = site.refused_rows(id).await;
    assert!(refused.contains("숫자가 아닙니다") && refused.contains("시각이 허용 범위를 벗어났습니다"), "{refused}");
    let mend = |file: &str| file.replace("free", "7").replace("1924", "2024");
    let mending = NewUpload { kind: Kind::Events, file_name: "mended.csv".into(), mends: Some(id) };
    let mended = uploads.receive(product.proof().unwrap(), mending, stream::iter([Ok(mend(&refused))])).await.unwrap();
    assert_eq!(tally(&site.import(&product, mended).await), (UploadState::Finished, 2, 0, 0));

    let flags = "events --set type=purchase --column product=SKU --column occurred_at=Paid --time-zone Asia/Seoul";
    import(&server, flags, &mend(orders)).await.ended_with(0, "events: 0 taken, 4 duplicates, 0 refused");
    assert_eq!(ranking(&server, "2024-01-31").await, json!([["00123", null, 0, "29"]]));
    let audited =
        "select count(*) from audit_entries where action in ('upload.start', 'import.add') and actor_name = 'product'";
    assert_eq!(site.count(audited).await, 4);
}

#[tokio::test]
async fn each_kind_is_for_its_roles_and_what_the_command_line_took_is_a_duplicate() {
    let site = Site::start().await;
    let server = site.server().await;
    let mut members = Vec::new();
    for &role in Role::ALL {
        members.push((role, site.member(role).await));
    }
    let files = [
        (Kind::Events, Role::Product, "type,product,occurred_at", "view,NEW,1706661000"),
        (Kind::Metrics, Role::Product, "date,product,views", "2024-01-31,NEW,3"),
        (Kind::Products, Role::Product, "id,name", "NEW,Hat"),
        (Kind::Users, Role::LiveOps, "id", "NEW"),
        (Kind::Follows, Role::Admin, "follower,followee", "NEW,star"),
        (Kind::Posts, Role::Admin, "author,body", "NEW,Hello"),
        (Kind::Mail, Role::Admin, "id,user,title,content", "m1,NEW,Hi,Hello"),
    ];
    for (kind, importer, header, row) in files {
        let first = format!("{header}\n{}\n", row.replace("NEW", "a"));
        import(&server, kind.word(), &first)
            .await
            .ended_with(0, &format!("{}: 1 taken, 0 duplicates, 0 refused", kind.word()));
        let both = first + &row.replace("NEW", "b");
        let (_, member) = members.iter().find(|(role, _)| *role == importer).unwrap();
        let id = site.upload(member, kind, &both).await.unwrap();
        assert_eq!(tally(&site.import(member, id).await), (UploadState::Finished, 1, 1, 0), "{kind:?}");

        for (role, other) in members.iter().filter(|(role, _)| ![importer, Role::Admin].contains(role)) {
            assert_eq!(code(site.upload(other, kind, &both).await), "forbidden", "{kind:?} as {role}");
            let Ok(proof) = other.proof() else { continue };
            assert_eq!(code(site.backend.uploads.details(proof, id).await), "forbidden");
            let download = site.backend.uploads.refused_rows(other.proof().unwrap(), id, |cause| &cause.english).await;
            assert_eq!(code(download), "forbidden");
        }
    }
}

#[tokio::test]
async fn a_fault_late_in_a_file_returns_it_with_nothing_imported() {
    let site = Site::start().await;
    let (_server, admin) = (site.server().await, site.member(Role::Admin).await);
    let rows: String = (0..1_500).map(|number| format!("u{number},{}\n", " ".repeat(400))).collect();
    let id = site
        .upload(&admin, Kind::Users, [&b"id,name\n"[..], rows.as_bytes(), b"kim,\xb1\xe8\n"].concat())
        .await
        .unwrap();
    assert_eq!(site.count("select count(*) from upload_chunks").await, 2);
    let returned = site.import(&admin, id).await;
    assert_eq!(tally(&returned), (UploadState::Draft, 0, 0, 0));
    assert_eq!(returned.preview.fault.unwrap().setting, Some(Setting::Encoding));
    assert_eq!(site.count("select count(*) from users").await, 0);

    let korean = Settings { encoding: Some("cp949".into()), ..Settings::default() };
    site.backend.uploads.configure(admin.proof().unwrap(), id, 0, korean).await.unwrap();
    assert_eq!(tally(&site.import(&admin, id).await), (UploadState::Finished, 1_501, 0, 0));
    assert_eq!(site.count("select count(*) from users where name = '김'").await, 1);
}

#[tokio::test]
async fn nothing_stays_of_a_file_that_is_too_large_broken_off_or_left_lying() {
    let site = Site::start().await;
    let (uploads, admin) = (&site.backend.uploads, site.member(Role::Admin).await);
    let receive = |last: Result<Vec<u8>, Problem>| {
        let upload = NewUpload { kind: Kind::Users, file_name: "users.csv".into(), mends: None };
        uploads.receive(Proof::system(), upload, stream::iter([Ok(vec![b'\n'; 600_000]), last]))
    };
    assert_eq!(code(receive(Ok(vec![0; MAX_UPLOAD_BYTES - 599_999])).await), "upload_too_large");
    assert_eq!(code(receive(Err(Problem::new(400, "upload_interrupted", ""))).await), "upload_interrupted");
    assert_eq!(site.count("select (select count(*) from uploads) + (select count(*) from upload_chunks)").await, 0);

    site.upload(&admin, Kind::Users, "id\nold\n").await.unwrap();
    let paused = site.upload(&admin, Kind::Users, "id\npaused\n").await.unwrap();
    uploads.start(admin.proof().unwrap(), paused, Settings::default()).await.unwrap();
    uploads.order(admin.proof().unwrap(), paused, TaskOrder::Pause).await.unwrap();
    site.clock.advance(TimeDelta::days(7) - TimeDelta::hours(23));
    let recent = site.upload(&admin, Kind::Users, "id\nrecent\n").await.unwrap();
    site.clock.advance(TimeDelta::hours(23) + TimeDelta::minutes(1));

    let _working = site.work();
    let left = [(recent, UploadState::Draft), (paused, UploadState::Stopped)];
    eventually("the old ones are swept", async || {
        let listed = uploads.list(Proof::system()).await.unwrap();
        listed.iter().map(|upload| (upload.id, upload.state)).eq(left).then_some(())
    })
    .await;
    assert_eq!(site.count("select count(*) from upload_chunks").await, 1);
}
