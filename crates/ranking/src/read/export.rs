//! A whole ranking at once, for a file.

use fanfare_platform::{Proof, Result, can};
use fanfare_types::ranking::{Export, MAX_EXPORTED_RANKS, Selection};

use crate::Ranking;

const NAMES_PER_QUERY: usize = 5000;

impl Ranking {
    /// The ranking from its top, as it stood at one moment.
    pub async fn export(&self, _: Proof<can::ReadRankings>, selection: Selection) -> Result<Export> {
        let view = self.view(&selection).await?;
        let (placed, total) = self.with_list(&view, |list| (list.page(1, MAX_EXPORTED_RANKS), list.total())).await?;
        let (mut placed, mut standings) = (placed.into_iter().peekable(), Vec::new());
        while placed.peek().is_some() {
            standings.extend(self.named(placed.by_ref().take(NAMES_PER_QUERY).collect()).await?);
        }
        Ok(Export { context: view.context(total)?, standings })
    }
}
