//! A ranking as a CSV file for a spreadsheet.

use std::borrow::Cow;

use fanfare_platform::{Proof, Result, can};
use fanfare_types::ranking::{Export, MAX_EXPORTED_RANKS, Selection};

use crate::Ranking;

/// Without it, Excel reads UTF-8 in the system's code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const NAMES_PER_QUERY: usize = 5000;

impl Ranking {
    /// The ranking from its top, as it stood at one moment.
    pub async fn export(&self, _: Proof<can::ReadRankings>, selection: Selection) -> Result<Export> {
        let view = self.view(&selection).await?;
        let mut placed = self.with_list(&view, |list| list.page(1, MAX_EXPORTED_RANKS)).await?.into_iter().peekable();
        let metrics = &view.snapshot.settings.metrics;
        let mut file = csv::WriterBuilder::new()
            .has_headers(false)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let header = ["rank", "product", "name", "brand", "category", "pinned", "score", "carry"].into_iter();
        file.write_record(header.chain(metrics.iter().map(|metric| &*metric.name))).map_err(anyhow::Error::new)?;
        while placed.peek().is_some() {
            for standing in self.named(placed.by_ref().take(NAMES_PER_QUERY).collect()).await? {
                let product = &standing.product;
                let texts = [
                    Some(product.id.as_str()),
                    product.name.as_deref(),
                    product.brand.as_deref(),
                    product.category.as_deref(),
                ];
                let texts = texts.map(|text| as_text(text.unwrap_or_default()));
                let totals: Vec<_> = metrics.iter().map(|metric| standing.metrics.of(&metric.name)).collect();
                let [score, carry] = [standing.score, standing.carry].map(|points| format!("{points:.6}"));
                file.serialize((standing.rank, texts, standing.pinned, score, carry, totals))
                    .map_err(anyhow::Error::new)?;
            }
        }
        let csv = file.into_inner().map_err(|error| anyhow::Error::new(error.into_error()))?;
        let file_name = format!("ranking-{}-{}.csv", selection.period, view.window.date);
        Ok(Export { file_name, csv: String::from_utf8(csv).map_err(anyhow::Error::new)? })
    }
}

/// Keeps a spreadsheet from running text as a formula, and from turning an id into a number or a date.
fn as_text(text: &str) -> Cow<'_, str> {
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let survives_as_number = is_digits && text.len() <= 11 && !text.starts_with('0');
    let looks_numeric = text.starts_with(|first: char| first.is_ascii_digit())
        && text.ends_with(|last: char| last.is_ascii_digit())
        && text.chars().all(|it| it.is_ascii_digit() || ".,-/:eE".contains(it));
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else if looks_numeric && !survives_as_number {
        format!("=\"{text}\"").into()
    } else {
        text.into()
    }
}
