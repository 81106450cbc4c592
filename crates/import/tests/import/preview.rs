use std::io::Cursor;

use fanfare_import::{DateOrder, Kind, Options, Setting, count_rows};
use fanfare_types::imports::Preview;

use crate::{in_seoul, pairs};

fn preview(kind: Kind, file: impl Into<Vec<u8>>, options: &Options) -> Preview {
    let file = file.into();
    fanfare_import::preview(kind, || Cursor::new(file.clone()), options)
}

fn columns(preview: &Preview) -> Vec<(&str, bool)> {
    preview.columns.iter().map(|column| (&*column.text, column.is_name)).collect()
}

#[test]
fn it_shows_rows_as_they_are_understood_and_a_problem_for_each_setting() {
    let file = format!(
        "Sales\nDate;Product;Views;Note\n31.01.2024;00123;7;x\n{}31.01.2024;16325.0;1;\n",
        "31.01.2024;p;many;\n".repeat(12)
    );
    let preview = preview(Kind::Metrics, file, &Options::default());
    assert_eq!((preview.readable, preview.refused, preview.can_start()), (1, 13, true));
    assert_eq!((preview.starts_at_row, preview.date_order), (Some(2), Some(DateOrder::DayFirst)));
    assert_eq!(preview.rows[0].values.values().collect::<Vec<_>>(), ["2024-01-31", "00123", "7"]);
    assert_eq!(
        preview.fields.iter().map(|field| field.column).collect::<Vec<_>>(),
        [Some(1), Some(2), Some(3), None, None]
    );
    let (first, last) = (&preview.problems[0], preview.problems.last().unwrap());
    assert_eq!((first.row, &*first.cause.korean), (4, "views: \"many\": 숫자가 아닙니다"));
    assert_eq!((preview.problems.len(), last.row, last.cause.setting), (11, 16, Some(Setting::IdsAsWritten)));
}

#[test]
fn a_file_whose_columns_are_unknown_still_offers_them() {
    let headed = preview(Kind::Products, "SKU,상품명,상품명,2024\n1,모자,,\n", &Options::default());
    assert_eq!(columns(&headed), [("SKU", true), ("상품명", false), ("상품명", false), ("2024", false)]);
    assert_eq!((headed.can_start(), headed.fault.unwrap().setting), (false, Some(Setting::Column)));

    assert!(preview(Kind::Users, "id,name\n", &Options::default()).fault.unwrap().english.contains("no rows"));

    let edges = preview(Kind::Follows, "# from to\n1 2\n3 4\n", &Options::default());
    assert_eq!((columns(&edges), edges.has_header), (vec![("1", false), ("2", false)], false));
    let options = Options { columns: pairs(&[("follower", "1"), ("followee", "2")]), ..Options::default() };
    assert_eq!(preview(Kind::Follows, "# from to\n1 2\n3 4\n", &options).readable, 2);
}

#[test]
fn counting_finds_a_fault_that_lies_past_the_preview() {
    let file = [format!("id,name\n\n{}", "a,b\n".repeat(1_500)).as_bytes(), b"c,\xb1\xe8\n"].concat();
    assert!(preview(Kind::Users, file.clone(), &in_seoul()).can_start());
    let fault = count_rows(Kind::Users, Cursor::new(file.clone()), &in_seoul()).unwrap_err();
    assert_eq!((&*fault.korean, fault.setting), ("1503행이 UTF-8 텍스트가 아닙니다", Some(Setting::Encoding)));
    let options = Options { encoding: "cp949".parse().ok(), ..in_seoul() };
    assert_eq!(count_rows(Kind::Users, Cursor::new(file), &options).unwrap().0, 1_501);
}
