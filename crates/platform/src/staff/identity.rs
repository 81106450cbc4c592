//! Which account, if any, belongs to someone whom the single sign-on provider vouches for.
//!
//! The email finds the account only the first time. From then on the provider's own id for the person does, since an
//! address can pass to someone else.

use chrono::{DateTime, Utc};
use fanfare_types::Problem;
use serde_json::json;
use sqlx::PgConnection;

use super::{
    Pass,
    account::{Account, MAX_NAME_CHARS, lock_staff, parse_email},
    invitations,
    join::{self, Newcomer},
    pass::{self, Method},
};
use crate::{Actor, Platform, Result, audit::Entry};

#[derive(Clone, Debug)]
pub struct Identity {
    pub issuer: String,
    pub subject: String,
    /// None unless the provider says that it has verified it.
    pub verified_email: Option<String>,
    pub name: Option<String>,
}

impl Platform {
    /// `invitation` is the token of the link that the person came by, if any.
    pub async fn sign_in_as(&self, identity: Identity, invitation: Option<&str>) -> Result<Pass> {
        let unverified = || Problem::new(403, "sso_email_unverified", "the provider has not verified this email");
        let email = parse_email(identity.verified_email.as_deref().ok_or_else(unverified)?)?;

        let (mut transaction, now) = (self.db().begin().await?, self.now());
        lock_staff(&mut transaction).await?;
        let bound = sqlx::query_scalar!(
            "select id from staff where sso_issuer = $1 and sso_subject = $2",
            identity.issuer,
            identity.subject,
        );
        let account = match bound.fetch_optional(&mut *transaction).await? {
            Some(id) => Account::get(&mut *transaction, id).await?,
            None => {
                let account = match Account::with_email(&mut *transaction, &email).await? {
                    Some(account) => account,
                    None => join_invited(&mut transaction, &identity, &email, invitation, now).await?,
                };
                bind(&mut transaction, &account, &identity, now).await?;
                account
            }
        };
        let pass = pass::admit(&mut transaction, &account, Method::SingleSignOn, now).await?;
        transaction.commit().await?;
        Ok(pass)
    }
}

async fn join_invited(
    db: &mut PgConnection,
    identity: &Identity,
    email: &str,
    token: Option<&str>,
    now: DateTime<Utc>,
) -> Result<Account> {
    let invitation = match token {
        Some(token) => Some(invitations::with_token(&mut *db, token, now).await?),
        None => {
            let pending = invitations::pending(&mut *db, None, now).await?;
            pending.into_iter().find(|invitation| invitation.email.as_deref() == Some(email))
        }
    };
    // The first admin needs a password: it is the way in while the provider is down.
    let invitation = invitation
        .filter(|invitation| !invitation.is_setup)
        .ok_or_else(|| Problem::new(403, "sso_not_invited", "this email is neither on the staff nor invited"))?;
    let name = identity.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(email);
    let name: String = name.trim().chars().take(MAX_NAME_CHARS).collect();
    join::accept(db, &invitation, Newcomer { name: &name, email, password_hash: None }, now).await
}

/// A tie to another issuer gives way: the operator has changed the provider.
async fn bind(db: &mut PgConnection, account: &Account, identity: &Identity, now: DateTime<Utc>) -> Result<()> {
    let (member, Identity { issuer, subject, .. }) = (&account.member, identity);
    if account.sso_issuer.as_ref() == Some(issuer) {
        let detail = "the account with this email belongs to another identity at the provider";
        return Err(Problem::new(403, "sso_other_identity", detail).into());
    }
    sqlx::query!("update staff set sso_issuer = $2, sso_subject = $3 where id = $1", member.id, issuer, subject)
        .execute(&mut *db)
        .await?;
    let entry = Entry::new("staff.bind_identity", member.id).after(json!({"issuer": issuer, "subject": subject}));
    entry.write(db, &Actor::Staff(member.clone().into()), now).await
}
