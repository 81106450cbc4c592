//! The catalogue of what mail may give, and how much of it.

use serde::{Deserialize, Deserializer, Serialize};

use super::{Action, Reward, message::check_quantity, rewards_of};
use crate::{ItemId, Problem, access::named, limits};

pub const MAX_ITEM_NAME_CHARS: usize = 100;
/// Unless it is set, an agent's daily cap is enough for this many players.
pub const PLAYERS_PER_AGENT: i64 = 10;

named! {
    /// How the console draws an item.
    #[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
    ItemIcon as "icon" {
        Gift = "gift",
        Gem = "gem",
        Coins = "coins",
        Lightning = "lightning",
        Ticket = "ticket",
        Heart = "heart",
        Star = "star",
        Key = "key",
        Sword = "sword",
        Shield = "shield",
        Crown = "crown",
        Potion = "potion",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RewardItem {
    pub id: ItemId,
    pub name: String,
    pub icon: ItemIcon,
    pub max_per_mail: i64,
    pub approval_above: Option<i64>,
    pub daily_per_player: Option<i64>,
    pub daily_per_agent: Option<i64>,
    /// Grows with each change.
    pub revision: i32,
}

/// An optional field that is left out keeps its value, and null clears it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct RewardItemUpdate {
    pub name: String,
    /// The most that one mail can give.
    pub max_per_mail: i64,
    /// Mail that gives more than this waits for a second person.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub approval_above: Option<Option<i64>>,
    pub icon: Option<ItemIcon>,
    /// The most that staff can give one player in 24 hours without approval. By default, what one such mail can give.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub daily_per_player: Option<Option<i64>>,
    /// The most that one staff member can give in 24 hours without approval. By default, ten players' worth.
    #[serde(default, deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub daily_per_agent: Option<Option<i64>>,
    /// If given, the update is refused unless the item is at this revision. A new item is at 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub revision: Option<i32>,
}

/// An amount of one item over many users. It can pass 64 bits, so it is a decimal string.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct RewardTotal {
    pub item: ItemId,
    pub quantity: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Catalogue {
    /// In byte order of their ids.
    pub items: Vec<RewardItem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clearance {
    Clear,
    NeedsApproval,
}

impl Catalogue {
    pub fn item(&self, id: &ItemId) -> Option<&RewardItem> {
        self.items.binary_search_by(|item| item.id.cmp(id)).ok().map(|at| &self.items[at])
    }

    /// Refuses an unknown item or a total above its cap, and says whether a second person must agree.
    pub fn judge(&self, actions: &[Action]) -> Result<Clearance, Problem> {
        let mut clearance = Clearance::Clear;
        for Reward { item: id, quantity } in rewards_of(actions) {
            let names_it = |action: &Action| matches!(action, Action::Reward { item, .. } if *item == id);
            let refuse = |code, field, detail: String| {
                let index = actions.iter().rposition(names_it).unwrap_or_default();
                Err(Problem::new(422, code, detail).at(field).within("actions", index))
            };
            let Some(item) = self.item(&id) else {
                return refuse("unknown_item", "item", format!("the catalogue has no item {:?}", id.as_str()));
            };
            if quantity > item.max_per_mail {
                let detail = format!("one mail gives at most {} of {id}, not {quantity}", item.max_per_mail);
                return refuse("reward_above_cap", "quantity", detail);
            }
            if item.approval_above.is_some_and(|threshold| quantity > threshold) {
                clearance = Clearance::NeedsApproval;
            }
        }
        Ok(clearance)
    }
}

impl RewardItem {
    pub fn player_cap(&self) -> i64 {
        self.daily_per_player.unwrap_or(self.approval_above.unwrap_or(i64::MAX).min(self.max_per_mail))
    }

    pub fn agent_cap(&self) -> i64 {
        self.daily_per_agent.unwrap_or(self.player_cap().saturating_mul(PLAYERS_PER_AGENT))
    }
}

impl RewardItemUpdate {
    pub fn check(&self) -> Result<(), Problem> {
        limits::check_required_text("name", &self.name, MAX_ITEM_NAME_CHARS)?;
        check_quantity("max_per_mail", self.max_per_mail, 1)?;
        let limits = [
            ("approval_above", self.approval_above),
            ("daily_per_player", self.daily_per_player),
            ("daily_per_agent", self.daily_per_agent),
        ];
        limits
            .into_iter()
            .try_for_each(|(field, limit)| limit.flatten().map_or(Ok(()), |n| check_quantity(field, n, 0)))
    }
}

impl Reward {
    pub fn times(&self, users: i64) -> RewardTotal {
        RewardTotal { item: self.item.clone(), quantity: (i128::from(self.quantity) * i128::from(users)).to_string() }
    }
}

/// Tells a null from a field that was left out.
pub(super) fn given<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}
