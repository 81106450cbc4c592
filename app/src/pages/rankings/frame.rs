//! What the ranking pages share: the header with its tabs, and the pickers of board, period and date.

use chrono::TimeDelta;
use fanfare_types::ranking::{At, Board, Context, DEFAULT_BOARD, FIRST_YEAR, Period};
use leptos::ev::Event;
use web_sys::HtmlInputElement;

use super::{
    BOARDS_PATH, CORRECTIONS_PATH, RANKINGS_PATH, REFUSED_PATH, RULES_PATH, STUDIO_PATH, VERSIONS_PATH,
    asked::on_board,
    boards::list_boards,
    parts::{last_day, period_name},
    texts,
};
use crate::prelude::*;

pub const TABS: &[Place] = &[
    Place::new(texts::RANKING, RANKINGS_PATH, Permission::ReadRankings),
    Place::new(texts::STUDIO, STUDIO_PATH, Permission::ReadRankings),
    Place::new(texts::VERSIONS, VERSIONS_PATH, Permission::ReadRankings),
    Place::new(texts::RULES, RULES_PATH, Permission::ReadRankings),
    Place::new(texts::CORRECTIONS, CORRECTIONS_PATH, Permission::ReadRankings),
    Place::new(texts::REFUSED, REFUSED_PATH, Permission::ReadRankings),
    Place::new(texts::BOARDS_AND_METRICS, BOARDS_PATH, Permission::ReadRankings),
];

#[component]
pub fn RankingsHeader(title: Text, description: Text, children: Children) -> impl IntoView {
    let board = query("board");
    let tabs = move || {
        let tabs = TABS.iter().map(|tab| (on_board(tab.path, board.get()), tab.name.into())).collect();
        view! { <Tabs label=texts::RANKINGS tabs /> }
    };
    view! { <PageHeader title description>{children()}</PageHeader> {tabs} }.into_any()
}

#[component]
pub fn BoardPicker() -> impl IntoView {
    let boards = load(|| (), |()| list_boards());
    let picker = |mut boards: Vec<Board>| {
        boards.sort_by_key(|board| board.id.as_str() != DEFAULT_BOARD);
        let choice = |board: &Board| match board.id.as_str() {
            DEFAULT_BOARD => Choice::new("", texts::DEFAULT_BOARD),
            id => Choice::new(id, id),
        };
        let choices = boards.iter().map(choice).collect();
        view! { <Filters keep=&["period"]><Select name="board" label=texts::BOARD choices /></Filters> }
    };
    view! { <div class="picker board-picker">{boards.view(picker)}</div> }.into_any()
}

#[component]
pub fn PeriodPicker() -> impl IntoView {
    let choices = Period::ALL.map(|period| Choice::new(period, period_name(period))).to_vec();
    view! { <QueryTabs label=texts::PERIOD name="period" choices default=Period::default().as_str() segmented=true /> }
}

/// Steps to the periods on either side, or jumps to a date.
pub fn date_picker(context: &Context) -> AnyView {
    let (start, end, second) = (context.bounds.start, context.bounds.end, TimeDelta::seconds(1));
    let (before, after) = match context.period {
        // Any moment names its hour, and the last moment names 24 hours.
        Period::Hourly | Period::Last24Hours => {
            (At::Time((start - second).to_utc()), At::Time((end + (end - start) - second).to_utc()))
        }
        _ => (At::Date((start - second).date_naive()), At::Date(end.date_naive())),
    };
    let shown = if context.period == Period::Last24Hours { last_day(context.bounds) } else { start.date_naive() };
    let (here, navigate) = (here(), leptos_router::hooks::use_navigate());
    let leading_to = move |at: String| here.get().with("at", at).first_page().to_string();
    let step = |at: At, icon: Glyph, label: Text| {
        view! { <a class="button" href=move || leading_to(at.to_string()) aria-label=label title=label data-noscroll=""><Icon icon /></a> }
    };
    let later = match context.is_open {
        true => {
            view! { <span class="button" aria-disabled="true"><Icon icon=icons::LuChevronRight /></span> }.into_any()
        }
        false => step(after, icons::LuChevronRight, texts::LATER).into_any(),
    };
    let now =
        (!context.is_open).then(|| view! { <a class="button" href=move || leading_to(String::new())>{texts::NOW}</a> });
    let jump = move |event: Event| {
        // A year that is still being typed lies before the minimum.
        let field = event_target::<HtmlInputElement>(&event);
        if field.check_validity() {
            navigate(&untrack(|| leading_to(field.value())), Default::default());
        }
    };
    let shown = shown.to_string();
    let first_value = shown.clone();
    view! {
        <div class="picker date-picker">
            {step(before, icons::LuChevronLeft, texts::EARLIER)}
            <Filters keep=&["board", "period", "version", "q"]>
                <input
                    class="input" type="date" name="at" aria-label=texts::DATE min=format!("{FIRST_YEAR}-01-01")
                    value=first_value prop:value=shown on:change=jump
                />
            </Filters>
            {later} {now}
        </div>
    }
    .into_any()
}
