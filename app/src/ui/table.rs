//! The one table.

use leptos::{prelude::*, tachys::view::IntoRender};

use super::texts;

/// Built a column at a time. Each closure runs at once, for every row, so it may borrow.
///
/// ```ignore
/// Table::new(texts::KEYS, &keys)
///     .column(texts::NAME, |key| key.name.clone())
///     .figure(texts::CALLS, |key| number(key.calls))
///     .secondary()
///     .or_empty(|| view! { <Empty icon=icons::LuKey title=texts::NO_KEYS hint=texts::NO_KEYS_HINT /> })
/// ```
pub struct Table<'a, Row> {
    label: String,
    rows: &'a [Row],
    columns: Vec<Column>,
}

impl<'a, Row> Table<'a, Row> {
    pub fn new(label: impl Into<String>, rows: &'a [Row]) -> Self {
        Self { label: label.into(), rows, columns: Vec::new() }
    }

    pub fn column<Cell>(mut self, heading: impl Into<String>, cell: impl Fn(&'a Row) -> Cell) -> Self
    where
        Cell: IntoRender<Output: IntoAny>,
    {
        let rows = self.rows;
        self.columns.push(Column::new(heading.into(), rows.len(), &|row| cell(&rows[row]).into_render().into_any()));
        self
    }

    /// A column of numbers, aligned on the right.
    pub fn figure<Cell>(self, heading: impl Into<String>, cell: impl Fn(&'a Row) -> Cell) -> Self
    where
        Cell: IntoRender<Output: IntoAny>,
    {
        self.column(heading, cell).classed("figure")
    }

    /// A last column of buttons.
    pub fn actions<Cell>(self, cell: impl Fn(&'a Row) -> Cell) -> Self
    where
        Cell: IntoRender<Output: IntoAny>,
    {
        self.column(texts::ACTIONS, |row| button_row(cell(row).into_render().into_any())).snug().classed("actions")
    }

    /// Leaves the latest column out on a phone.
    pub fn secondary(self) -> Self {
        self.classed("secondary")
    }

    /// Makes the latest column no wider than its content.
    pub fn snug(self) -> Self {
        self.classed("snug")
    }

    /// The table, or what stands in for it when there are no rows.
    pub fn or_empty<Instead: IntoAny>(self, instead: impl FnOnce() -> Instead) -> AnyView {
        if self.rows.is_empty() { instead().into_any() } else { self.finish() }
    }

    pub fn finish(self) -> AnyView {
        draw(self.label, self.rows.len(), self.columns)
    }

    fn classed(mut self, class: &'static str) -> Self {
        if let Some(column) = self.columns.last_mut() {
            column.classes.push(class);
        }
        self
    }
}

struct Column {
    heading: String,
    classes: Vec<&'static str>,
    cells: std::vec::IntoIter<AnyView>,
}

impl Column {
    /// Not generic, so that it is compiled once.
    fn new(heading: String, rows: usize, cell: &dyn Fn(usize) -> AnyView) -> Self {
        Self { heading, classes: Vec::new(), cells: (0..rows).map(cell).collect::<Vec<_>>().into_iter() }
    }
}

fn button_row(buttons: AnyView) -> AnyView {
    view! { <div class="row end">{buttons}</div> }.into_any()
}

fn draw(label: String, rows: usize, mut columns: Vec<Column>) -> AnyView {
    let heading = |column: &Column| {
        let hidden = column.classes.contains(&"actions").then_some("visually-hidden");
        view! { <th scope="col" class=column.classes.join(" ")><span class=hidden>{column.heading.clone()}</span></th> }
    };
    let cell = |column: &mut Column| view! { <td class=column.classes.join(" ")>{column.cells.next()}</td> };
    let headings: Vec<_> = columns.iter().map(heading).collect();
    let rows: Vec<_> = (0..rows).map(|_| view! { <tr>{columns.iter_mut().map(cell).collect_view()}</tr> }).collect();
    // It can take focus so that the keyboard can scroll it sideways.
    view! {
        <div class="table" tabindex="0">
            <table aria-label=label><thead><tr>{headings}</tr></thead> <tbody>{rows}</tbody></table>
        </div>
    }
    .into_any()
}
