//! What a person can say about a file.

use std::str::FromStr;

use chrono_tz::Tz;
use fanfare_types::{Problem, imports::Settings};

use crate::fault::fault;
use crate::{DateOrder, DecimalMark, Fault, RepeatedHour, Separator};

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fields, each with its header, or with its column's number (from 1) in a file without one.
    pub columns: Vec<(String, String)>,
    /// Fields, each with the value that it has in all rows.
    pub fixed: Vec<(String, String)>,
    /// The zone of times that carry no offset.
    pub time_zone: Option<Tz>,
    pub date_order: Option<DateOrder>,
    pub repeated_hour: Option<RepeatedHour>,
    pub decimal_mark: Option<DecimalMark>,
    /// The encoding of a file without a byte-order mark, if it is not UTF-8.
    pub encoding: Option<Encoding>,
    pub separator: Option<Separator>,
    pub sheet: Option<String>,
    /// Keeps ids that look like formatted numbers, such as `16325.0` and `22,086`.
    pub ids_as_written: bool,
}

impl TryFrom<Settings> for Options {
    type Error = Problem;

    fn try_from(settings: Settings) -> Result<Self, Problem> {
        let unknown_zone = |_| Problem::new(422, "unknown_time_zone", "name a zone such as Asia/Seoul").at("time_zone");
        let unknown_encoding = |fault: Fault| Problem::new(422, "unknown_encoding", fault.detail).at("encoding");
        Ok(Self {
            columns: settings.columns.into_iter().collect(),
            fixed: settings.fixed.into_iter().collect(),
            time_zone: settings.time_zone.map(|name| name.parse()).transpose().map_err(unknown_zone)?,
            date_order: settings.date_order,
            repeated_hour: settings.repeated_hour,
            decimal_mark: settings.decimal_mark,
            encoding: settings.encoding.map(|name| name.parse()).transpose().map_err(unknown_encoding)?,
            separator: settings.separator,
            sheet: settings.sheet,
            ids_as_written: settings.ids_as_written,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        // The web's list of labels lacks the names that Windows and Python use.
        let label = match name.to_ascii_lowercase().as_str() {
            "cp949" => "euc-kr",
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp950" => "big5",
            "latin-1" => "latin1",
            _ => name,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).map(Self).ok_or_else(|| {
            fault!("is not a known encoding, such as cp949, shift_jis or windows-1252", "알 수 없는 인코딩입니다")
                .about(name)
        })
    }
}
