use chrono::TimeDelta;
use fanfare_platform::{Proof, can, staff::Operator};
use fanfare_types::access::Role;
use totp_rs::{Builder, Secret, Totp};

use super::{PASSWORD, Person, holds, outcome, start};

pub struct App {
    totp: Totp,
    recovery_codes: Vec<String>,
}

impl Person {
    pub(super) async fn enrol(&mut self) -> App {
        let platform = self.platform.clone();
        platform.begin_enrolment(self.proof().await).await.unwrap();
        let secret = platform.own_account(self.proof().await).await.unwrap().enrolment.unwrap().secret;
        let totp = Builder::new().with_secret(Secret::try_from_base32(secret).unwrap()).build().unwrap();
        let app = App { totp, recovery_codes: Vec::new() };
        assert_eq!(outcome(platform.confirm_enrolment(self.proof().await, "12345").await), "wrong_code");
        let (recovery_codes, stamp) =
            platform.confirm_enrolment(self.proof().await, &self.code(&app, 0)).await.unwrap();
        assert!(!holds(&platform, &self.pass).await);
        self.pass = self.pass.clone().restamped(stamp);
        App { recovery_codes, ..app }
    }

    /// What the app shows, so many steps from now.
    fn code(&self, app: &App, steps: i64) -> String {
        app.totp.generate((self.platform.now().timestamp() + 30 * steps).cast_unsigned()).to_string()
    }

    async fn sign_in_with(&self, code: &str) -> String {
        outcome(self.platform.finish_sign_in(Some(&self.sign_in().await.unwrap()), code).await)
    }
}

#[tokio::test]
async fn a_password_is_half_and_each_code_works_once() {
    let (_stores, platform) = start().await;
    let mut person = Person::join(&platform, "person", Role::Viewer).await;
    let app = person.enrol().await;
    assert!(platform.own_account(person.proof().await).await.unwrap().enrolment.is_none());
    assert_eq!(outcome(platform.begin_enrolment(person.proof().await).await), "already_enrolled");
    assert_eq!(person.sign_in_with(&person.code(&app, 0)).await, "wrong_code");
    assert_eq!(person.sign_in_with(&person.code(&app, 2)).await, "wrong_code");

    let (half, code) = (person.sign_in().await.unwrap(), person.code(&app, 1));
    assert!(half.awaits_code() && !holds(&platform, &half).await);
    let spaced = format!("{} {}", &code[..3], &code[3..]);
    let (first, second) =
        tokio::join!(platform.finish_sign_in(Some(&half), &spaced), platform.finish_sign_in(Some(&half), &code));
    assert_ne!(first.is_ok(), second.is_ok());
    assert!(holds(&platform, &first.or(second).unwrap()).await);

    platform.clock().advance(TimeDelta::minutes(10));
    assert_eq!(outcome(platform.finish_sign_in(Some(&half), &person.code(&app, 0)).await), "sign_in_expired");
}

#[tokio::test]
async fn recovery_codes_work_once_and_are_not_stored() {
    let (_stores, platform) = start().await;
    let mut person = Person::join(&platform, "person", Role::Viewer).await;
    let codes = person.enrol().await.recovery_codes;
    assert_eq!(person.sign_in_with(&codes[0].to_uppercase()).await, "ok");
    assert_eq!(person.sign_in_with(&codes[0]).await, "wrong_code");
    assert_eq!(platform.own_account(person.proof().await).await.unwrap().recovery_codes_left, 9);
    let stored: Vec<Vec<u8>> =
        sqlx::query_scalar("select recovery_code_hashes from staff").fetch_one(platform.db()).await.unwrap();
    assert!(stored.iter().all(|hash| hash.len() == 32));

    let renewed = platform.renew_recovery_codes(person.proof().await, &codes[1]).await.unwrap();
    assert_eq!(outcome(platform.turn_off_two_factor(person.proof().await, &codes[2]).await), "wrong_code");
    platform.turn_off_two_factor(person.proof().await, &renewed[0]).await.unwrap();
    assert!(holds(&platform, &person.sign_in().await.unwrap()).await);
    let spent = person.history().await.into_iter().filter(|action| action == "staff.use_recovery_code");
    assert_eq!(spent.count(), 3);
}

#[tokio::test]
async fn guessing_codes_is_throttled_by_the_minute_and_by_the_day() {
    let (_stores, platform) = start().await;
    let mut person = Person::join(&platform, "person", Role::Viewer).await;
    let app = person.enrol().await;
    for _ in 0..4 {
        // The right password gives no attempts back.
        let half = person.sign_in().await.unwrap();
        for _ in 0..5 {
            assert_eq!(outcome(platform.finish_sign_in(Some(&half), "guess").await), "wrong_code");
        }
        assert_eq!(person.sign_in_with(&person.code(&app, 1)).await, "too_many_requests");
        platform.clock().advance(TimeDelta::minutes(5));
    }
    assert_eq!(person.sign_in_with(&person.code(&app, 0)).await, "too_many_requests");
    platform.clock().advance(TimeDelta::days(1));
    assert_eq!(person.sign_in_with(&person.code(&app, 0)).await, "ok");
}

#[tokio::test]
async fn where_it_is_required_only_enrolment_gets_a_proof() {
    let (_stores, platform) = start().await;
    let mut admin = Person::join(&platform, "admin", Role::Admin).await;
    let mut other = Person::join(&platform, "other", Role::Admin).await;
    assert_eq!(outcome(platform.require_two_factor(admin.proof().await, true).await), "enrol_first");
    admin.enrol().await;
    platform.require_two_factor(admin.proof().await, true).await.unwrap();
    assert_eq!(platform.staff_policy(admin.proof().await).await.unwrap().without_two_factor, 1);

    assert_eq!(outcome(other.try_proof::<can::ReadStatus>().await), "two_factor_required");
    assert_eq!(outcome(other.try_proof::<can::ManageStaff>().await), "two_factor_required");
    assert_eq!(outcome(other.try_proof::<can::ManageOwnAccount>().await), "two_factor_required");
    let app = other.enrol().await;
    assert_eq!(outcome(other.try_proof::<can::ManageStaff>().await), "ok");

    assert_eq!(outcome(platform.reset_two_factor(admin.proof().await, admin.id).await), "own_account");
    platform.reset_two_factor(admin.proof().await, other.id).await.unwrap();
    assert!(!holds(&platform, &other.pass).await);
    other.pass = other.sign_in().await.unwrap();
    assert_eq!(outcome(other.try_proof::<can::ReadStatus>().await), "two_factor_required");
    other.enrol().await;
    assert_eq!(other.sign_in_with(&app.recovery_codes[0]).await, "wrong_code");
}

#[tokio::test]
async fn a_reset_link_leaves_the_second_factor_unless_the_operator_removes_it() {
    let (stores, platform) = start().await;
    let mut admin = Person::join(&platform, "admin", Role::Admin).await;
    admin.enrol().await;
    let link = platform.issue_reset_link(Proof::system(), admin.id).await.unwrap();
    assert!(platform.reset_password(&link.token, PASSWORD.into()).await.unwrap().awaits_code());

    let mut operator = Operator::connect(&stores.database_url()).await.unwrap();
    let (_, link) = operator.recover(&admin.email, true).await.unwrap();
    assert!(holds(&platform, &platform.reset_password(&link.token, PASSWORD.into()).await.unwrap()).await);
    assert!(admin.history().await.contains(&"staff.reset_two_factor".to_owned()));
}
