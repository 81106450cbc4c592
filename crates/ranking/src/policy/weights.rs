//! Versions of the weights. One is never edited: it is followed by another, or its time is cut short.

use std::collections::BTreeSet;

use fanfare_platform::{Change, Proof, Result, audit::Entry, can};
use fanfare_types::{
    BoardId, Page, PageRequest, Problem,
    page::Position,
    ranking::{Carry, NewVersion, Phase, Version},
};
use serde::{Deserialize, Serialize};

use crate::{
    Ranking,
    carry::{recompute, stale::Marks},
    memory::settings::{Policy, Settings, StoredVersion},
    rules::{
        calendar::{check_date, date_of},
        span::quarter_of,
        timeline::Validity,
    },
    store::log::Lock,
};

impl Ranking {
    /// Newest first.
    pub async fn versions(
        &self,
        _: Proof<can::ReadRankings>,
        board: &BoardId,
        page: PageRequest,
    ) -> Result<Page<Version>> {
        let (limit, before) = (page.limit()?, page.after()?.map_or(i32::MAX, |VersionPosition(number)| number));
        let settings = self.mirror.current().await?.settings;
        let policy = settings.policy(board)?;
        let versions = policy.versions.iter().zip(policy.timeline.phases(self.platform.now())).rev();
        let versions = versions.filter(|(stored, _)| stored.number < before).take(limit + 1).collect();
        let describe = |(stored, phase)| settings.describe_version(stored, phase);
        Ok(Page::from_rows(versions, limit, |(stored, _)| VersionPosition(stored.number), describe))
    }

    /// Unless it is scheduled, it governs the open periods on return.
    pub async fn add_version(
        &self,
        proof: Proof<can::ManageRankings>,
        board: &BoardId,
        new: NewVersion,
    ) -> Result<Version> {
        let (mut change, lock, settings) = self.change_settings(&proof).await?;
        let (policy, now) = (settings.policy(board)?, change.now());
        new.check(now)?;
        new.recompute_from.into_iter().try_for_each(|from| check_date("recompute_from", from))?;
        check_newest(policy, new.based_on)?;
        let (base, carry) = (policy.in_force(new.start(now)), new.carry.unwrap_or_default());
        let version = StoredVersion {
            number: policy.versions.len() as i32 + 1,
            weights: settings.overlay(&base.weights, &new.weights)?,
            carry: Carry { top: carry.top.unwrap_or(base.carry.top), rate: carry.rate.unwrap_or(base.carry.rate) },
            author: proof.actor().name().to_owned(),
            created_at: now,
            validity: Validity { starts_at: Some(new.start(now)), ends_at: new.ends_at },
            note: new.note.filter(|note| !note.trim().is_empty()),
            restores: None,
        };
        if let Some(from) = new.recompute_from {
            recompute::start(&mut change, policy, version.number, from, None, &version.author).await?;
        }
        commit_version(change, &lock, &settings, policy, version, "board.weights").await
    }

    /// Puts a copy of an earlier version in force.
    pub async fn restore_version(
        &self,
        proof: Proof<can::ManageRankings>,
        board: &BoardId,
        number: i32,
        based_on: Option<i32>,
    ) -> Result<Version> {
        let (change, lock, settings) = self.change_settings(&proof).await?;
        let policy = settings.policy(board)?;
        check_newest(policy, based_on)?;
        let version = StoredVersion {
            number: policy.versions.len() as i32 + 1,
            author: proof.actor().name().to_owned(),
            note: None,
            created_at: change.now(),
            validity: Validity { starts_at: Some(change.now()), ends_at: None },
            restores: Some(number),
            ..policy.version(number)?.clone()
        };
        commit_version(change, &lock, &settings, policy, version, "board.roll_back").await
    }

    /// Cancels a scheduled version, or ends one that has an end before its time.
    pub async fn end_version(
        &self,
        proof: Proof<can::ManageRankings>,
        board: &BoardId,
        number: i32,
    ) -> Result<Version> {
        let (mut change, lock, settings) = self.change_settings(&proof).await?;
        let (policy, now) = (settings.policy(board)?, change.now());
        let before = settings.version(policy, number, now)?;
        if !before.can_be_ended() {
            return Err(Problem::conflict("not_scheduled", "only a scheduled or temporary version can be ended").into());
        }
        let ends_at = before.starts_at.max(Some(now));
        sqlx::query!(
            "update weight_versions set ends_at = $3 where board = $1 and version = $2",
            policy.key,
            number,
            ends_at
        )
        .execute(change.db())
        .await?;
        mark_today(&mut change, &lock, policy).await?;
        let after = Version { ends_at, phase: Phase::Ended, ..before.clone() };
        change.commit(Entry::new("board.end_version", board).before(before).after(&after), after).await
    }
}

fn check_newest(policy: &Policy, based_on: Option<i32>) -> Result<(), Problem> {
    let newest = policy.versions.len() as i32;
    if based_on.is_some_and(|seen| seen != newest) {
        return Err(Problem::conflict("edit_conflict", format!("someone has added version {newest} meanwhile")));
    }
    Ok(())
}

async fn commit_version(
    mut change: Change,
    lock: &Lock,
    settings: &Settings,
    policy: &Policy,
    version: StoredVersion,
    action: &'static str,
) -> Result<Version> {
    sqlx::query!(
        "insert into weight_versions
             (board, version, weights, carry_top, carry_rate, author, note, created_at, starts_at, ends_at, restores)
         values ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        policy.key,
        version.number,
        &*version.weights,
        version.carry.top as i32,
        version.carry.rate,
        version.author,
        version.note,
        version.created_at,
        version.validity.starts_at,
        version.validity.ends_at,
        version.restores,
    )
    .execute(change.db())
    .await?;
    mark_today(&mut change, lock, policy).await?;
    let now = change.now();
    let before = settings.version(policy, policy.in_force(now).number, now)?;
    let after = settings.describe_version(&version, version.validity.phase(now));
    change.commit(Entry::new(action, &policy.board.id).before(before).after(&after), after).await
}

/// The change may commit just after midnight, when the day has been settled without it.
async fn mark_today(change: &mut Change, lock: &Lock, policy: &Policy) -> Result<()> {
    let today = date_of(policy.zone, quarter_of(change.now()));
    Marks::default().add(policy.key, policy.zone, &BTreeSet::from([today])).write(change.db(), lock, None).await
}

#[derive(Serialize, Deserialize)]
struct VersionPosition(i32);

impl Position for VersionPosition {
    const KIND: &'static str = "versions1";
}
