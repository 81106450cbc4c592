//! What a broadcast can cost, and how it is doing.

use chrono::{DateTime, DurationRound, TimeDelta, Utc};
use fanfare_platform::{Error, Proof, Result, can};
use fanfare_types::mail::{
    AudienceSize, Broadcast, BroadcastId, BroadcastReport, ClaimsOverTime, Clearance, Cost, UNUSUAL_FACTOR, rewards_of,
};
use sqlx::PgConnection;

use super::{get, publish};
use crate::{Mail, approvals, audience, catalogue};

const MAX_CHART_STEPS: i64 = 60;
const MIN_CHART_STEPS: i64 = 10;
const ROUND_STEP_MINUTES: [i64; 7] = [1, 5, 15, 60, 180, 360, 1440];

impl Mail {
    pub async fn report(&self, proof: Proof<can::ReadBroadcasts>, id: BroadcastId) -> Result<BroadcastReport> {
        let now = self.platform.now();
        let broadcast = get(self.platform.db(), id).await?;
        let reviewed = sqlx::query_scalar!("select audience_size from broadcasts where id = $1", id.0);
        let mut audience = match reviewed.fetch_optional(self.platform.db()).await?.flatten() {
            Some(users) if !broadcast.status.is_unsent() => AudienceSize { users, undated: 0 },
            _ if broadcast.status.is_unsent() => self.audience_size(&broadcast, TimeDelta::minutes(1)).await?,
            _ => self.audience_size(&broadcast, TimeDelta::hours(1)).await?,
        };
        // Later sign-ups and changed attributes can take it beyond the count.
        audience.users = audience.users.max(broadcast.stats.delivered);

        let db = &mut *self.platform.db().acquire().await?;
        let (needs_approval, obstacle) = match publish::check_fit(db, &broadcast, now).await {
            Ok(clearance) => (clearance == Clearance::NeedsApproval, None),
            Err(Error::Refused(problem)) => (false, Some(problem).filter(|_| broadcast.status.is_unsent())),
            Err(failure) => return Err(failure),
        };
        Ok(BroadcastReport {
            lists: audience::lists_of(db, &broadcast.mail.audience.clone().unwrap_or_default()).await?,
            catalogue: catalogue::for_actions(db, &broadcast.mail.actions).await?,
            costs: costs(db, &broadcast, audience.users).await?,
            approval: approvals::latest_for(db, id, proof.actor()).await?,
            claims: claims_over_time(db, &broadcast, now).await?,
            broadcast,
            audience,
            needs_approval,
            obstacle,
        })
    }
}

async fn costs(db: &mut PgConnection, broadcast: &Broadcast, users: i64) -> Result<Vec<Cost>> {
    let usual = sqlx::query_file!("src/broadcast/usual.sql", broadcast.id.0).fetch_all(db).await?;
    let is_far_above = |amount: f64, usual: Option<f64>| usual.is_some_and(|usual| amount > usual * UNUSUAL_FACTOR);
    let costs = rewards_of(&broadcast.mail.actions).into_iter().map(|reward| {
        let usual = usual.iter().find(|usual| usual.item == reward.item.as_str());
        let (usual_quantity, usual_total) = usual.map_or((None, None), |usual| (usual.quantity, usual.total));
        let quantity = reward.quantity as f64;
        let is_unusual = is_far_above(quantity, usual_quantity) || is_far_above(quantity * users as f64, usual_total);
        Cost { most: reward.times(users), reward, usual_quantity, usual_total, is_unusual }
    });
    Ok(costs.collect())
}

async fn claims_over_time(db: &mut PgConnection, broadcast: &Broadcast, now: DateTime<Utc>) -> Result<ClaimsOverTime> {
    let Some(start) = broadcast.went_live_at else { return Ok(ClaimsOverTime::default()) };
    let end = [broadcast.mail.expires_at, broadcast.withdrawn_at].into_iter().flatten().fold(now, Ord::min);
    let least = (end - start).num_minutes() / MAX_CHART_STEPS + 1;
    let minutes_per_step =
        ROUND_STEP_MINUTES.into_iter().find(|step| *step >= least).unwrap_or((least / 1440 + 1) * 1440);
    let step = TimeDelta::minutes(minutes_per_step);
    let start = start.duration_trunc(step).unwrap_or(start);
    let counted = sqlx::query!(
        r#"select date_bin(make_interval(mins => $2), at, $3) as "at!", sum(claimed)::bigint as "claimed!"
           from (select minute, claimed from claims_by_minute where index = $1
                 union all select at, claimed from mail_tallies where index = $1) as parts (at, claimed)
           group by 1"#,
        broadcast.index,
        minutes_per_step as i32,
        start,
    )
    .fetch_all(db)
    .await?;
    let count = ((end - start).num_minutes() / minutes_per_step + 1).max(MIN_CHART_STEPS);
    let steps = (0..count as i32).map(|number| start + step * number);
    let steps = steps.map(|at| (at, counted.iter().find(|row| row.at == at).map_or(0, |row| row.claimed)));
    Ok(ClaimsOverTime { minutes_per_step, steps: steps.collect() })
}
