//! One table, as different programs save it.

use std::io::{self, Cursor, Read, Write};

use fanfare_import::{Kind, Options, Setting, read_entries};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use crate::{entries, in_seoul, pairs, read};

const CLEAN: &str = "\
type,product,occurred_at,price,quantity,invoice
purchase,00123,2024-01-31 09:30:00,1234.5,2,5001
purchase,\"모자, 빨강\",2024-02-01 18:05:00,12.99,-1,5002
";

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_way_of_saving_gives_the_same_entries_and_ids() {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let files: Vec<Vec<u8>> = vec![
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        format!("```csv\n{CLEAN}```\n").into(),
        CLEAN.replace('\n', ",\n").into(),
        format!("{header}\n{}", rows.replace('\n', ",\n")).into(),
        format!("\u{feff}{CLEAN}").into(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        gzipped(CLEAN.as_bytes()),
        [gzipped(&CLEAN.as_bytes()[..60]), gzipped(&CLEAN.as_bytes()[60..])].concat(),
        format!("# exported, today\nSales by product\nProduct,all\n\n{header}\n  \n{rows},,,,,\n{header}\n").into(),
        format!("TYPE, Product ,Occurred At,Price,Quantity,Invoice\n{}", rows.replace(",\"", ", \"")).into(),
        "sep=;\ninvoice;type;product;occurredAt;price;quantity\n\
         5.001;Purchase;00123;31.01.2024 09:30;1.234,50;2\n5.002;refund;모자, 빨강;01.02.2024 18:05;12,99;1\n"
            .into(),
        "type\tproduct\toccurred_at\tprice\tquantity\tinvoice\n\
         purchase\t=\"00123\"\t1/31/2024 9:30 AM\t$1,234.50\t2.0\t5001.0\npurchase\t모자, 빨강\t2/1/2024 6:05 PM\t12.99\t(1)\t5002.0\n"
            .into(),
        "type product  occurred_at price quantity invoice\n\
         purchase 00123  1706661000 1234.5 2 5001\npurchase \"모자, 빨강\" 1706778300000 12.99 -1 5002\n"
            .into(),
        r#"{"type":"purchase","product":"00123","occurred_at":"2024-01-31T00:30:00Z","price":1234.5,"quantity":2,"invoice":5001}

           {"invoice":"5002","Type":"PAYMENT_REFUNDED","product":"모자, 빨강","occurred_at":1706778300,"price":"12.990","id":null}"#
            .into(),
    ];
    let clean = entries(Kind::Events, CLEAN, &in_seoul());
    let refund = json!({
        "id": clean[1]["id"], "type": "PAYMENT_REFUNDED", "product": "모자, 빨강",
        "occurred_at": "2024-02-01T09:05:00Z", "price": "12.99", "quantity": 1,
    });
    assert_eq!((&clean[0]["product"], &clean[1]), (&json!("00123"), &refund));
    for file in files {
        let read = read(Kind::Events, file.clone(), &in_seoul());
        assert_eq!(read.as_ref().map(|read| &read.entries), Ok(&clean), "{}\n{read:?}", String::from_utf8_lossy(&file));
        assert_eq!(read.unwrap().refused, []);
    }
}

#[test]
fn an_ambiguous_file_names_the_setting_that_settles_it() {
    let file = |time: &str, price: &str| format!("type;product;occurred_at;price\npurchase;p;{time};{price}\n");
    let setting = |file: Vec<u8>, options: &Options| read(Kind::Events, file, options).unwrap_err().setting;
    assert_eq!(setting(file("2024-01-02 10:00", "5").into(), &Options::default()), Some(Setting::TimeZone));
    assert_eq!(setting(file("01/02/2024", "5").into(), &in_seoul()), Some(Setting::DateOrder));
    assert_eq!(setting(file("2024-01-02", "1.234").into(), &in_seoul()), Some(Setting::DecimalMark));
    assert_eq!(
        setting(CLEAN.encode_utf16().flat_map(u16::to_le_bytes).collect(), &in_seoul()),
        Some(Setting::Encoding)
    );

    let legacy = encoding_rs::EUC_KR.encode(CLEAN).0.into_owned();
    let message = read(Kind::Events, legacy.clone(), &in_seoul()).unwrap_err().to_string();
    assert!(message.starts_with("row 3 is not UTF-8") && message.contains("--encoding"), "{message}");
    let options = Options { encoding: "CP949".parse().ok(), ..in_seoul() };
    assert_eq!(entries(Kind::Events, legacy, &options), entries(Kind::Events, CLEAN, &in_seoul()));
}

#[test]
fn a_file_that_contradicts_itself_settles_nothing() {
    let file = "date,product,views\n13/01/2024,a,1\n01/14/2024,b,1\n01/02/2024,c,1\n";
    let read = read(Kind::Metrics, file, &Options::default()).unwrap();
    assert_eq!(read.entries.len(), 2);
    assert!(matches!(&read.refused[..], [(4, cause)] if cause.contains("--date-order")), "{read:?}");
}

#[test]
fn comments_above_the_table_are_skipped_and_order_numbers_are_not() {
    let options = Options { columns: pairs(&[("follower", "1"), ("followee", "2")]), ..Options::default() };
    let expected =
        [json!({"follower": "#1001", "followee": "7"}), json!({"follower": "#1002", "followee": "follower"})];
    for separator in ["\t", " ", "   ", ","] {
        let file =
            "# A graph, with 2 edges\r\n% sym\r\n# From|To\r\n#1001|7\r\n#1002|follower\r\n".replace('|', separator);
        assert_eq!(entries(Kind::Follows, file, &options), expected, "{separator:?}");
    }
    assert_eq!(entries(Kind::Follows, "Who follows whom\n# From\tTo\n1\t2\n3\t4\n", &options).len(), 2);
    assert_eq!(entries(Kind::Follows, "Follower,Followee\n#1001,7\n#1002,follower\n", &options), expected);
    assert_eq!(entries(Kind::Follows, "source,target\n1,2\n3,4\n", &options).len(), 2);
    assert_eq!(entries(Kind::Follows, "ann,bo\ncy,2\n3,4\n", &options).len(), 3);
}

#[test]
fn refused_rows_are_named_by_the_line_they_start_on() {
    let file = "Title\n\nid,name\na,\"two\nlines\"\n\n,nameless\nb,one,too many\nc,\"open\nd,\"closed, by chance\"\ne,fine\nf,\"open\ng,lost";
    for line_end in ["\n", "\r\n", "\r"] {
        let read = read(Kind::Products, file.replace('\n', line_end), &Options::default()).unwrap();
        assert_eq!(read.entries, [json!({"id": "a", "name": "two\nlines"}), json!({"id": "e", "name": "fine"})]);
        assert_eq!(read.refused.iter().map(|(row, _)| *row).collect::<Vec<_>>(), [7, 8, 9, 12]);
        assert!(read.refused[3].1.contains("quote is not closed") && read.refused[3].1.contains("row 13"), "{read:?}");
    }
}

#[test]
fn no_quote_is_dropped_silently() {
    let file = "id\tname\n1\t\"Big\" box\n2\t12\" pizza\n\"3\" \t\"\"\"Big\"\" box\"\n\"4\"\t\"a \"\n";
    let read = read(Kind::Products, file, &Options::default()).unwrap();
    assert_eq!(read.entries.iter().map(|it| &it["name"]).collect::<Vec<_>>(), ["12\" pizza", "\"Big\" box", "a"]);
    assert!(matches!(&read.refused[..], [(2, cause)] if cause.contains("quote")), "{read:?}");
}

#[test]
fn a_row_of_sums_and_a_row_that_is_cut_off_are_refused() {
    let options = Options { fixed: pairs(&[("date", "2024-01-31")]), ..Options::default() };
    let read = read(Kind::Metrics, "product,views,likes\na,1\nb,2,3\nTotal,3,3\nc,12", &options).unwrap();
    assert_eq!(read.entries.len(), 2);
    assert!(matches!(&read.refused[..], [(4, sums), (5, cut)] if sums.contains("sums") && cut.contains("cut off")));
}

#[test]
fn what_cannot_be_read_says_why() {
    let message = |file: &[u8]| read(Kind::Products, file, &Options::default()).unwrap_err().to_string();
    assert_eq!(message(b"\n\n"), "the file has no rows");
    assert!(
        message(b"sku,name\n1,a\n").starts_with("the file has no column id; its table starts with \"sku\", \"name\"")
    );
    assert!(message(b"id,name,name\n1,a,b\n").starts_with("columns 2 and 3 could both be name"));
    assert!(message(b"[{\"id\": 1}]").contains("JSON Lines"));
    assert!(message(b"\xd0\xcf\x11\xe0").contains(".xls"));
    assert!(message(b"PK\x03\x04 and no more").contains("not an xlsx workbook"));
    assert!(message(&gzipped(b"id,name\n1,a\n2,b\n")[..20]).starts_with("the file cannot be read"));
    let options = Options { fixed: pairs(&[("colour", "red")]), ..Options::default() };
    assert!(
        read(Kind::Products, "id,name\n", &options).unwrap_err().detail.contains("not one of the fields: id, name")
    );
}

#[test]
fn an_endless_input_is_streamed_and_an_endless_row_is_refused() {
    struct Endless(&'static [u8]);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.take(u64::MAX).read(buffer)
        }
    }
    let open = |start, rest| read_entries(Kind::Users, Cursor::new(start).chain(Endless(rest)), &Options::default());
    assert_eq!(open("id,name\n", b"a,b\n").unwrap().nth(5_000).unwrap().unwrap().number, 5_002);
    assert_eq!(open("id,name\n", b"no line end").err().unwrap().detail, "row 2 is longer than 1 MB");
    assert!(open("id,name\na,\"", b"one more line\n").err().unwrap().detail.starts_with("row 2 opens a quote"));
}

#[test]
fn a_gzip_file_that_unpacks_too_far_is_refused() {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(format!("#{}\n", " ".repeat(1_000_000)).as_bytes()).unwrap();
    let file = [gzipped(b"{\"id\": 1}\n"), encoder.finish().unwrap().repeat(1_000)].concat();
    let fault = read(Kind::Users, file, &Options::default()).unwrap_err();
    assert!(fault.detail.starts_with("the file unpacks to more than 200 times its size"), "{fault}");
}
