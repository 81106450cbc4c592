use chrono::{TimeZone, Utc};
use fanfare_import::export::{self, Cell, CsvWriter};

fn written(cell: impl Into<Cell>) -> String {
    let mut writer = CsvWriter::continuing(Vec::new());
    writer.row([cell.into(), Cell::default()]).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap().strip_suffix(",\r\n").unwrap().to_owned()
}

#[test]
fn a_file_is_marked_as_utf8_and_quoted_as_excel_expects() {
    let file = export::to_bytes(&["이름", "note"], [["김하늘".into(), "a, \"b\"\nc".into()]]).unwrap();
    assert_eq!(String::from_utf8(file).unwrap(), "\u{feff}이름,note\r\n김하늘,\"a, \"\"b\"\"\nc\"\r\n");
}

#[test]
fn text_that_would_run_or_be_reshaped_is_guarded_reversibly() {
    let running = ["=1+1", "+82", "-x", "@SUM(A1)", "\t=1", "  =1", "＝1", "'=1"];
    let reshaped = ["00123", "9912140000000001", "12E3", "3-4", "SEPT2", "1-Mar", "5%", "(5)", "2024-01-31 09:30:15"];
    for text in running.into_iter().chain(reshaped) {
        assert_eq!(written(text), format!("'{text}"));
        assert_eq!(export::without_guard(&written(text)), Some(text));
    }
}

#[test]
fn other_text_is_untouched() {
    for text in ["0", "22086", "85123A", "84997E", "May", "Hat 2", "a=b", "'tis", "한글"] {
        assert_eq!(written(text), text);
        assert_eq!(export::without_guard(text), None);
    }
}

#[test]
fn numbers_and_times_stay_what_they_are() {
    assert_eq!(written(-3_i64), "-3");
    assert_eq!(written(-0.25), "-0.25");
    assert_eq!(written(Cell::decimal("-12.50")), "-12.50");
    assert_eq!(written(Cell::decimal("-1+1")), "'-1+1");
    assert_eq!(written(None::<u64>), "");
    assert_eq!(written(Utc.with_ymd_and_hms(2024, 1, 31, 9, 0, 0).unwrap()), "2024-01-31T09:00:00Z");
}
