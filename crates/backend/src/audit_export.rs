//! The audit log as a CSV file for a spreadsheet.

use std::io;

use fanfare_import::export::{Cell, CsvWriter};
use fanfare_platform::{Proof, Result, can};
use fanfare_types::audit::{AuditEntry, AuditFilter};
use futures::{Stream, StreamExt};

use crate::Backend;

const COLUMNS: [&str; 12] = [
    "entry",
    "at",
    "actor",
    "actor_name",
    "action",
    "object_kind",
    "object_id",
    "related_kind",
    "related_id",
    "part",
    "before",
    "after",
];
/// Excel's cells hold 32,767 UTF-16 units, of which a character takes up to two.
const MAX_CELL_CHARS: usize = 16_000;

impl Backend {
    /// The file, in pieces of bounded size. A refusal comes before the first piece.
    pub async fn export_audit_log(
        &self,
        proof: Proof<can::ReadAudit>,
        filter: AuditFilter,
    ) -> Result<impl Stream<Item = Result<Vec<u8>>> + use<>> {
        let batches = self.platform.export_audit_log(proof, filter).await?.enumerate();
        Ok(batches.map(|(index, batch)| Ok(written(index == 0, &batch?).map_err(anyhow::Error::from)?)))
    }
}

fn written(is_first: bool, entries: &[AuditEntry]) -> io::Result<Vec<u8>> {
    let mut writer = if is_first { CsvWriter::new(Vec::new(), &COLUMNS)? } else { CsvWriter::continuing(Vec::new()) };
    for entry in entries {
        // A state that is too long for one cell goes on in further rows.
        let [before, after] = [&entry.before, &entry.after].map(|state| in_parts(state.as_ref()));
        for part in 0..before.len().max(after.len()).max(1) {
            let [before, after] = [&before, &after].map(|parts| Cell::from(parts.get(part).map(String::as_str)));
            let names = [&entry.actor, &entry.actor_name, &entry.action, &entry.object_kind, &entry.object_id];
            let related = [&entry.related_kind, &entry.related_id].map(|text| Cell::from(text.as_deref()));
            let cells = [entry.id.into(), entry.at.into()].into_iter().chain(names.map(Cell::text)).chain(related);
            writer.row(cells.chain([(part + 1).into(), before, after]))?;
        }
    }
    writer.finish()
}

fn in_parts(state: Option<&serde_json::Value>) -> Vec<String> {
    let json: Vec<char> = state.map(ToString::to_string).unwrap_or_default().chars().collect();
    json.chunks(MAX_CELL_CHARS).map(String::from_iter).collect()
}
