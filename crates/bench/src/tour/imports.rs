//! `fanfare import`, of each kind, for a small file and a large one.

use std::fs;

use anyhow::{Result, ensure};
use chrono::{Days, Utc};
use fanfare_testing::{fanfare_command, scratch_directory};

use crate::bench::Bench;
use crate::report::{self, Figure};
use crate::sample::timed;

/// In a row, `#` is a new number, `@` that of a user or a product, and `~` yesterday.
const FILES: [(&str, &str, &str); 7] = [
    ("users", "id,name", "imported#,User #"),
    ("follows", "follower,followee", "follower#,u@"),
    ("posts", "author,body,created_at", "u@,A post of about the usual length,~T09:00:00Z"),
    ("mail", "id,user,title,content", "old#,u@,Welcome,Thank you for playing"),
    ("products", "id,name,brand", "p@,Product number @,Brand"),
    ("events", "type,product,occurred_at", "view,p@,~T09:00:00Z"),
    ("metrics", "date,product,views,sales", "~,measured#,5,12.99"),
];

pub async fn run(bench: &Bench) -> Result<()> {
    let (directory, yesterday) = (scratch_directory(), (Utc::now().date_naive() - Days::new(1)).to_string());
    let path = directory.path().join("rows.csv");
    for (kind, header, row) in FILES {
        for rows in [10, bench.sizes.products] {
            let line = |number: u64| row.replace('#', &bench.serial().to_string()).replace('@', &number.to_string());
            let lines: Vec<_> = (0..rows).map(line).collect();
            fs::write(&path, format!("{header}\n{}\n", lines.join("\n").replace('~', &yesterday)))?;
            let mut command = tokio::process::Command::from(fanfare_command(&bench.options.binary.to_string_lossy()));
            command.args(["import", kind]).arg(&path);
            command.env("FANFARE_URL", bench.server.url()).env("FANFARE_API_KEY", bench.server.key());
            let import = async {
                let output = command.output().await?;
                ensure!(output.status.success(), "{kind}: {}", String::from_utf8_lossy(&output.stderr));
                bench.settle().await
            };
            report::alone(&format!("`fanfare import {kind}`, {rows} rows"), &[Figure::time(timed(import).await?)]);
        }
    }
    Ok(())
}
