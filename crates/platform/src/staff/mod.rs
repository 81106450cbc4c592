//! Staff accounts: how they come to be, how they sign in, and what admins do to them.

mod account;
mod administration;
mod identity;
mod invitations;
mod join;
mod operator;
mod pass;
mod password;
mod policy;
mod provider;
mod reset;
mod sign_in;
mod throttle;
mod totp;
mod two_factor;

pub use identity::Identity;
pub use join::Joined;
pub use operator::Operator;
pub use pass::{Pass, Stamp};
pub use provider::{Handshake, Provider, ProviderSettings};

use crate::Actor;

fn member_id(actor: &Actor) -> Option<i64> {
    match actor {
        Actor::Staff(member) => Some(member.id),
        _ => None,
    }
}
