use std::fmt;

/// Why a row, or the rest of a file, cannot be read. It displays with the flag that settles it, if one does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub detail: String,
    pub setting: Option<Setting>,
}

/// One of the [`Options`](crate::Options), for a caller that offers them under its own names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Column,
    TimeZone,
    DateOrder,
    RepeatedHour,
    DecimalMark,
    Encoding,
    Sheet,
    IdsAsWritten,
}

impl Fault {
    pub fn new(detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), setting: None }
    }

    pub(crate) fn about(value: &str, complaint: &str) -> Self {
        Self::new(format!("{} {complaint}", quoted(value)))
    }

    pub(crate) fn settled_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self { detail: format!("{place}: {}", self.detail), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = match self.setting {
            None => return f.write_str(&self.detail),
            Some(Setting::Column) => "use --column FIELD=HEADER, --column FIELD=NUMBER or --set FIELD=VALUE",
            Some(Setting::TimeZone) => "name the zone with --time-zone, such as UTC or Asia/Seoul",
            Some(Setting::DateOrder) => "say which with --date-order dmy or --date-order mdy",
            Some(Setting::RepeatedHour) => "say which with --repeated-hour first or --repeated-hour second",
            Some(Setting::DecimalMark) => "say which with --decimal-mark point or --decimal-mark comma",
            Some(Setting::Encoding) => "name its encoding with --encoding, such as cp949, windows-1252 or utf-16le",
            Some(Setting::Sheet) => "choose one with --sheet NAME",
            Some(Setting::IdsAsWritten) => "if it is a real id, add --ids-as-written",
        };
        write!(f, "{}; {advice}", self.detail)
    }
}

impl std::error::Error for Fault {}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::new(format!("the file cannot be read: {error}")))
    }
}

/// A file's text as a message may show it: short, and with its control characters escaped.
pub(crate) fn quoted(value: &str) -> String {
    const SHOWN_CHARS: usize = 60;
    match value.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{:?}…", &value[..end]),
        None => format!("{value:?}"),
    }
}
