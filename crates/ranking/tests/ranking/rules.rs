//! The pure rules.

use chrono::{DateTime, NaiveDate, TimeDelta};
use chrono_tz::{TZ_VARIANTS, Tz};
use fanfare_ranking::rules::{
    calendar::Window,
    pins::{Pins, Place},
    score,
    span::{Grain, Slot, Span, quarter_of, utc_midnight},
};
use fanfare_types::ranking::{Amount, Period};
use proptest::{prelude::*, test_runner::RngSeed};

const YEAR_2000: i32 = 1_051_872;
const YEAR_2035: i32 = 2_279_136;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 1000, ..Default::default() })]

    #[test]
    fn periods_tile_time(zone in 0..TZ_VARIANTS.len(), quarter in YEAR_2000..YEAR_2035) {
        for period in Period::ALL {
            let window = Window::holding(TZ_VARIANTS[zone], period, quarter);
            prop_assert!(window.span.times.contains(&quarter));
            prop_assert_eq!(window.previous().span.times.end, window.span.times.start);
        }
    }

    #[test]
    fn a_cover_holds_each_slot_of_its_span_once(start in YEAR_2000..YEAR_2035, length in 0..40_000, offset in -200..40_200) {
        let days = |quarter| Grain::Day.floor(quarter);
        let span = Span { times: start..start + length, dates: days(start)..days(start + length) };
        for slot in [Slot::Time(start + offset), Slot::Date(days(start + offset))] {
            for coarsest in [Grain::Quarter, Grain::Day, Grain::Month] {
                let holding = span.cover(coarsest).into_iter().filter(|(grain, starts)| {
                    slot.grains().contains(grain) && starts.contains(&grain.floor(slot.quarter()))
                });
                prop_assert_eq!(holding.count(), usize::from(span.holds(slot)));
            }
        }
    }

    #[test]
    fn rounding_agrees_with_printing(millionths in 0..100_000_000_u32, tenths in 1..=5_u32) {
        let number = f64::from(millionths) / 1e6 * (f64::from(tenths) / 10.0);
        prop_assert_eq!(score::round(number), format!("{number:.6}").parse::<f64>().unwrap());
    }

    #[test]
    fn an_amount_survives_being_written(millionths in -i128::MAX..i128::MAX, shift in 0..127) {
        let amount = Amount::from_millionths(millionths >> shift);
        prop_assert_eq!(amount.to_string().parse(), Ok(amount));
    }

    #[test]
    fn pins_are_spliced_in_without_gaps(positions in prop::collection::btree_set(1..30_u32, 0..8), scored in 0..20_usize) {
        let wanted: Vec<_> = positions.iter().rev().map(|position| (*position, position + 100)).collect();
        let mut list: Vec<_> = (0..scored).map(|index| Place::Scored { index }).collect();
        for position in positions {
            list.insert(list.len().min(position as usize - 1), Place::Pinned { product: position + 100 });
        }
        let pins = Pins::place(&wanted, scored);
        prop_assert_eq!(pins.total() as usize, list.len());
        for (place, rank) in list.into_iter().zip(1..) {
            prop_assert_eq!(pins.at(rank), place);
            match place {
                Place::Pinned { product } => prop_assert_eq!(pins.rank_of_pinned(product), Some(rank)),
                Place::Scored { index } => prop_assert_eq!(pins.rank_of_scored(index), rank),
            }
        }
    }
}

#[test]
fn days_are_as_long_as_their_clocks_make_them() {
    let days = [
        (Tz::America__New_York, "2026-11-01", 25.0),
        (Tz::America__New_York, "2026-03-08", 23.0),
        (Tz::America__Santiago, "2026-09-06", 23.0),
        (Tz::America__Havana, "2026-11-01", 25.0),
        (Tz::Australia__Lord_Howe, "2026-10-04", 23.5),
        (Tz::Pacific__Apia, "2011-12-30", 0.0),
    ];
    for (zone, date, hours) in days {
        let day = Window::day(zone, date.parse().unwrap());
        assert_eq!((day.end() - day.start()).as_seconds_f64() / 3600.0, hours, "{zone} {date}");
    }
}

#[test]
fn every_quarter_hour_has_its_day_when_clocks_go_back_across_midnight() {
    let midnight = utc_midnight(NaiveDate::from_ymd_opt(2010, 11, 7).unwrap());
    for quarter in midnight - 96..midnight + 96 {
        assert!(Window::holding(Tz::America__St_Johns, Period::Daily, quarter).span.times.contains(&quarter));
    }
}

#[test]
fn a_year_is_summed_from_months() {
    let quarter = quarter_of(DateTime::UNIX_EPOCH + TimeDelta::days(20_600));
    let cover = Window::holding(Tz::Asia__Seoul, Period::Yearly, quarter).span.cover(Grain::Month);
    let length = |wanted| cover.iter().filter(|(grain, _)| *grain == wanted).map(|(_, it)| it.len()).sum::<usize>();
    assert_eq!((length(Grain::Quarter), length(Grain::Day) / 96), (96, 30));
}

#[test]
fn amounts_are_read_exactly() {
    let spellings =
        [("0.1", "0.1"), ("1.5E3", "1500"), ("1e-7", "0"), ("0.0000005", "0.000001"), ("-.50", "-0.5"), ("0e999", "0")];
    for (written, meant) in spellings {
        assert_eq!(written.parse::<Amount>().unwrap().to_string(), meant);
    }
    for written in ["", ".", "-", "NaN", "inf", "1,5", " 1", "1e", "0x10", "１"] {
        assert!(written.parse::<Amount>().is_err(), "{written}");
    }
    let greatest: Amount = "1e999".parse().unwrap();
    assert_eq!((greatest + greatest, greatest.times(greatest)), (greatest, greatest));
}
