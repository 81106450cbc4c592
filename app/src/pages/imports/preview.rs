//! A file's first rows as they were understood, and its problems.

use chrono::{DateTime, Utc};
use fanfare_types::imports::{DateOrder, DecimalMark, Preview, PreviewRow, RowProblem};

use super::{cause_text, texts};
use crate::prelude::*;

pub fn rows(preview: &Preview) -> Option<AnyView> {
    preview.rows.first()?;
    let names = preview.fields.iter().map(|field| &field.name);
    let names = names.filter(|name| preview.rows.iter().any(|row| row.values.contains_key(*name)));
    let table = Table::new(texts::PREVIEW, &preview.rows).figure(texts::ROW, |row| number(row.row)).snug();
    let table = names.fold(table, |table, name| table.column(name, |row| value(row, name))).finish();
    let description = remarks(preview);
    Some(
        view! { <Card title=texts::PREVIEW description flush=true><div class="import-preview">{table}</div></Card> }
            .into_any(),
    )
}

pub fn problems(problems: Vec<RowProblem>, description: String) -> Option<AnyView> {
    problems.first()?;
    let table = Table::new(texts::PROBLEMS, &problems)
        .figure(texts::ROW, |problem| number(problem.row))
        .snug()
        .column(texts::CAUSE, |problem| view! { <span class="prose">{cause_text(&problem.cause)}</span> })
        .finish();
    Some(view! { <Card title=texts::PROBLEMS description flush=true>{table}</Card> }.into_any())
}

fn value(row: &PreviewRow, field: &str) -> AnyView {
    let text = row.values.get(field).cloned().unwrap_or_default();
    match text.parse::<DateTime<Utc>>() {
        Ok(at) if field.ends_with("_at") => view! { <Time at seconds=true /> }.into_any(),
        _ => view! { <div class="truncate" title=text.clone()>{text.clone()}</div> }.into_any(),
    }
}

/// What was concluded about the file without asking.
fn remarks(preview: &Preview) -> String {
    let is_read = |number| preview.fields.iter().any(|field| field.column == Some(number));
    let unread = preview.columns.iter().filter(|column| preview.has_header && !is_read(column.number));
    let unread: Vec<&str> = unread.map(|column| column.text.as_str()).filter(|text| !text.is_empty()).collect();
    let remarks: [Option<String>; 6] = [
        Some(texts::PREVIEW_HINT.into()),
        preview.starts_at_row.map(|row| texts::starts_at(number(row))),
        (!preview.has_header).then(|| texts::NO_HEADER.into()),
        preview.date_order.map(|order| match order {
            DateOrder::DayFirst => texts::READ_DAY_FIRST.into(),
            DateOrder::MonthFirst => texts::READ_MONTH_FIRST.into(),
        }),
        (preview.decimal_mark == Some(DecimalMark::Comma)).then(|| texts::READ_DECIMAL_COMMA.into()),
        (!unread.is_empty()).then(|| texts::not_imported(unread.join(", "))),
    ];
    remarks.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
