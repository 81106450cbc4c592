//! The date part of a time.

use chrono::{Datelike, Month, NaiveDate, Weekday};

use super::is_digits;
use crate::fault::fault;
use crate::{DateOrder, Fault, Setting};

#[derive(Clone, Copy)]
pub(super) enum WrittenDate {
    Certain(NaiveDate),
    /// Numbers with the year last, under each order that makes a date of them.
    YearLast {
        day_first: Option<NaiveDate>,
        month_first: Option<NaiveDate>,
        short_year: bool,
    },
}

impl WrittenDate {
    pub fn parse(text: &str) -> Option<Self> {
        // Splitting at all but ASCII letters and digits also reads 2024년 1월 31일 and 2024年1月31日.
        let words = text.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && word.parse::<Weekday>().is_err()).collect();
        match words[..] {
            [compact] if compact.len() == 8 && is_digits(compact) => {
                date(&compact[..4], &compact[4..6], &compact[6..]).map(Self::Certain)
            }
            [year, month, day] if year.len() == 4 && is_digits(year) => date(year, month, day).map(Self::Certain),
            [day, month, year] | [month, day, year] if month_named(month).is_some() => {
                date(year, month, day).map(Self::Certain)
            }
            [first, second, year] => {
                let (day_first, month_first) = (date(year, second, first), date(year, first, second));
                day_first.or(month_first)?;
                Some(Self::YearLast { day_first, month_first, short_year: year.len() == 2 })
            }
            _ => None,
        }
    }

    /// `24/01/31` shows nothing: its year may come first.
    pub fn shown_order(self) -> Option<DateOrder> {
        match self {
            Self::YearLast { month_first: None, short_year: false, .. } => Some(DateOrder::DayFirst),
            Self::YearLast { day_first: None, short_year: false, .. } => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }

    pub fn in_order(self, order: Option<DateOrder>, text: &str) -> Result<NaiveDate, Fault> {
        let (day_first, month_first, short_year) = match self {
            Self::Certain(date) => return Ok(date),
            Self::YearLast { day_first, month_first, short_year } => (day_first, month_first, short_year),
        };
        let other_order = |first, korean| {
            fault!(
                "is not a date with the {first} first, as in this file",
                "이 파일의 순서({korean})로는 날짜가 아닙니다"
            )
            .about(text)
        };
        match order.or(self.shown_order()) {
            Some(DateOrder::DayFirst) => day_first.ok_or_else(|| other_order("day", "일/월/년")),
            Some(DateOrder::MonthFirst) => month_first.ok_or_else(|| other_order("month", "월/일/년")),
            None => day_first.filter(|_| day_first == month_first && !short_year).ok_or_else(|| {
                let fault =
                    fault!("may have the day or the month first", "일과 월 중 어느 것이 먼저인지 알 수 없습니다");
                fault.about(text).settled_by(Setting::DateOrder)
            }),
        }
    }

    /// The earlier of the date and the one with its day and month swapped: the same in any order of writing.
    pub fn in_either_order(self) -> Option<NaiveDate> {
        let date = match self {
            Self::Certain(date) => date,
            Self::YearLast { day_first, month_first, .. } => day_first.or(month_first)?,
        };
        Some(NaiveDate::from_ymd_opt(date.year(), date.day(), date.month()).map_or(date, |swapped| swapped.min(date)))
    }
}

fn date(year: &str, month: &str, day: &str) -> Option<NaiveDate> {
    let year = match (year.len(), year.parse::<i32>().ok()?) {
        (4, year) => year,
        // As POSIX has it.
        (2, year @ 69..) => 1900 + year,
        (2, year) => 2000 + year,
        _ => return None,
    };
    let day = ["st", "nd", "rd", "th"].into_iter().find_map(|suffix| day.strip_suffix(suffix)).unwrap_or(day);
    NaiveDate::from_ymd_opt(year, month.parse().ok().or_else(|| month_named(month))?, day.parse().ok()?)
}

fn month_named(word: &str) -> Option<u32> {
    let word = if word.eq_ignore_ascii_case("sept") { "sep" } else { word };
    word.parse().ok().map(|month: Month| month.number_from_month())
}
