//! What the person sees: how the file was understood, progress, each refused row, and the totals.
//!
//! Only the totals go to standard output. The bar shows only on a terminal.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use fanfare_import::{DateOrder, DecimalMark, Kind, Outcome, Outline};
use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

pub struct Report {
    kind: Kind,
    bar: ProgressBar,
    dry_run: bool,
    taken: u64,
    duplicates: u64,
    refused: u64,
}

impl Report {
    pub fn new(kind: Kind, file_bytes: Option<u64>) -> Self {
        let (bar, template) = match file_bytes {
            Some(bytes) => (ProgressBar::new(bytes), "{spinner} {bar:30} {percent}% read, {msg}"),
            None => (ProgressBar::no_length(), "{spinner} {bytes} read, {msg}"),
        };
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = bar.with_style(style).with_message("starting").with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(Duration::from_millis(120));
        Self { kind, bar, dry_run: false, taken: 0, duplicates: 0, refused: 0 }
    }

    /// Moves the bar as the input is read.
    pub fn follow<Input: Read>(&self, input: Input) -> impl Read + use<Input> {
        self.bar.wrap_read(input)
    }

    pub fn describe(&self, outline: &Outline) {
        if let Some(row) = outline.starts_at_row {
            self.say(&format!("The table starts at row {row}."));
        }
        let ignored: Vec<&str> = outline.ignored_columns().collect();
        if !ignored.is_empty() {
            self.say(&format!("Columns that are not imported: {}.", ignored.join(", ")));
        }
        match outline.date_order {
            Some(DateOrder::DayFirst) => self.say("Dates are read with the day first."),
            Some(DateOrder::MonthFirst) => self.say("Dates are read with the month first."),
            None => {}
        }
        if outline.decimal_mark == Some(DecimalMark::Comma) {
            self.say("Numbers are read with a decimal comma.");
        }
    }

    /// The entries take standard output, where a bar would garble them.
    pub fn begin_dry_run(&mut self) {
        self.dry_run = true;
        self.bar.finish_and_clear();
    }

    pub fn add(&mut self, outcome: Outcome) {
        self.taken += outcome.taken;
        self.duplicates += outcome.duplicates;
        self.refused += outcome.refused.len() as u64;
        for row in outcome.refused {
            self.say(&row.fault.in_row(row.number).to_string());
        }
        if !self.dry_run {
            self.bar.set_message(self.totals());
        }
    }

    pub fn finish(self, ending: Result<()>) -> Result<ExitCode> {
        self.bar.finish_and_clear();
        let sent_any = self.taken + self.duplicates > 0 && !self.dry_run;
        if self.dry_run {
            self.say(&format!(
                "{}: {} read, {} refused, none sent",
                self.kind.word(),
                HumanCount(self.taken),
                HumanCount(self.refused)
            ));
        } else if ending.is_ok() || sent_any {
            writeln!(io::stdout(), "{}: {}", self.kind.word(), self.totals())?;
        }
        if sent_any && (ending.is_err() || self.refused > 0) {
            self.say(
                "Not every row was taken. Mend the cause and import the file again: that adds only what is missing.",
            );
        }
        ending.map(|()| if self.refused == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn totals(&self) -> String {
        let [taken, duplicates, refused] = [self.taken, self.duplicates, self.refused].map(HumanCount);
        format!("{taken} taken, {duplicates} duplicates, {refused} refused")
    }

    /// A file's text must not steer the terminal, and a closed terminal must not stop the import.
    fn say(&self, line: &str) {
        let line = line.replace(char::is_control, " ");
        self.bar.suspend(|| writeln!(io::stderr(), "{line}")).ok();
    }
}
