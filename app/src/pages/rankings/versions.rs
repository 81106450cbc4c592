//! The history of a board's weights: what differs, and the way back.

use chrono::{DateTime, Utc};
use fanfare_types::ranking::{Metric, Phase, Version};

use super::{
    STUDIO_PATH,
    asked::on_board,
    frame::{BoardPicker, RankingsHeader},
    metrics::list_metrics,
    parts::{difference, phase_badge, version_figures},
    recomputes::RecomputesCard,
    texts,
};
use crate::{pages::audit::History, prelude::*};

#[component]
pub fn VersionsPage() -> impl IntoView {
    let (board, cursor) = (query("board"), query("cursor"));
    let history = load(
        move || (board.get(), cursor.get()),
        |(board, cursor)| async { Ok((list_metrics().await?, list_versions(board, cursor).await?)) },
    );
    let list = move |(metrics, Page { items, next_cursor }): (Vec<Metric>, Page<Version>)| {
        let newest = items.first().filter(|_| cursor.read_untracked().is_none()).map(|first| first.version);
        let entry = |(index, version)| {
            let buttons = buttons(version, board.get_untracked().unwrap_or_default(), newest);
            entry(&metrics, version, items.get(index + 1), buttons)
        };
        let entries = items.iter().enumerate().map(entry).collect_view();
        view! { <ol class="versions">{entries}</ol> <Pager next=next_cursor /> }
    };
    let tune = move || {
        view! { <LinkButton href=on_board(STUDIO_PATH, board.get()) look=Look::Primary icon=icons::LuSlidersHorizontal>{texts::TUNE}</LinkButton> }
    };
    view! {
        <RankingsHeader title=texts::VERSIONS description=texts::VERSIONS_HINT><BoardPicker /> {tune}</RankingsHeader>
        <div class="with-aside">
            <Card title=texts::HISTORY flush=true>{history.view(list)}</Card>
            <div class="stack">
                <Card title=texts::DIFFERENCE flush=true>{history.view(|(metrics, page)| comparison(metrics, page.items))}</Card>
                <RecomputesCard />
            </div>
        </div>
        <History kind="board" id=Signal::derive(move || board.get().unwrap_or_else(|| fanfare_types::ranking::DEFAULT_BOARD.into())) />
    }
}

fn entry(metrics: &[Metric], version: &Version, earlier: Option<&Version>, buttons: AnyView) -> AnyView {
    let figures_of = |version: &Version| version_figures(metrics, &version.weights, version.carry);
    let figure = |((name, new), (_, old)): ((String, f64), (String, f64))| match old == new {
        true => view! { <Badge>{format!("{name} {}", number(new))}</Badge> }.into_any(),
        false => {
            view! { <Badge tone=Tone::Accent>{format!("{name} {} → {}", number(old), number(new))}</Badge> }.into_any()
        }
    };
    let figures =
        figures_of(version).into_iter().zip(figures_of(earlier.unwrap_or(version))).map(figure).collect_view();
    let note = version.note.clone().or(version.restores.map(texts::restores));
    let is_scheduled = version.ends_at.is_some() || version.starts_at.is_some_and(|start| start > version.created_at);
    let schedule = is_scheduled.then(|| schedule(version.starts_at, version.ends_at));
    let (title, author, at) = (texts::version(version.version), version.author.clone(), version.created_at);
    let label = title.clone();
    view! {
        <li class="stack tight" aria-label=label>
            <div class="row spread">
                <div class="row">
                    <h3>{title}</h3> {phase_badge(version.phase)} <span class="muted small">{author} " · " <Time at /></span>
                </div>
                <div class="row">{buttons}</div>
            </div>
            {note.map(|note| view! { <p class="prose">{note}</p> })}
            <div class="row">{figures}</div>
            {schedule}
        </li>
    }
    .into_any()
}

pub fn schedule(starts_at: Option<DateTime<Utc>>, ends_at: Option<DateTime<Utc>>) -> AnyView {
    let line = |label: Text, at| view! { <div class="small"><span class="muted">{label}</span> " " <Time at with_utc=true /></div> };
    match (starts_at, ends_at) {
        (None, None) => view! { <span class="muted small">{texts::ALWAYS}</span> }.into_any(),
        _ => {
            view! { <div>{starts_at.map(|at| line(texts::STARTS, at))} {ends_at.map(|at| line(texts::ENDS, at))}</div> }
                .into_any()
        }
    }
}

fn buttons(version: &Version, board: String, newest: Option<i32>) -> AnyView {
    let number = version.version;
    let fields = move || view! { <Hidden name="board" value=board.clone() /> <Hidden name="version" value=number.to_string() /> };
    if version.can_be_ended() {
        let verb = if version.phase == Phase::Scheduled { texts::CALL_OFF } else { texts::END_NOW };
        return view! {
            <FormDialog
                action=action!(EndVersion, number) opener=verb needs=Permission::ManageRankings
                title=texts::end_title(number) verb danger=true done=texts::VERSION_ENDED
            >
                {fields()} <p>{texts::END_HINT}</p>
            </FormDialog>
        }
        .into_any();
    }
    let roll_back = (version.phase != Phase::InForce).then(|| {
        view! {
            <Form action=action!(RollBack, number) done=texts::rolled_back(number)>
                {fields()}
                {newest.map(|newest| view! { <Hidden name="based_on" value=newest.to_string() /> })}
                <Button icon=icons::LuUndo2 needs=Permission::ManageRankings>{texts::ROLL_BACK}</Button>
            </Form>
        }
    });
    roll_back.into_any()
}

/// Any two versions of this page of the history: by default the newest two.
fn comparison(metrics: Vec<Metric>, versions: Vec<Version>) -> AnyView {
    let (older, newer) = (query("older"), query("newer"));
    let comparison = move || {
        let chosen = |asked: Memo<Option<String>>, usual: usize| {
            let named = versions.iter().find(|version| *asked.read() == Some(version.version.to_string()));
            named.or(versions.get(usual)).or(versions.first())
        };
        let (older, newer) = (chosen(older, 1)?, chosen(newer, 0)?);
        let picker = |name: &'static str, label: Text, chosen: i32| {
            let choices: Vec<_> =
                versions.iter().map(|it| Choice::new(it.version, texts::version(it.version))).collect();
            move || view! { <Select name label choices value=chosen.to_string() /> }
        };
        let (from, to) =
            (picker("older", texts::COMPARE_FROM, older.version), picker("newer", texts::COMPARE_TO, newer.version));
        let column = |it: &Version| (texts::version(it.version), version_figures(&metrics, &it.weights, it.carry));
        Some(view! {
            <div class="picker version-picker"><Filters keep=&["board", "cursor", "page", "trail"] verb=texts::COMPARE>{from()} {to()}</Filters></div>
            {difference(column(older), column(newer))}
        })
    };
    comparison.into_any()
}

#[server(prefix = "/console", endpoint = "rankings/versions")]
async fn list_versions(board: Option<String>, cursor: Option<String>) -> Answer<Page<Version>> {
    let page = PageRequest { limit: None, cursor };
    Ok(backend().ranking.versions(proof()?, &super::asked::board_id(board)?, page).await?)
}

#[server(prefix = "/console", endpoint = "rankings/roll-back")]
async fn roll_back(board: Option<String>, version: i32, based_on: Option<i32>) -> Answer<()> {
    let board = super::asked::board_id(board)?;
    Ok(backend().ranking.restore_version(proof()?, &board, version, based_on).await.map(drop)?)
}

#[server(prefix = "/console", endpoint = "rankings/end-version")]
async fn end_version(board: Option<String>, version: i32) -> Answer<()> {
    Ok(backend().ranking.end_version(proof()?, &super::asked::board_id(board)?, version).await.map(drop)?)
}
