mod administration;
mod invitations;
mod sign_in;
mod single_sign_on;
mod two_factor;

use fanfare_platform::{Caller, Platform, Proof, Result, staff::Pass};
use fanfare_testing::TestStores;
use fanfare_types::{
    access::{Ability, Role},
    staff::Join,
};

const PASSWORD: &str = "a long enough password";

/// Someone with a session.
struct Person {
    platform: Platform,
    id: i64,
    email: String,
    pass: Pass,
}

impl Person {
    async fn join(platform: &Platform, name: &str, role: Role) -> Self {
        let token = platform.invite(Proof::system(), role, None).await.unwrap().token;
        let email = format!("{name}@example.com");
        let joined = platform.join(join(&token, &email)).await.unwrap();
        Self { platform: platform.clone(), id: joined.member.id, email, pass: joined.pass }
    }

    /// As a request would get it.
    async fn try_proof<P: Ability>(&self) -> Result<Proof<P>> {
        Caller::staff(self.platform.signed_in_member(&self.pass).await?.expect("the session holds")).proof()
    }

    async fn proof<P: Ability>(&self) -> Proof<P> {
        self.try_proof().await.unwrap()
    }

    async fn sign_in(&self) -> Result<Pass> {
        self.platform.sign_in(&self.email, PASSWORD.into(), None).await
    }

    /// The audit log's actions about them, oldest first.
    async fn history(&self) -> Vec<String> {
        sqlx::query_scalar(
            "select action from audit_entries where object_kind = 'staff' and object_id = $1 order by id",
        )
        .bind(self.id.to_string())
        .fetch_all(self.platform.db())
        .await
        .unwrap()
    }
}

/// With its clock stopped, so that no limit's window ends by itself.
async fn start() -> (TestStores, Platform) {
    let (stores, platform) = crate::start().await;
    platform.clock().set(platform.now());
    (stores, platform)
}

fn join(token: &str, email: &str) -> Join {
    let time_zone = Some("Asia/Seoul".into());
    Join { token: token.into(), name: "Someone".into(), email: email.into(), password: PASSWORD.into(), time_zone }
}

async fn holds(platform: &Platform, pass: &Pass) -> bool {
    platform.signed_in_member(pass).await.unwrap().is_some()
}

/// The refusal's code, or `ok`.
fn outcome<T>(result: Result<T>) -> String {
    result.map_or_else(|error| error.code().unwrap_or_else(|| panic!("{error}")).to_owned(), |_| "ok".into())
}
