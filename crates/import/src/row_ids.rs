//! Ids for rows that have none.
//!
//! An id is a hash of what the row says, and how many equal rows came before it in the file. So a file imported
//! again gives the same ids, in any order of its rows, while equal rows all count. The hash takes in the columns that
//! are not imported, since they may be all that tells two orders apart, in a form that saving again does not change.
//!
//! Stored ids never expire: any change to this hash makes a file that was imported before count twice.

use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

use crate::Fault;
use crate::counts::{Counts, KEY_BYTES};
use crate::fault::fault;
use crate::values::{Cell, comparable_number, comparable_time};

#[derive(Default)]
pub(crate) struct RowIds(Counts);

impl RowIds {
    pub fn next<'a>(
        &mut self,
        fields: &[(&'a str, String)],
        others: impl Iterator<Item = (&'a str, &'a Cell)>,
    ) -> Result<String, Fault> {
        let imported = fields.iter().map(|(name, json)| (true, *name, json.clone()));
        let others =
            others.filter(|(_, cell)| !cell.is_empty()).map(|(name, cell)| (false, name, comparable(cell.text())));
        let mut values: Vec<_> = imported.chain(others).collect();
        values.sort_unstable();
        let mut hasher = Sha256::new();
        for (imported, name, value) in values {
            hasher.update(format!("{}{}:{name}{}:{value}", if imported { '+' } else { '-' }, name.len(), value.len()));
        }
        let hash: [u8; KEY_BYTES] = *hasher.finalize().first_chunk().expect("SHA-256 has 32 bytes");
        let digits = hash.iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
        let seen = self.0.add(digits).map_err(|error| {
            fault!("a temporary file cannot be written: {error}", "임시 파일을 쓸 수 없습니다: {error}")
        })?;
        Ok(format!("row-{digits:024x}-{seen}"))
    }
}

fn comparable(text: &str) -> String {
    if text.bytes().any(|byte| byte.is_ascii_digit()) {
        let number = comparable_number(text).map(|number| number.to_string());
        if let Some(value) = number.or_else(|| comparable_time(text).map(|time| time.to_string())) {
            return value;
        }
    }
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        return text.to_ascii_lowercase();
    }
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    // Editors curl quotes and lengthen dashes, and macOS splits accents and Hangul syllables.
    let plain = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' => '-',
        other => other,
    };
    if text.is_ascii() { text } else { text.nfc().map(plain).collect() }
}
