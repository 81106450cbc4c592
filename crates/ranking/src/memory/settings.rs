//! The metrics and every board's policy, loaded whole: they are small, and change when a person decides.

use std::{collections::BTreeMap, sync::Arc};

use chrono::{DateTime, Utc};
use chrono_tz::Tz;
use fanfare_platform::{Error, Result};
use fanfare_types::{
    BoardId, Problem,
    ranking::{Aggregate, Board, Carry, Metric, Phase, Scale, Version, Weights},
};
use sqlx::PgConnection;

use crate::rules::{
    calendar::Window,
    timeline::{Rewrite, Timeline, Validity},
};

pub struct Settings {
    pub revision: i64,
    /// By key.
    pub metrics: Vec<Metric>,
    pub boards: BTreeMap<BoardId, Arc<Policy>>,
}

/// A board, and all that decides its rankings.
#[derive(Clone)]
pub struct Policy {
    pub key: i32,
    pub board: Board,
    pub zone: Tz,
    /// Version 1 comes first.
    pub versions: Vec<StoredVersion>,
    pub timeline: Timeline,
    pub rules: Vec<StoredRule>,
}

#[derive(Clone)]
pub struct StoredVersion {
    pub number: i32,
    /// By the key of the metric, for every metric.
    pub weights: Arc<[f64]>,
    pub carry: Carry,
    pub author: String,
    pub note: Option<String>,
    pub created_at: DateTime<Utc>,
    pub validity: Validity,
    pub restores: Option<i32>,
}

#[derive(Clone)]
pub struct StoredRule {
    pub id: i64,
    pub product: u32,
    /// None for an exclusion.
    pub position: Option<u32>,
    pub validity: Validity,
    pub note: Option<String>,
    pub author: String,
}

impl Settings {
    /// The settings must not change meanwhile: read in one snapshot, or under the write lock.
    pub async fn load(db: &mut PgConnection) -> Result<Self> {
        let revision = sqlx::query_scalar!("select value from counters where name = 'ranking_settings'");
        let revision = revision.fetch_one(&mut *db).await?;
        let metrics = load_metrics(db).await?;
        let mut boards = load_boards(db).await?;
        for row in sqlx::query!("select * from weight_versions order by version").fetch_all(&mut *db).await? {
            let (mut weights, validity) = (row.weights, Validity { starts_at: row.starts_at, ends_at: row.ends_at });
            weights.resize(metrics.len(), 0.0);
            let policy = policy_of(&mut boards, row.board);
            policy.timeline.versions.push(validity);
            policy.versions.push(StoredVersion {
                number: row.version,
                weights: weights.into(),
                carry: Carry { top: row.carry_top as u32, rate: row.carry_rate },
                author: row.author,
                note: row.note,
                created_at: row.created_at,
                validity,
                restores: row.restores,
            });
        }
        for row in sqlx::query!("select * from recomputes where is_done").fetch_all(&mut *db).await? {
            policy_of(&mut boards, row.board).timeline.rewrites.push(Rewrite {
                id: row.id,
                version: row.version,
                first_day: row.first_day,
                last_day: row.last_day,
                requested_at: row.requested_at,
            });
        }
        for row in sqlx::query!("select * from board_rules order by id").fetch_all(db).await? {
            policy_of(&mut boards, row.board).rules.push(StoredRule {
                id: row.id,
                product: row.product as u32,
                position: row.position.map(|position| position as u32),
                validity: Validity { starts_at: row.starts_at, ends_at: row.ends_at },
                note: row.note,
                author: row.author,
            });
        }
        let boards = boards.into_values().map(|policy| (policy.board.id.clone(), Arc::new(policy))).collect();
        Ok(Self { revision, metrics, boards })
    }

    pub fn policy(&self, id: &BoardId) -> Result<&Arc<Policy>, Problem> {
        let missing = || Problem::not_found("board_not_found", format!("there is no board {:?}", id.as_str()));
        self.boards.get(id).ok_or_else(missing)
    }

    pub fn policy_by_key(&self, key: i32) -> Option<&Arc<Policy>> {
        self.boards.values().find(|policy| policy.key == key)
    }

    pub fn metric_key(&self, field: &str, name: &str) -> Result<usize, Problem> {
        let key = self.metrics.iter().position(|metric| metric.name == name);
        key.ok_or_else(|| Problem::new(422, "unknown_metric", format!("there is no metric \"{name:.40}\"")).at(field))
    }

    /// `base`, with the weights that `changes` names.
    pub fn overlay(&self, base: &[f64], changes: &Weights) -> Result<Arc<[f64]>, Problem> {
        changes.check()?;
        let mut weights = base.to_vec();
        for (name, weight) in &changes.0 {
            weights[self.metric_key(&format!("weights.{name:.40}"), name)?] = weight.abs();
        }
        Ok(weights.into())
    }

    pub fn named(&self, weights: &[f64]) -> Weights {
        Weights(self.metrics.iter().map(|metric| metric.name.clone()).zip(weights.iter().copied()).collect())
    }

    pub fn version(&self, policy: &Policy, number: i32, now: DateTime<Utc>) -> Result<Version, Problem> {
        let stored = policy.version(number)?;
        Ok(self.describe_version(stored, policy.timeline.phases(now)[number as usize - 1]))
    }

    pub fn describe_version(&self, stored: &StoredVersion, phase: Phase) -> Version {
        Version {
            version: stored.number,
            weights: self.named(&stored.weights),
            carry: stored.carry,
            author: stored.author.clone(),
            note: stored.note.clone(),
            created_at: stored.created_at,
            starts_at: stored.validity.starts_at,
            ends_at: stored.validity.ends_at,
            restores: stored.restores,
            phase,
        }
    }
}

impl Policy {
    pub fn version(&self, number: i32) -> Result<&StoredVersion, Problem> {
        let version = usize::try_from(number).ok().and_then(|number| self.versions.get(number.checked_sub(1)?));
        version.ok_or_else(|| Problem::not_found("version_not_found", format!("this board has no version {number}")))
    }

    pub fn in_force(&self, moment: DateTime<Utc>) -> &StoredVersion {
        &self.versions[self.timeline.in_force(moment) as usize - 1]
    }

    pub fn governing(&self, window: &Window, now: DateTime<Utc>) -> &StoredVersion {
        &self.versions[self.timeline.governing(window, now) as usize - 1]
    }
}

pub async fn load_metrics(db: &mut PgConnection) -> Result<Vec<Metric>> {
    let rows = sqlx::query!("select name, event_type, is_summed, is_logarithmic from metrics order by key");
    let metrics = rows.map(|row| Metric {
        name: row.name,
        event_type: row.event_type,
        aggregate: if row.is_summed { Aggregate::Sum } else { Aggregate::Count },
        scale: if row.is_logarithmic { Scale::Logarithmic } else { Scale::Linear },
    });
    Ok(metrics.fetch_all(db).await?)
}

pub fn stored_zone(name: &str) -> Result<Tz> {
    name.parse().map_err(|_| Error::internal(format!("a board has the unknown time zone {name:?}")))
}

async fn load_boards(db: &mut PgConnection) -> Result<BTreeMap<i32, Policy>> {
    let mut boards = BTreeMap::new();
    for row in sqlx::query!("select key, id, time_zone, category, revision from boards").fetch_all(db).await? {
        let zone = stored_zone(&row.time_zone)?;
        let id = BoardId::from_stored(row.id);
        let board = Board { id, time_zone: row.time_zone, category: row.category, revision: row.revision };
        let (versions, timeline, rules) = Default::default();
        boards.insert(row.key, Policy { key: row.key, board, zone, versions, timeline, rules });
    }
    Ok(boards)
}

fn policy_of(boards: &mut BTreeMap<i32, Policy>, key: i32) -> &mut Policy {
    boards.get_mut(&key).expect("a foreign key holds the board")
}
