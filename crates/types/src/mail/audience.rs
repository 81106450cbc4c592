//! Whom a broadcast is for.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

use super::{BroadcastId, serial_id};
use crate::{Problem, UserId, access::named, limits};

pub const MAX_LIST_IDS: usize = 1_000_000;
pub const MAX_LIST_FILE_BYTES: usize = 64 * 1024 * 1024;
pub const MAX_LIST_NAME_CHARS: usize = 200;
pub const MAX_RULES: usize = 20;
pub const MAX_RULE_VALUES: usize = 300;
pub const MAX_RULE_TEXT_CHARS: usize = 128;
pub const MAX_SEEN_DAYS: i32 = 3650;

serial_id!(
    /// The id of an uploaded list of users.
    ListId, "audience list", "list_not_found"
);

/// Every rule that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Audience {
    /// Only accounts that were made before this time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub created_before: Option<DateTime<Utc>>,
    /// Only accounts that exist when the broadcast goes live.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub existing_only: bool,
    /// Only these users. They are stored as a list, and come back as `list`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub users: Option<Vec<UserId>>,
    /// Only the users of this list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<ListId>,
    /// Rules on the users' attributes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attributes: Option<Vec<AttributeRule>>,
    /// Only users who were seen in this many days before it went live.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seen_within_days: Option<i32>,
    /// Only users who had been away for more than this many days when it went live.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub away_for_days: Option<i32>,
    /// Not the users of this list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude_list: Option<ListId>,
    /// Not those who claimed one of these broadcasts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exclude_claimed: Option<Vec<BroadcastId>>,
}

/// A user who lacks the attribute fails the rule, whatever it asks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct AttributeRule {
    pub name: String,
    /// Compared with the attribute as text, in the same letter case.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub one_of: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub none_of: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_least: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_most: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct AudienceList {
    pub id: ListId,
    pub name: String,
    /// How many different ids belong to a user. These users are the list.
    pub matched: i64,
    /// How many different ids belong to no user. They get no place, even if they are registered later.
    pub unknown: i64,
    /// How many rows repeat an earlier one.
    pub repeated: i64,
    pub created_at: DateTime<Utc>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct UploadedList {
    #[serde(flatten)]
    pub list: AudienceList,
    /// The first few of the unknown ids. They are not stored.
    pub unknown_examples: Vec<UserId>,
    pub repeated_examples: Vec<UserId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(deny_unknown_fields)]
pub struct ListUpload {
    /// The file's name, by which staff will know the list.
    pub name: String,
    /// The header or the number of the column of ids. By default the only one, or the one headed `id` or `user`.
    pub column: Option<String>,
    /// The encoding of a file that is not UTF-8 and has no byte-order mark, such as `cp949`.
    pub encoding: Option<String>,
    /// The sheet to read, in a workbook with several.
    pub sheet: Option<String>,
    /// Takes ids that look like formatted numbers, such as `16325.0` and `22,086`.
    #[serde(default)]
    pub ids_as_written: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AudienceSize {
    pub users: i64,
    /// Left out by a rule on dates only because the game never supplied their date.
    pub undated: i64,
}

named! {
    /// The rule by which a user is outside an audience.
    AudienceRule as "rule" {
        List = "list",
        ExcludedList = "excluded_list",
        ClaimedBefore = "claimed_before",
        ClaimedOther = "claimed_other",
        Attribute = "attribute",
        Created = "created",
        LastSeen = "last_seen",
        Undated = "undated",
    }
}

impl Audience {
    pub fn check(&self) -> Result<(), Problem> {
        if *self == Self::default() {
            return Err(Problem::invalid("audience", "an audience needs a rule: leave it out to mail everyone"));
        }
        if let Some(users) = &self.users {
            limits::check_batch("audience.users", users.len())?;
            check_count("audience.users", users.len(), limits::MAX_BATCH_ENTRIES)?;
            if self.list.is_some() {
                return Err(Problem::invalid("audience.users", "give either users or a list"));
            }
        }
        self.created_before.into_iter().try_for_each(|time| limits::check_time("audience.created_before", time))?;
        self.exclude_claimed
            .iter()
            .try_for_each(|ids| check_count("audience.exclude_claimed", ids.len(), MAX_RULES))?;
        self.attributes.iter().try_for_each(|rules| check_count("audience.attributes", rules.len(), MAX_RULES))?;
        for (index, rule) in self.attributes.iter().flatten().enumerate() {
            rule.check().map_err(|problem| problem.within("audience.attributes", index))?;
        }
        let windows =
            [("audience.seen_within_days", self.seen_within_days), ("audience.away_for_days", self.away_for_days)];
        for (field, days) in windows {
            if days.is_some_and(|days| !(1..=MAX_SEEN_DAYS).contains(&days)) {
                return Err(Problem::invalid(field, format!("{field} must lie from 1 to {MAX_SEEN_DAYS}")));
            }
        }
        if self.seen_within_days.zip(self.away_for_days).is_some_and(|(within, away)| within <= away) {
            return Err(Problem::invalid("audience.away_for_days", "no one can have been both seen and away"));
        }
        Ok(())
    }
}

impl AttributeRule {
    fn check(&self) -> Result<(), Problem> {
        limits::check_required_text("name", &self.name, MAX_RULE_TEXT_CHARS)?;
        if *self == (Self { name: self.name.clone(), ..Self::default() }) {
            return Err(Problem::invalid("name", "a rule needs one_of, none_of, at_least or at_most"));
        }
        for (field, values) in [("one_of", &self.one_of), ("none_of", &self.none_of)] {
            values.iter().try_for_each(|values| check_count(field, values.len(), MAX_RULE_VALUES))?;
            values.iter().flatten().try_for_each(|value| limits::check_text(field, value, MAX_RULE_TEXT_CHARS))?;
        }
        let (least, most) = (self.at_least.unwrap_or(f64::MIN), self.at_most.unwrap_or(f64::MAX));
        if !(least.is_finite() && most.is_finite() && least <= most) {
            return Err(Problem::invalid("at_most", "no number lies between at_least and at_most"));
        }
        Ok(())
    }
}

fn check_count(field: &str, count: usize, most: usize) -> Result<(), Problem> {
    if !(1..=most).contains(&count) {
        return Err(Problem::invalid(field, format!("{field} holds 1 to {most} entries")));
    }
    Ok(())
}
