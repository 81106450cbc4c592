//! Refused rows, handed back as a file and imported again.

use std::io::Cursor;

use fanfare_import::{Kind, Options, RefusedFile, read_entries};

use crate::{entries, in_seoul, pairs, read};

fn refused_rows(kind: Kind, file: &str, options: &Options) -> String {
    let reader = read_entries(kind, Cursor::new(file.to_owned()), options).unwrap();
    let refused_file = RefusedFile::of(reader.outline());
    let rows: Vec<_> = reader.map(Result::unwrap).collect();
    let refused =
        rows.iter().filter_map(|row| Some((row.number, &row.written[..], &*row.value.as_ref().err()?.detail)));
    String::from_utf8([refused_file.start().unwrap(), refused_file.rows(refused).unwrap()].concat()).unwrap()
}

#[test]
fn a_mended_row_gets_the_id_that_it_has_in_the_mended_original() {
    let numbered = [("type", "1"), ("product", "2"), ("occurred_at", "3"), ("price", "4")];
    let files = [
        (
            "Orders\ntype;product;occurred_at;price;송장\npurchase;hat;2024-01-31 09:30;5;7\npurchase;00123;2024-01-31 09:30:15;free;=1+1\n",
            &[][..],
        ),
        ("purchase hat 1706661000 5 7\npurchase 00123 1706661000 free -8\n", &numbered[..]),
        (
            "{\"type\":\"view\",\"product\":1,\"occurred_at\":1706661000}\n\
             {\"type\":\"purchase\",\"product\":\" a\",\"occurred_at\":1706661000,\"price\":\"free\",\"x\":[1]}",
            &[][..],
        ),
    ];
    for (file, columns) in files {
        let options = Options { columns: pairs(columns), ..in_seoul() };
        let once = refused_rows(Kind::Events, file, &options);
        let twice = refused_rows(Kind::Events, &once, &options);
        let original = entries(Kind::Events, file.replace("free", "7"), &options);
        for refused in [once, twice] {
            assert_eq!(refused.matches("is not a number").count(), 1, "{refused}");
            assert_eq!(entries(Kind::Events, refused.replace("free", "7"), &options), original[1..], "{refused}");
        }
    }
}

#[test]
fn the_file_is_safe_in_a_spreadsheet() {
    let file = "id,name,=cmd\nok,Fine,\n00123,,@x\n";
    let expected = "\u{feff}id,name,'=cmd,fanfare_row,fanfare_cause\r\n'00123,,'@x,3,name is empty\r\n";
    assert_eq!(refused_rows(Kind::Products, file, &Options::default()), expected);
}

#[test]
fn a_row_that_was_not_mended_is_refused_again() {
    let options = Options { fixed: pairs(&[("date", "2024-01-31")]), ..Options::default() };
    let file = "product,sales\nok,1\n16325.0,1\n9.91214E+15,1\nvague,1.234\n2024-03-04 00:00:00,1\nwide,1,2\nTotal,7\nlast,x\n";
    let refused = refused_rows(Kind::Metrics, file, &options) + "mended,1,,\r\n";
    let again = read(Kind::Metrics, refused.clone(), &options).unwrap();
    assert_eq!((again.entries.len(), again.refused.len()), (1, 7), "{refused}\n{again:?}");
}
