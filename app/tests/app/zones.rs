use chrono::{DateTime, TimeDelta, Utc};
use chrono_tz::Tz;
use fanfare_app::zone::Zone;

fn at(time: &str) -> DateTime<Utc> {
    time.parse().unwrap()
}

#[test]
fn a_zone_agrees_with_the_database() {
    // Lord Howe shifts by half an hour, Apia skipped a day, and Recife kept summer time for one week of 2000.
    for name in ["Asia/Seoul", "America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "America/Recife", "UTC"] {
        let exact: Tz = name.parse().unwrap();
        let zone = Zone::from(exact);
        for step in 0..15_000 {
            let time = at("2000-01-01T00:00:00Z") + TimeDelta::hours(17 * step);
            assert_eq!(zone.local(time).naive_local(), time.with_timezone(&exact).naive_local(), "{name} at {time}");
        }
    }
}

#[test]
fn the_label_changes_on_the_second() {
    let zone = Zone::from(Tz::America__New_York);
    assert_eq!(zone.label(at("2026-03-08T06:59:59Z")), "EST");
    assert_eq!(zone.label(at("2026-03-08T07:00:00Z")), "EDT");
    assert_eq!(Zone::from(Tz::Europe__Istanbul).label(at("2026-03-08T07:00:00Z")), "UTC+03");
}
