use std::path::PathBuf;

use chrono_tz::Tz;
use fanfare_import::{DateOrder, DecimalMark, Encoding, Field, Kind, Options, ROWS_IN_BATCH, RepeatedHour, Separator};
use fanfare_types::limits::MAX_BATCH_ENTRIES;

use crate::client::ServerArguments;

#[derive(clap::Args)]
#[command(after_help = fields_of_each_kind())]
pub struct Arguments {
    /// events, metrics, products, users, follows, posts or mail
    pub(super) kind: Kind,
    /// CSV, TSV or space-separated columns, xlsx or JSON Lines, gzipped or not; - for standard input
    pub(super) file: PathBuf,
    /// Read a field from another header, or from a column's number (from 1) in a file without one
    #[arg(long = "column", value_name = "FIELD=HEADER", value_parser = field_and_text)]
    columns: Vec<(String, String)>,
    /// Give a field one value in all rows
    #[arg(long = "set", value_name = "FIELD=VALUE", value_parser = field_and_text)]
    fixed: Vec<(String, String)>,
    /// The zone of times that carry no offset, such as Asia/Seoul
    #[arg(long, value_name = "ZONE", value_parser = time_zone)]
    time_zone: Option<Tz>,
    /// Whether 01/02/2024 has the day or the month first
    #[arg(long, value_name = "dmy|mdy")]
    date_order: Option<DateOrder>,
    /// Which moment a time means in the hour that comes twice, when clocks go back
    #[arg(long, value_name = "first|second")]
    repeated_hour: Option<RepeatedHour>,
    /// Whether 1.234 or 1,234 is the one with decimals
    #[arg(long, value_name = "point|comma")]
    decimal_mark: Option<DecimalMark>,
    /// The encoding of a file that is not UTF-8 and has no byte-order mark, such as cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// What stands between columns, if the file's first lines mislead
    #[arg(long, value_name = "comma|semicolon|tab|bar|space")]
    separator: Option<Separator>,
    /// The sheet to read, in a workbook with several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Keep ids that look like formatted numbers, such as 16325.0 and 22,086
    #[arg(long)]
    ids_as_written: bool,
    /// Print the entries as JSON Lines, and send nothing
    #[arg(long)]
    pub(super) dry_run: bool,
    /// Rows in one request; fewer suit a proxy that limits their size
    #[arg(long, value_name = "ROWS", default_value_t = ROWS_IN_BATCH)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_BATCH_ENTRIES as i64))]
    pub(super) batch_size: u16,
    #[command(flatten)]
    pub(super) server: ServerArguments,
}

impl Arguments {
    pub(super) fn options(&self) -> Options {
        Options {
            columns: self.columns.clone(),
            fixed: self.fixed.clone(),
            time_zone: self.time_zone,
            date_order: self.date_order,
            repeated_hour: self.repeated_hour,
            decimal_mark: self.decimal_mark,
            encoding: self.encoding,
            separator: self.separator,
            sheet: self.sheet.clone(),
            ids_as_written: self.ids_as_written,
        }
    }
}

fn field_and_text(argument: &str) -> Result<(String, String), &'static str> {
    let (field, text) = argument.split_once('=').ok_or("write the field's name, = and then its header or value")?;
    Ok((field.to_owned(), text.to_owned()))
}

fn time_zone(name: &str) -> Result<Tz, &'static str> {
    name.parse().map_err(|_| "name a zone of the IANA database, such as UTC, Asia/Seoul or America/New_York")
}

fn fields_of_each_kind() -> String {
    let lines = Kind::ALL.iter().map(|kind| {
        let fields = Field::all_of(*kind).into_iter();
        let names: Vec<_> =
            fields.map(|field| format!("{}{}", field.name, if field.required { "" } else { "?" })).collect();
        format!("  {:<10}{}\n", kind.word(), names.join(", "))
    });
    format!("Fields (? may be left out):\n{}", lines.collect::<String>())
}
