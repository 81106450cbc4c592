//! Corrections: deltas that bring a product's metric to a multiple of what it was, slot by slot.

use chrono::{Days, TimeDelta};
use chrono_tz::Tz;
use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    BoardId, Page, PageRequest, Problem, ProductId,
    page::Position,
    ranking::{Aggregate, Amount, Correction, CorrectionEffect, DEFAULT_BOARD, NewCorrection},
};
use serde::{Deserialize, Serialize};
use sqlx::{PgConnection, PgExecutor};

use super::imports;
use crate::{
    Ranking,
    rules::{
        calendar::date_of,
        span::{Grain, Span, quarter_of, time_of, utc_midnight},
    },
    store::{Delta, fold, log, merged, reversed, stored_amount, totals},
};

impl Ranking {
    /// What a correction would do. It changes nothing.
    pub async fn try_correction(
        &self,
        _: Proof<can::ReadRankings>,
        correction: NewCorrection,
    ) -> Result<CorrectionEffect> {
        let target = self.target_of(&correction).await?;
        Ok(target.scaled(&mut *totals::begin_reading(self.platform.db()).await?).await?.1)
    }

    /// It shows in reads on return, and in later days' carry by `idle`.
    pub async fn correct(&self, proof: Proof<can::ManageRankings>, correction: NewCorrection) -> Result<Correction> {
        let target = self.target_of(&correction).await?;
        let mut change = self.platform.begin(&proof).await?;
        fold::hold(change.db()).await?;
        let lock = log::lock(change.db()).await?;
        imports::wait_for_undoing(change.db()).await?;
        let (deltas, effect) = target.scaled(change.db()).await?;
        if deltas.is_empty() {
            return Err(Problem::new(422, "nothing_to_correct", "this would change nothing in that range").into());
        }
        let position = log::append(change.db(), &lock, &deltas).await?;
        let id = sqlx::query_scalar!(
            "insert into corrections
                 (product, metric, starts_at, ends_at, total_before, total_after, deltas, position, note, author, created_at)
             values ($1, $2, $3, $4, $5::text::numeric, $6::text::numeric, $7, $8, $9, $10, $11)
             returning id",
            target.product as i32,
            i16::from(target.metric),
            time_of(target.span.times.start),
            time_of(target.span.times.end),
            effect.before.to_string(),
            effect.after.to_string(),
            serde_json::to_string(&deltas)?,
            position,
            correction.note,
            proof.actor().name(),
            change.now(),
        );
        let id = id.fetch_one(change.db()).await?;
        let correction = find(change.db(), id).await?;
        let entry = Entry::new("correction.apply", id).also_about("product", Some(&correction.product));
        change.commit(entry.after(&correction), correction).await
    }

    pub async fn undo_correction(&self, proof: Proof<can::ManageRankings>, id: i64) -> Result<Correction> {
        let mut change = self.platform.begin(&proof).await?;
        let lock = log::lock(change.db()).await?;
        let correction = find(change.db(), id).await?;
        if correction.undone_at.is_some() {
            return Err(Problem::conflict("already_undone", "this correction was undone already").into());
        }
        let later = sqlx::query_scalar!(
            "select max(later.id) from corrections as this join corrections as later using (product, metric)
             where this.id = $1 and later.id > $1 and later.undone_at is null
               and later.starts_at < this.ends_at and later.ends_at > this.starts_at",
            id,
        );
        if let Some(later) = later.fetch_one(change.db()).await? {
            let detail = format!("correction {later} came later and rests on this one: undo it first");
            return Err(Problem::conflict("later_correction", detail).into());
        }
        let now = change.now();
        let deltas =
            sqlx::query_scalar!("update corrections set undone_at = $2 where id = $1 returning deltas", id, now);
        let deltas = reversed(&deltas.fetch_one(change.db()).await?)?;
        log::append(change.db(), &lock, &deltas).await?;
        let entry =
            Entry::new("correction.undo", id).also_about("product", Some(&correction.product)).before(&correction);
        change.commit(entry, Correction { undone_at: Some(now), ..correction }).await
    }

    /// Newest first.
    pub async fn corrections(&self, _: Proof<can::ReadRankings>, page: PageRequest) -> Result<Page<Correction>> {
        let limit = page.limit()?;
        let newest = page.after()?.map_or(i64::MAX, |CorrectionPosition(id)| id.saturating_sub(1));
        let corrections = from_newest(self.platform.db(), newest, limit + 1).await?;
        Ok(Page::from_rows(corrections, limit, |it| CorrectionPosition(it.id), |correction| correction))
    }

    async fn target_of(&self, correction: &NewCorrection) -> Result<Target> {
        correction.check()?;
        let settings = self.mirror.current().await?.settings;
        let metric = settings.metric_key("metric", &correction.metric)?;
        let product = self.mirror.catalogue().key_of(correction.product.as_str()).ok_or_else(|| {
            let detail = format!("there is no product {:?}", correction.product.as_str());
            Problem::new(422, "unknown_product", detail).at("product")
        })?;
        let zone = settings.policy(&BoardId::from_stored(DEFAULT_BOARD.to_owned()))?.zone;
        let is_whole = settings.metrics[metric].aggregate == Aggregate::Count;
        Ok(Target {
            product,
            metric: metric as u8,
            is_whole,
            span: span_of(correction, zone),
            factor: correction.factor,
        })
    }
}

struct Target {
    product: u32,
    metric: u8,
    is_whole: bool,
    span: Span,
    factor: Amount,
}

impl Target {
    /// The running total is scaled, and not each slot, so that halving a thousand single views leaves 500.
    async fn scaled(&self, db: &mut PgConnection) -> Result<(Vec<Delta<u32>>, CorrectionEffect)> {
        let found = totals::of_products(db, &[self.product], &self.span, Grain::Quarter).await?;
        let mut deltas = merged(found.into_iter().filter(|Delta(_, _, metric, _)| *metric == self.metric));
        deltas.sort_unstable_by_key(|Delta(_, slot, ..)| *slot);
        let (mut before, mut after) = (Amount::ZERO, Amount::ZERO);
        for Delta(.., amount) in &mut deltas {
            before += *amount;
            let exact = before.times(self.factor);
            let scaled = if self.is_whole { Amount::whole(exact.to_count()) } else { exact };
            (*amount, after) = (scaled - after - *amount, scaled);
        }
        deltas.retain(|Delta(.., amount)| *amount != Amount::ZERO);
        Ok((deltas, CorrectionEffect { before, after }))
    }
}

/// It also holds the imported dates that lie wholly inside it, in the default board's zone.
fn span_of(correction: &NewCorrection, zone: Tz) -> Span {
    let times = quarter_of(correction.from)..quarter_of(correction.to - TimeDelta::nanoseconds(1)) + 1;
    let dates = utc_midnight(date_of(zone, times.start - 1) + Days::new(1))..utc_midnight(date_of(zone, times.end));
    Span { times, dates }
}

async fn find(db: &mut PgConnection, id: i64) -> Result<Correction> {
    let correction = from_newest(db, id, 1).await?.pop().filter(|correction| correction.id == id);
    Ok(correction.ok_or_else(|| Problem::not_found("correction_not_found", format!("there is no correction {id}")))?)
}

async fn from_newest(db: impl PgExecutor<'_>, newest: i64, limit: usize) -> Result<Vec<Correction>> {
    let rows = sqlx::query!(
        r#"select corrections.id, products.id as product, metrics.name as metric, starts_at, ends_at, note, author,
                  total_before::text as "before!", total_after::text as "after!", created_at, undone_at
           from corrections join products on products.key = product join metrics on metrics.key = metric
           where corrections.id <= $1 order by corrections.id desc limit $2"#,
        newest,
        limit as i64,
    );
    let mut corrections = Vec::new();
    for row in rows.fetch_all(db).await? {
        corrections.push(Correction {
            id: row.id,
            product: ProductId::from_stored(row.product),
            metric: row.metric,
            from: row.starts_at,
            to: row.ends_at,
            effect: CorrectionEffect { before: stored_amount(&row.before)?, after: stored_amount(&row.after)? },
            note: row.note,
            author: row.author,
            created_at: row.created_at,
            undone_at: row.undone_at,
        });
    }
    Ok(corrections)
}

#[derive(Serialize, Deserialize)]
struct CorrectionPosition(i64);

impl Position for CorrectionPosition {
    const KIND: &'static str = "corrections1";
}
