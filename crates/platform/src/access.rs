//! Turns a caller and a permission into a proof. Every operation demands one, so no transport can forget the check.

use std::{marker::PhantomData, sync::Arc};

use fanfare_types::{
    Problem, UserId,
    access::{Ability, Permission, Scope},
    staff::StaffMember,
};

use crate::{Result, idempotency::IdempotencyKey};

#[derive(Clone, Debug)]
pub enum Actor {
    Staff(Arc<StaffMember>),
    Key(Arc<KeyHolder>),
    /// One of the customer's users, with a token.
    User(Arc<UserId>),
    System,
}

#[derive(Debug)]
pub struct KeyHolder {
    /// None for a key that comes from the configuration.
    pub id: Option<i64>,
    pub name: String,
    pub scopes: Vec<Scope>,
}

/// Who sent a request, and under which idempotency key.
#[derive(Clone, Debug)]
pub struct Caller {
    pub actor: Actor,
    pub idempotency_key: Option<IdempotencyKey>,
}

/// Evidence that a caller has permission `P`.
pub struct Proof<P> {
    caller: Caller,
    permission: PhantomData<P>,
}

impl Actor {
    pub fn name(&self) -> &str {
        match self {
            Self::Staff(member) => &member.name,
            Self::Key(key) => &key.name,
            // Not the id, which would outlast the user's purge wherever a name is kept.
            Self::User(_) => "User token",
            Self::System => "Fanfare",
        }
    }

    pub fn is_staff(&self) -> bool {
        matches!(self, Self::Staff(_))
    }

    pub fn may(&self, permission: Permission) -> bool {
        match self {
            Self::Staff(member) => member.may(permission),
            Self::Key(key) => permission.scopes().iter().any(|scope| key.scopes.contains(scope)),
            Self::User(_) => false,
            Self::System => true,
        }
    }

    pub(crate) fn require(&self, permission: Permission) -> Result<(), Problem> {
        if self.may(permission) {
            return Ok(());
        }
        let scopes: Vec<_> = permission.scopes().iter().map(|scope| scope.as_str()).collect();
        let detail = match self {
            Self::Staff(member) if member.must_enrol => {
                return Err(Problem::new(403, "two_factor_required", "set up two-factor sign-in first"));
            }
            Self::Staff(member) => format!("the {} role may not do this", member.role),
            Self::User(_) => "a user token only reads its own user's feed and mailbox".to_owned(),
            _ if scopes.is_empty() => "only staff may do this, in the console".to_owned(),
            _ => format!("this key needs the scope {}", scopes.join(" or ")),
        };
        Err(Problem::new(403, "forbidden", detail))
    }
}

impl Caller {
    pub fn new(actor: Actor) -> Self {
        Self { actor, idempotency_key: None }
    }

    pub fn staff(member: StaffMember) -> Self {
        Self::new(Actor::Staff(Arc::new(member)))
    }

    /// `P` is inferred from the operation that the proof is passed to. A user token never gets this one.
    pub fn proof<P: Ability>(&self) -> Result<Proof<P>> {
        self.proof_for(None)
    }

    /// For an operation that a user may do to their own feed or mailbox. It is the only way in for a token, so an
    /// operation that does not name its user here is closed to all tokens.
    pub fn proof_for<'a, P: Ability>(&self, user: impl Into<Option<&'a UserId>>) -> Result<Proof<P>> {
        let is_own = matches!(&self.actor, Actor::User(own) if user.into() == Some(&**own));
        if !(is_own && P::PERMISSION.is_open_to_own_user()) {
            self.actor.require(P::PERMISSION)?;
        }
        Ok(Proof { caller: self.clone(), permission: PhantomData })
    }
}

impl<P: Ability> Proof<P> {
    /// For work that Fanfare does by itself.
    pub fn system() -> Self {
        Self { caller: Caller::new(Actor::System), permission: PhantomData }
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub fn actor(&self) -> &Actor {
        &self.caller.actor
    }

    pub(crate) fn is_audited(&self) -> bool {
        self.actor().is_staff() || !P::PERMISSION.is_traffic()
    }
}
