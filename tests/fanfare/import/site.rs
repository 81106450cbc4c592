//! The console's operations in this process, on stores that server processes share.

use std::collections::BTreeMap;

use fanfare_backend::Backend;
use fanfare_platform::background::CancellationToken;
use fanfare_platform::{Caller, Clock, Proof, Result};
use fanfare_testing::{TestServer, TestStores, eventually};
use fanfare_types::access::Role;
use fanfare_types::imports::{Kind, NewUpload, UploadDetails, UploadState};
use fanfare_types::staff::Join;
use futures::{TryStreamExt, stream};
use tokio_util::sync::DropGuard;

use crate::BINARY;

pub struct Site {
    pub backend: Backend,
    pub clock: Clock,
    pub stores: TestStores,
}

impl Site {
    pub async fn start() -> Self {
        let (stores, clock) = (TestStores::start().await, Clock::default());
        Self { backend: Backend::connect(stores.config(&clock)).await.unwrap(), clock, stores }
    }

    /// Its workers run the imports.
    pub async fn server(&self) -> TestServer {
        TestServer::start_on(BINARY, &self.stores).await
    }

    /// Workers in this process, which follow its clock.
    pub fn work(&self) -> DropGuard {
        let (backend, stop) = (self.backend.clone(), CancellationToken::new());
        let guard = stop.clone().drop_guard();
        tokio::spawn(async move { backend.background.run(stop).await });
        guard
    }

    /// Named after the role.
    pub async fn member(&self, role: Role) -> Caller {
        let token = self.backend.platform.invite(Proof::system(), role, None).await.unwrap().token;
        let (email, password) = (format!("{role}@example.com"), "a long enough password".to_owned());
        self.backend.join(Join { token, name: role.to_string(), email, password, time_zone: None }).await.unwrap();
        let id = self.count("select max(id) from staff").await;
        Caller::staff(self.backend.platform.staff_member(id).await.unwrap().unwrap())
    }

    pub async fn upload(&self, member: &Caller, kind: Kind, file: impl AsRef<[u8]>) -> Result<i64> {
        let upload = NewUpload { kind, file_name: "내보낸 파일 (2).csv".into(), mends: None };
        self.backend.uploads.receive(member.proof()?, upload, stream::iter(file.as_ref().chunks(7_001).map(Ok))).await
    }

    pub async fn details(&self, id: i64) -> UploadDetails {
        self.backend.uploads.details(Proof::system(), id).await.unwrap()
    }

    /// Starts it as it is previewed, and waits for its end.
    pub async fn import(&self, member: &Caller, id: i64) -> UploadDetails {
        self.backend.uploads.start(member.proof().unwrap(), id, self.details(id).await.settings).await.unwrap();
        self.ended(id).await
    }

    pub async fn ended(&self, id: i64) -> UploadDetails {
        let is_over = |details: &UploadDetails| details.upload.state != UploadState::Importing;
        eventually("the import ends", async || Some(self.details(id).await).filter(is_over)).await
    }

    pub async fn refused_rows(&self, id: i64) -> String {
        let download = self.backend.uploads.refused_rows(Proof::system(), id, |cause| &cause.korean).await.unwrap();
        String::from_utf8(download.pieces.try_concat().await.unwrap()).unwrap()
    }

    pub async fn count(&self, query: &'static str) -> i64 {
        sqlx::query_scalar(query).fetch_one(self.backend.platform.db()).await.unwrap()
    }
}

/// The state, and the rows that were taken, were duplicates and were refused.
pub fn tally(UploadDetails { upload, .. }: &UploadDetails) -> (UploadState, i64, i64, i64) {
    (upload.state, upload.taken, upload.duplicates, upload.refused)
}

#[track_caller]
pub fn code<T>(outcome: Result<T>) -> String {
    let Err(error) = outcome else { panic!("it was not refused") };
    error.code().unwrap_or_else(|| panic!("{error}")).to_owned()
}

pub fn pairs(pairs: &[(&str, &str)]) -> BTreeMap<String, String> {
    pairs.iter().map(|&(field, text)| (field.to_owned(), text.to_owned())).collect()
}
