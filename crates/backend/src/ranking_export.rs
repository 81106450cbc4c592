//! A ranking as a CSV file for a spreadsheet.

use fanfare_import::export::{Cell, to_bytes};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::ranking::{Export, Metric, Selection, Standing};

use crate::Backend;

const COLUMNS: [&str; 8] = ["rank", "product", "name", "brand", "category", "pinned", "score", "carry"];

impl Backend {
    /// The file's name, and its content.
    pub async fn export_ranking(
        &self,
        proof: Proof<can::ReadRankings>,
        selection: Selection,
    ) -> Result<(String, Vec<u8>)> {
        let Export { context, standings } = self.ranking.export(proof, selection).await?;
        let (rows, is_cut) = (standings.len(), standings.len() < context.total as usize);
        let part = if is_cut { format!("-top-{rows}-of-{}", context.total) } else { String::new() };
        let name = format!("ranking-{}-{}{part}.csv", context.period, context.bounds.start.date_naive());
        let write = move || {
            let header: Vec<_> =
                COLUMNS.into_iter().chain(context.metrics.iter().map(|metric| &*metric.name)).collect();
            to_bytes(&header, standings.iter().map(|standing| row(standing, &context.metrics)))
        };
        Ok((name, tokio::task::spawn_blocking(write).await?.map_err(anyhow::Error::from)?))
    }
}

fn row(standing: &Standing, metrics: &[Metric]) -> Vec<Cell> {
    let product = &standing.product;
    let mut cells = vec![standing.rank.into(), product.id.as_str().into()];
    cells.extend([&product.name, &product.brand, &product.category].map(|text| Cell::from(text.as_deref())));
    cells.extend([standing.pinned.into(), standing.score.into(), standing.carry.into()]);
    cells.extend(metrics.iter().map(|metric| Cell::decimal(&standing.metrics.of(&metric.name).to_string())));
    cells
}
