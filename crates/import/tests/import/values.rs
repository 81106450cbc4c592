use chrono_tz::Europe::London;
use fanfare_import::values::{Cell, TimeSettings, read_id, read_number, read_time};
use fanfare_import::{DateOrder, DecimalMark, RepeatedHour, Setting};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const IN_LONDON: TimeSettings = TimeSettings { zone: Some(London), date_order: None, repeated_hour: None };

fn time(text: &str, settings: TimeSettings) -> Result<String, Option<Setting>> {
    read_time(&Cell::typed(text), settings).map(|time| format!("{time:?}")).map_err(|fault| fault.setting)
}

fn number(text: &str, mark: Option<DecimalMark>) -> Result<String, Option<Setting>> {
    read_number(&Cell::typed(text), mark).map(|number| number.to_string()).map_err(|fault| fault.setting)
}

#[test]
fn times_are_read_in_their_usual_spellings() {
    let spellings = "2024-07-31T14:05:00Z|2024-07-31 15:05|2024/7/31 15:05:00.000|２０２４／７／３１ １５：０５|2024-07-31 23:05:00+09|\
        2024-07-31T23:05+0900|2024-07-31 14:05:00 UTC|2024-07-31 09:05 GMT-5|31/07/2024 15:05|7/31/2024, 3:05 PM|\
        31.07.2024 15:05|31-Jul-24 15:05|July 31st, 2024 at 3:05pm|Wed, 31 Jul 2024 14:05:00 GMT|\
        Wed Jul 31 14:05:00 +0000 2024|2024. 7. 31. 오후 3:05:00|2024년 7월 31일 15:05|20240731150500|20240731T140500Z|\
        1722434700|1722434700.0|1722434700000|1722434700000000|1722434700000000000";
    for text in spellings.split('|') {
        assert_eq!(time(text, IN_LONDON).as_deref(), Ok("2024-07-31T14:05:00Z"), "{text}");
    }
    assert_eq!(time("20240731", IN_LONDON).as_deref(), Ok("2024-07-30T23:00:00Z"));
    assert_eq!(time("1722434700123", TimeSettings::default()).as_deref(), Ok("2024-07-31T14:05:00.123Z"));
}

#[test]
fn a_doubtful_time_is_refused() {
    let doubtful = "2024-02-30|45504.6|0|1.72243E+09|2024-07-31 15:05 CST|2024-07-31 25:00|15:05|2024/7/31 下午 3:05|2024-03-31 01:30";
    for text in doubtful.split('|') {
        assert_eq!(time(text, IN_LONDON), Err(None), "{text}");
    }
    assert_eq!(time("24/01/31", IN_LONDON), Err(Some(Setting::DateOrder)));
    assert_eq!(time("2024-10-27 01:30", IN_LONDON), Err(Some(Setting::RepeatedHour)));
}

#[test]
fn settings_settle_times() {
    let in_order = |order| TimeSettings { date_order: Some(order), ..IN_LONDON };
    assert_eq!(time("1/2/24", in_order(DateOrder::DayFirst)).as_deref(), Ok("2024-02-01T00:00:00Z"));
    assert_eq!(time("1/2/24", in_order(DateOrder::MonthFirst)).as_deref(), Ok("2024-01-02T00:00:00Z"));
    assert_eq!(time("13/2/2024", in_order(DateOrder::MonthFirst)), Err(None));
    let repeated = |hour| time("2024-10-27 01:30", TimeSettings { repeated_hour: Some(hour), ..IN_LONDON });
    assert_eq!(repeated(RepeatedHour::First).as_deref(), Ok("2024-10-27T00:30:00Z"));
    assert_eq!(repeated(RepeatedHour::Second).as_deref(), Ok("2024-10-27T01:30:00Z"));
}

#[test]
fn numbers_are_read_where_they_have_one_meaning() {
    for text in [
        "1234.5",
        "1234,5",
        "1,234.50",
        "1.234,5",
        "1\u{a0}234,5",
        "1'234.5",
        "€ 1234.5",
        "１，２３４．５",
        "1.2345E+3",
    ] {
        assert_eq!(number(text, None).as_deref(), Ok("1234.5"), "{text}");
    }
    for (text, value) in [("0.125", "0.125"), (".5", "0.5"), ("1,234,567원", "1234567"), ("-$5", "-5"), ("(5)", "-5")]
    {
        assert_eq!(number(text, None).as_deref(), Ok(value), "{text}");
    }
    for text in ["NaN", "inf", "n/a", "12 kg", "1,23,4", "1.2.3", "-", "$", "--1", "1e99", "e5", "."] {
        assert_eq!(number(text, None), Err(None), "{text}");
    }
    assert_eq!(number("1,234", None), Err(Some(Setting::DecimalMark)));
    assert_eq!(number("1,234", Some(DecimalMark::Point)).as_deref(), Ok("1234"));
    assert_eq!(number("1,234", Some(DecimalMark::Comma)).as_deref(), Ok("1.234"));
    assert_eq!(number("12,5", Some(DecimalMark::Point)), Err(None));
}

#[test]
fn ids_stay_text_unless_a_spreadsheet_has_damaged_them() {
    let id = |text, as_written| read_id(&Cell::typed(text), as_written);
    for text in ["00123", "12E3", "99121400000000000001", "#1001", "1.5", "a b"] {
        assert_eq!(id(text, false).as_deref(), Ok(text));
    }
    for text in ["9.91214E+15", "9,91214E+15", "1E+15"] {
        assert!(id(text, true).unwrap_err().detail.contains("damaged by a spreadsheet"));
    }
    for text in ["16325.0", "22,086"] {
        assert_eq!(id(text, false).unwrap_err().setting, Some(Setting::IdsAsWritten));
        assert_eq!(id(text, true).as_deref(), Ok(text));
    }
}

proptest! {
    #![proptest_config(Config { cases: 3_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_is_read_or_refused_without_a_panic(text in "([0-9]{1,30}|[-+.,:/ TZeE()오]|PM|Jan|2024-01-31){0,7}") {
        let cell = Cell::typed(&text);
        let faults = [read_time(&cell, IN_LONDON).err(), read_number(&cell, None).err(), read_id(&cell, false).err()];
        prop_assert!(faults.into_iter().flatten().all(|fault| fault.detail.starts_with('"')));
    }

    #[test]
    fn a_grouped_amount_keeps_its_value_under_either_mark(whole in 0_u64..1_000_000_000_000, cents in 1_u8..10) {
        let digits = whole.to_string();
        let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
        for (group, mark) in [(",", '.'), (".", ','), (" ", ',')] {
            let text = format!("{}{mark}0{cents}", groups.join(group));
            prop_assert_eq!(number(&text, None), Ok(format!("{whole}.0{cents}")));
        }
    }
}
