use std::io::Cursor;

use fanfare_import::{Fault, Options, Setting, export, read_ids};

use crate::pairs;

fn ids(file: impl Into<Vec<u8>>, options: &Options) -> Result<Vec<String>, Fault> {
    read_ids(Cursor::new(file.into()), options)?.map(|row| row?.value).collect()
}

#[test]
fn a_list_needs_no_header_and_may_have_one() {
    for file in [
        "007\nKim Ha\nuser\n",
        "# winners\r\n007\r\n\r\nKim Ha\r\nuser",
        "Spring winners\nUser ID\n007\nKim Ha\nuser\n",
        "level;user_id\n1;007\n2;Kim Ha\n3;user\n",
        "{\"id\": \"007\"}\n{\"id\": \"Kim Ha\"}\n{\"id\": \"user\"}",
    ] {
        assert_eq!(ids(file, &Options::default()).unwrap(), ["007", "Kim Ha", "user"], "{file}");
    }
}

#[test]
fn among_several_columns_one_must_be_named() {
    for file in ["a,1\nb,2\n", "id,user_id\na,1\nb,2\n"] {
        assert_eq!(ids(file, &Options::default()).unwrap_err().setting, Some(Setting::Column), "{file}");
    }
    let options = |column| Options { columns: pairs(&[("id", column)]), ..Options::default() };
    assert_eq!(ids("a,1\nb,2\n", &options("2")).unwrap(), ["1", "2"]);
    assert_eq!(ids("id,user_id\na,1\nb,2\n", &options("user_id")).unwrap(), ["1", "2"]);
}

#[test]
fn an_exported_list_reads_back_the_same() {
    let written = ["00123", "=1+1", "-5", "'=x", "1.0", "9912140000000001", "a,\"b\"", "김하늘", "#1"];
    let file = export::to_bytes(&["user"], written.map(|id| [id.into()])).unwrap();
    assert_eq!(ids(file, &Options::default()).unwrap(), written);
}
