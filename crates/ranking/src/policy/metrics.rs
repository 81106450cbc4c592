//! Custom metrics.

use fanfare_platform::{Proof, Result, audit::Entry, can};
use fanfare_types::{
    Problem,
    ranking::{Aggregate, MAX_CUSTOM_METRICS, Metric, NewMetric, Scale},
};

use crate::Ranking;

impl Ranking {
    /// The built-in ones come first.
    pub async fn metrics(&self, _: Proof<can::ReadRankings>) -> Result<Vec<Metric>> {
        Ok(self.mirror.current().await?.settings.metrics.clone())
    }

    /// Its events are accepted on return. It weighs 0 until a version says otherwise.
    pub async fn define_metric(&self, proof: Proof<can::DefineMetrics>, new: NewMetric) -> Result<Metric> {
        new.check()?;
        let (mut change, _, settings) = self.change_settings(&proof).await?;
        let event_types: Vec<_> = settings.metrics.iter().filter_map(|metric| metric.event_type.as_ref()).collect();
        if settings.metrics.iter().any(|metric| metric.name == new.name) {
            return Err(Problem::conflict("metric_exists", "a metric has this name already").at("name").into());
        }
        if event_types.contains(&&new.event_type) {
            return Err(Problem::conflict("metric_exists", "a metric has this event type already")
                .at("event_type")
                .into());
        }
        if event_types.len() >= MAX_CUSTOM_METRICS {
            let detail = format!("there can be {MAX_CUSTOM_METRICS} custom metrics");
            return Err(Problem::conflict("too_many_metrics", detail).into());
        }
        sqlx::query!(
            "insert into metrics (key, name, event_type, is_summed, is_logarithmic) values ($1, $2, $3, $4, $5)",
            settings.metrics.len() as i16,
            new.name,
            new.event_type,
            new.aggregate == Aggregate::Sum,
            new.scale == Scale::Logarithmic,
        )
        .execute(change.db())
        .await?;
        let metric =
            Metric { name: new.name, event_type: Some(new.event_type), aggregate: new.aggregate, scale: new.scale };
        change.commit(Entry::new("metric.define", &metric.name).after(&metric), metric).await
    }
}
