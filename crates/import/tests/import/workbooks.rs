use std::io::{Cursor, Write};

use fanfare_import::{Kind, Options, Setting};
use serde_json::json;
use zip::{ZipWriter, write::SimpleFileOptions};

use crate::{entries, in_seoul, read};

const OFFICE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STYLES: &str = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="22"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;

/// Sheets of rows of cells between bars. A cell is text, or `=`, a style's digit, a space and a number.
fn workbook(sheets: &[(&str, &[&str])]) -> Vec<u8> {
    with_strings(sheets, &[])
}

/// A cell such as `&2` points into `strings`, each of which is XML.
fn with_strings(sheets: &[(&str, &[&str])], strings: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |path: &str, xml: &str| {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: &str, kind, to: &str| format!(r#"<Relationship Id="{id}" Type="{OFFICE}/{kind}" Target="{to}"/>"#);
    let (mut listed, mut links) = (String::new(), link("styles", "styles", "styles.xml"));
    for (name, rows) in sheets {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link(name, "worksheet", &format!("worksheets/{name}.xml"));
        let cell = |cell: &str| match cell.strip_prefix('=').and_then(|number| number.split_once(' ')) {
            Some((style, number)) => format!(r#"<c s="{style}"><v>{number}</v></c>"#),
            None if cell.starts_with('&') => format!(r#"<c t="s"><f>A1</f><v>{}</v></c>"#, &cell[1..]),
            None => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
        };
        let rows = rows.iter().map(|row| ["<row>", &row.split('|').map(cell).collect::<String>(), "</row>"].concat());
        let xml = format!("<worksheet><sheetData>{}</sheetData></worksheet>", rows.collect::<String>());
        add(&format!("xl/worksheets/{name}.xml"), &xml);
    }
    add(
        "_rels/.rels",
        &format!("<Relationships>{}</Relationships>", link("book", "officeDocument", "xl/workbook.xml")),
    );
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>"#));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/styles.xml", STYLES);
    let strings: String = strings.iter().map(|xml| format!("<si>{xml}</si>")).collect();
    add("xl/sharedStrings.xml", &format!("<sst>{strings}</sst>"));
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_sheet_gives_the_entries_and_ids_of_its_csv() {
    let rows = [
        "Orders of January",
        "",
        "Type|Product|Occurred at|Price|Shipped",
        "purchase|=2 123|=1 45322.395833333336|=0 1.2340000000000002|=1 45323",
        "purchase|=0 9912140000000000|=1 45322|=0 1",
        "purchase|=1 45322|=1 45322|=0 1",
    ];
    let read = read(Kind::Events, workbook(&[("Blank", &[]), ("Notes", &["Read me"]), ("Orders", &rows)]), &in_seoul())
        .unwrap();
    let csv = "type,product,occurred_at,price,shipped\npurchase,00123,2024-01-31 09:30,1.2340,2024-02-01\n";
    assert_eq!(read.entries, entries(Kind::Events, csv, &in_seoul()));
    let damaged = read.refused.iter().map(|(row, cause)| (*row, cause.contains("damaged by a spreadsheet")));
    assert_eq!(damaged.collect::<Vec<_>>(), [(5, true), (6, true)]);
}

#[test]
fn among_several_sheets_one_must_be_named() {
    let file = workbook(&[("Old", &["id", "a"]), ("New", &["id", "b"])]);
    let fault = read(Kind::Users, file.clone(), &Options::default()).unwrap_err();
    assert_eq!((fault.setting, fault.detail.ends_with(r#""Old", "New""#)), (Some(Setting::Sheet), true));
    let options = Options { sheet: Some("new".to_owned()), ..Options::default() };
    assert_eq!(entries(Kind::Users, file, &options)[0]["id"], "b");
}

#[test]
fn cells_take_their_text_from_the_table_of_strings() {
    let rich = "<r><rPr><b/></rPr><t>R&amp;D</t></r><r><t xml:space='preserve'> 모자</t></r><rPh><t>moja</t></rPh>";
    // These two take the table past what is kept in memory.
    let long = format!("<t>{}</t>", "x".repeat(600_000));
    let strings = ["<t>id</t>", "<t>name</t>", &long, &long, "<t>00123</t>", rich, "", "<t><![CDATA[<b>]]></t>"];
    let file = with_strings(&[("Users", &["&0|&1", "&4|&5", "&7|&6"])], &strings);
    let users = [json!({"id": "00123", "name": "R&D 모자"}), json!({"id": "<b>"})];
    assert_eq!(entries(Kind::Users, file, &Options::default()), users);
}

#[test]
fn a_workbook_that_unpacks_too_far_is_refused() {
    let refusal = |rows: &[&str], string: &str| {
        let file = with_strings(&[("Users", &[&["id"], rows].concat())], &[&format!("<t>{string}</t>")]);
        read(Kind::Users, file, &Options::default()).unwrap_err().detail
    };
    let megabyte = "x".repeat(1 << 20);
    assert!(refusal(&["&0"; 17], &megabyte).contains("200 times its size"));
    assert!(refusal(&["&0|&0|&0|&0|&0"], &megabyte).contains("larger than 4 MB"));
    assert!(refusal(&["a"], &megabyte.repeat(5)).contains("larger than 4 MB"));
    assert!(refusal(&["&1"], "a").contains("a string that is not there"));
    assert!(refusal(&["&0"], &"<r>".repeat(40)).contains("nested too deeply"));

    // The directory's last entry says that the strings unpack to 2 GB.
    let mut file = workbook(&[("Users", &["id", "a"])]);
    let entry = file.windows(4).rposition(|magic| magic == b"PK\x01\x02").unwrap();
    file[entry + 24..][..4].copy_from_slice(&(2_u32 << 30).to_le_bytes());
    assert!(read(Kind::Users, file, &Options::default()).unwrap_err().detail.contains("200 times its size"));
}
