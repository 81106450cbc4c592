//! The rules that need no database.

use chrono::{Datelike, TimeDelta, Timelike};
use fanfare_mail::{repeat::next_start, webhook::address};
use fanfare_types::mail::*;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use serde_json::json;

use crate::game::*;

#[test]
fn a_repeat_keeps_its_local_time_when_the_clocks_change() {
    let daily: Repeat = from(json!({"every": "day", "time_zone": "America/New_York", "until": "2030-11-04T00:00:00Z"}));
    let next = |first, after| next_start(&daily, time(first), time(after)).unwrap();
    // 02:30 does not exist on 10 March, and 01:30 happens twice on 3 November.
    let (half_past_two, half_past_one) = ("2030-03-08T07:30:00Z", "2030-03-08T06:30:00Z");
    assert_eq!(next(half_past_two, "2030-03-09T07:30:00Z"), Some(time("2030-03-10T07:30:00Z")));
    assert_eq!(next(half_past_two, "2030-03-10T07:30:00Z"), Some(time("2030-03-11T06:30:00Z")));
    assert_eq!(next(half_past_one, "2030-11-02T05:30:00Z"), Some(time("2030-11-03T05:30:00Z")));
    assert_eq!(next(half_past_one, "2030-11-03T05:30:00Z"), None);
}

#[test]
fn the_next_start_is_the_first_matching_local_time() {
    let mut random = StdRng::seed_from_u64(1);
    for zone in [chrono_tz::Asia::Seoul, chrono_tz::Europe::London, chrono_tz::Australia::Lord_Howe] {
        let weekly: Repeat = from(json!({"every": "week", "time_zone": zone.name()}));
        for _ in 0..300 {
            let first = time("2030-01-01T00:00:00Z") + TimeDelta::minutes(random.random_range(0..500_000));
            let after = first + TimeDelta::minutes(random.random_range(0..2_000_000));
            let next = next_start(&weekly, first, after).unwrap().unwrap();
            assert!(next > after && next - after <= TimeDelta::hours(7 * 24 + 1));
            let (first, next) = (first.with_timezone(&zone), next.with_timezone(&zone));
            assert_eq!(first.weekday(), next.weekday());
            assert!(first.time() == next.time() || (1..=2).contains(&first.hour()), "{first} and {next}");
        }
    }
}

#[test]
fn link_local_addresses_are_refused_in_any_spelling() {
    let code = |url| address::checked_url(url).err().map(|problem| problem.code);
    for url in [
        "http://169.254.0.9/",
        "http://2851995657/",
        "http://0xa9.0xfe.0.9/",
        "http://[fe80::9]/",
        "http://[::ffff:169.254.0.9]/",
    ] {
        assert_eq!(code(url).as_deref(), Some("link_local_address"), "{url}");
    }
    for url in ["file:///tmp/hook", "example.com/hook", ""] {
        assert_eq!(code(url).as_deref(), Some("invalid_url"), "{url}");
    }
    for url in ["https://game.example.com/hook", "http://10.0.0.5:8080/", "http://[::1]/"] {
        assert_eq!(code(url), None, "{url}");
    }
    let resolved = ["192.0.2.1".parse().unwrap(), "169.254.0.9".parse().unwrap()];
    assert!(address::check_all(resolved).is_err());
}

#[test]
fn totals_neither_overflow_nor_slip_under_a_cap() {
    let gem = json!({"id": "gem", "name": "Gem", "icon": "gem", "max_per_mail": MAX_QUANTITY, "revision": 1});
    let catalogue: Catalogue = from(json!({"items": [gem]}));
    let twice: Vec<Action> = from(json!([gems(i64::MAX)[0], gems(i64::MAX)[0]]));
    assert_eq!(catalogue.judge(&twice).unwrap_err().code, "reward_above_cap");
    let offset: Vec<Action> = from(json!([gems(5000)[0], gems(-4999)[0]]));
    assert_eq!(check_actions(&offset).unwrap_err().field.as_deref(), Some("actions[1].quantity"));
    assert_eq!(
        rewards_of(&from::<Vec<Action>>(gems(MAX_QUANTITY)))[0].times(1_000_000).quantity,
        "9007199254740991000000"
    );
}

#[test]
fn links_and_language_tags_are_checked() {
    for url in ["JavaScript:alert(1)", " javascript:alert(1)", "data:text/html,x", "example.com", ""] {
        assert!(check_actions(&[Action::Link { url: url.into() }]).is_err(), "{url}");
    }
    let text = json!({"title": "t", "content": "c"});
    for translations in
        [json!({"pt-BR": text, "pt_br": text}), json!({"": text}), json!({"ko": {"title": " ", "content": ""}})]
    {
        assert!(check_translations(&from(translations)).is_err());
    }
}
