//! A game to test on. It has gems, which need approval above 500 and are capped at 1,000.

use chrono::{DateTime, TimeDelta, Utc};
use fanfare_mail::Mail;
use fanfare_platform::{Caller, Clock, Platform, Proof, Result, background::Background};
use fanfare_testing::{TestStores, TestWorkers};
use fanfare_types::{
    MailId, PageRequest, UserId,
    access::{Ability, Role},
    mail::*,
    staff::StaffMember,
};
use fanfare_users::Users;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct Game {
    pub mail: Mail,
    pub users: Users,
    pub platform: Platform,
    pub clock: Clock,
    pub workers: TestWorkers,
    pub stores: TestStores,
}

impl Game {
    pub async fn with_users(ids: &[&str]) -> Self {
        let (stores, clock) = (TestStores::start().await, Clock::default());
        clock.set(time("2030-03-01T12:00:00Z"));
        let platform = stores.platform(&clock).await;
        let (mail, mut background) = (Mail::new(platform.clone()), Background::new(platform.clone()));
        mail.register(&mut background);
        let (users, workers) = (Users::new(platform.clone()), TestWorkers::start(background));
        let game = Self { mail, users, platform, clock, workers, stores };
        game.save_gem(json!({"max_per_mail": 1000, "approval_above": 500})).await;
        game.register(ids.iter().map(|id| json!({"id": id})).collect()).await;
        game.clock.advance(TimeDelta::seconds(1));
        game
    }

    /// The engine as a second process would have it.
    pub async fn other_process(&self) -> Mail {
        Mail::new(self.stores.platform(&self.clock).await)
    }

    pub async fn register(&self, users: Value) {
        self.users.register(Proof::system(), from(json!({"users": users}))).await.unwrap();
    }

    pub async fn save_gem(&self, fields: Value) -> RewardItem {
        let update = from(merged(json!({"name": "Gem"}), fields));
        self.mail.save_reward_item(Proof::system(), "gem".parse().unwrap(), update).await.unwrap()
    }

    pub async fn change_settings(&self, change: impl FnOnce(&mut MailSettings)) -> Result<()> {
        let mut settings = self.mail.setup(Proof::system()).await?.settings;
        change(&mut settings);
        self.mail.save_settings(Proof::system(), settings).await
    }

    pub async fn publish(&self, title: &str, fields: Value) -> Broadcast {
        self.mail.publish(Proof::system(), letter(title, fields)).await.unwrap()
    }

    pub async fn send(&self, to: &str, title: &str, fields: Value) -> MailId {
        self.mail.send(Proof::system(), &user(to), letter(title, fields)).await.unwrap().mail.id
    }

    pub async fn broadcast(&self, id: BroadcastId) -> Broadcast {
        self.mail.broadcast(Proof::system(), id).await.unwrap()
    }

    pub async fn titles(&self, id: &str) -> Vec<String> {
        mailbox(&self.mail, id, false).await.into_iter().map(|mail| mail.title).collect()
    }

    pub async fn claim(&self, id: &str, mail: impl ToString) -> Result<Claim> {
        self.mail.claim(Proof::system(), &user(id), mail.to_string().parse().unwrap()).await
    }

    pub async fn why(&self, id: &str, broadcast: &Broadcast) -> WhyNot {
        self.mail.explain_broadcast(Proof::system(), &user(id), broadcast.id).await.unwrap().answer
    }

    pub async fn history(&self, id: &str) -> Vec<PastMail> {
        self.mail.history(Proof::system(), &user(id), PageRequest::first(100)).await.unwrap().items
    }

    pub async fn ledger(&self) -> Vec<LedgerEntry> {
        self.workers.settle().await;
        let request = LedgerRequest { limit: Some(MAX_LEDGER_LIMIT), ..LedgerRequest::default() };
        self.mail.ledger(Proof::system(), request).await.unwrap().items
    }

    pub async fn pending(&self) -> Vec<Approval> {
        self.mail.approvals(Proof::system(), true, PageRequest::default()).await.unwrap().items
    }

    /// Moves the clock, and lets what falls due happen.
    pub async fn pass_hours(&self, hours: i64) {
        self.clock.advance(TimeDelta::hours(hours));
        self.workers.settle().await;
    }

    pub fn in_hours(&self, hours: i64) -> DateTime<Utc> {
        self.clock.now() + TimeDelta::hours(hours)
    }

    pub async fn count(&self, sql: &'static str) -> i64 {
        sqlx::query_scalar(sql).fetch_one(self.platform.db()).await.unwrap()
    }

    /// Does mail's part of a purge, two rows at a time, and removes the user.
    pub async fn purge(&self, id: &str) {
        let key = fanfare_users::find(self.platform.db(), &user(id)).await.unwrap().key;
        let db = &mut *self.platform.db().acquire().await.unwrap();
        while let removed @ 1.. = self.mail.purge_step(db, key, 2).await.unwrap() {
            assert!(removed <= 2);
        }
        sqlx::query("delete from users where key = $1").bind(key).execute(db).await.unwrap();
    }
}

/// Every page of it, three at a time.
pub async fn mailbox(mail: &Mail, id: &str, peek: bool) -> Vec<MailItem> {
    let (mut items, mut cursor) = (Vec::new(), None);
    loop {
        let request = MailboxRequest { peek, limit: Some(3), cursor };
        let page = mail.mailbox(Proof::system(), &user(id), request).await.unwrap();
        assert!(page.next_cursor.is_none() || page.items.len() == 3, "only the last page is short");
        items.extend(page.items);
        cursor = page.next_cursor;
        if cursor.is_none() {
            return items;
        }
    }
}

/// A mail of 100 gems, but for what `fields` say.
pub fn letter<T: DeserializeOwned>(title: &str, fields: Value) -> T {
    from(merged(json!({"title": title, "content": "Thank you.", "actions": gems(100)}), fields))
}

pub fn gems(quantity: i64) -> Value {
    json!([{"type": "reward", "item": "gem", "quantity": quantity}])
}

pub fn staff<P: Ability>(id: i64, role: Role) -> Proof<P> {
    let member = StaffMember {
        id,
        email: format!("staff{id}@example.com"),
        name: format!("Staff {id}"),
        role,
        must_enrol: false,
    };
    Caller::staff(member).proof().unwrap()
}

pub fn live_ops<P: Ability>(id: i64) -> Proof<P> {
    staff(id, Role::LiveOps)
}

#[track_caller]
pub fn refusal<T: std::fmt::Debug>(outcome: Result<T>) -> String {
    let error = outcome.unwrap_err();
    error.code().unwrap_or_else(|| panic!("not a refusal: {error}")).to_owned()
}

pub fn user(id: &str) -> UserId {
    id.parse().unwrap()
}

pub fn time(text: &str) -> DateTime<Utc> {
    text.parse().unwrap()
}

pub fn from<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn merged(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}
