//! Turns a caller and a permission into a proof. Every operation demands one, so no transport can forget the check.

use std::{marker::PhantomData, sync::Arc};

use fanfare_types::{
    Problem,
    access::{Ability, Permission, Scope},
    staff::StaffMember,
};

use crate::{Result, idempotency::IdempotencyKey};

#[derive(Clone, Debug)]
pub enum Actor {
    Staff(Arc<StaffMember>),
    Key(Arc<KeyHolder>),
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
            Self::System => "Fanfare",
        }
    }

    pub fn is_staff(&self) -> bool {
        matches!(self, Self::Staff(_))
    }

    pub fn may(&self, permission: Permission) -> bool {
        match self {
            Self::Staff(member) => member.role.allows(permission),
            Self::Key(key) => permission.scopes().iter().any(|scope| key.scopes.contains(scope)),
            Self::System => true,
        }
    }

    fn refusal(&self, permission: Permission) -> Problem {
        let scopes: Vec<_> = permission.scopes().iter().map(|scope| scope.as_str()).collect();
        let detail = match self {
            Self::Staff(member) => format!("the {} role may not do this", member.role),
            _ if scopes.is_empty() => "only staff may do this, in the console".to_owned(),
            _ => format!("this key needs the scope {}", scopes.join(" or ")),
        };
        Problem::new(403, "forbidden", detail)
    }
}

impl Caller {
    pub fn new(actor: Actor) -> Self {
        Self { actor, idempotency_key: None }
    }

    pub fn staff(member: StaffMember) -> Self {
        Self::new(Actor::Staff(Arc::new(member)))
    }

    /// `P` is inferred from the operation that the proof is passed to.
    pub fn proof<P: Ability>(&self) -> Result<Proof<P>> {
        if !self.actor.may(P::PERMISSION) {
            return Err(self.actor.refusal(P::PERMISSION).into());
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
