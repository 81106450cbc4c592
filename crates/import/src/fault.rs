use std::fmt;

use fanfare_types::imports::{Cause, Setting};

/// Why a row, or the rest of a file, cannot be read. It displays with the flag that settles it, if one does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub detail: String,
    /// The detail, for the console.
    pub korean: String,
    pub setting: Option<Setting>,
}

/// A fault from its words in English and in Korean, each as `format!` takes them.
macro_rules! fault {
    ($english:literal, $korean:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        $(let $name = $value;)*
        $crate::Fault { detail: format!($english), korean: format!($korean), setting: None }
    }};
}
pub(crate) use fault;

impl Fault {
    /// What one of the API's rules refused. Its words are English, so the Korean ones go by its code.
    pub fn refusal(code: &str, detail: &str) -> Self {
        let korean = match code {
            "required" | "missing_field" => "필수 값이 비어 있습니다",
            "too_large" => "값이 너무 큽니다",
            "id_conflict" => "같은 ID를 다른 내용으로 이미 가져왔습니다",
            "time_out_of_range" => "시각이 허용 범위를 벗어났습니다",
            "unknown_type" => "알 수 없는 이벤트 유형입니다",
            "invalid_price" => "가격이 허용 범위를 벗어났습니다",
            "invalid_quantity" => "수량이 허용 범위를 벗어났습니다",
            "user_not_found" | "unknown_user" => "해당 사용자가 없습니다",
            "user_deleted" => "삭제된 사용자입니다",
            "user_suspended" => "정지된 사용자입니다",
            "too_many_follows" => "팔로우할 수 있는 수를 넘었습니다",
            "unknown_item" => "보상 목록에 없는 아이템입니다",
            "approval_required" => "승인이 필요한 보상입니다. 개별 우편으로 보내세요",
            "reserved_id" => "개별 우편에 쓸 수 없는 ID입니다",
            "import_undone" => "진행 중에 가져오기가 되돌려졌습니다",
            "forbidden" => "가져오기를 시작한 운영자에게 더 이상 권한이 없습니다",
            _ => "올바르지 않은 값입니다",
        };
        fault!("{detail}", "{korean} ({detail})")
    }

    /// Makes the words a complaint about `value`.
    pub(crate) fn about(self, value: &str) -> Self {
        let value = quoted(value);
        Self { detail: format!("{value} {}", self.detail), korean: format!("{value}: {}", self.korean), ..self }
    }

    pub(crate) fn settled_by(self, setting: Setting) -> Self {
        Self { setting: Some(setting), ..self }
    }

    pub(crate) fn at(self, field: impl fmt::Display) -> Self {
        Self { detail: format!("{field}: {}", self.detail), korean: format!("{field}: {}", self.korean), ..self }
    }

    pub fn in_row(self, row: u64) -> Self {
        Self { detail: format!("row {row}: {}", self.detail), korean: format!("{row}행: {}", self.korean), ..self }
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
            Some(Setting::Separator) => "name the separator with --separator",
            Some(Setting::Sheet) => "choose one with --sheet NAME",
            Some(Setting::IdsAsWritten) => "if it is a real id, add --ids-as-written",
        };
        write!(f, "{}; {advice}", self.detail)
    }
}

impl std::error::Error for Fault {}

impl From<Fault> for Cause {
    fn from(Fault { detail, korean, setting }: Fault) -> Self {
        Self { english: detail, korean, setting }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        error
            .downcast()
            .unwrap_or_else(|error| fault!("the file cannot be read: {error}", "파일을 읽을 수 없습니다: {error}"))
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
