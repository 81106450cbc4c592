//! The current and the candidate top side by side, and what differs between them.

use std::cmp::Reverse;

use fanfare_types::ranking::{COMPARISON_DEPTH, ComparedStanding, Comparison, Standing, Weights};

use super::COMPARED_RANKS;
use crate::{
    pages::rankings::{
        asked::Asked,
        leaderboard::about,
        parts::{Signals, movement, period_text, product_href, rank_text},
        texts,
    },
    prelude::*,
};

const MOVERS_SHOWN: usize = 5;

pub fn cards(comparison: &Comparison, asked: &Asked) -> AnyView {
    let Comparison { context, current, candidate, .. } = comparison;
    if current.is_empty() && candidate.is_empty() {
        return view! { <Card><Empty icon=icons::LuSlidersHorizontal title=texts::NOTHING_RANKED hint=texts::NOTHING_TO_TUNE /></Card> }
            .into_any();
    }
    let description = format!("{} · {}", period_text(context.period, context.bounds), about(context));
    let (left, right) = (side(texts::CURRENT, current, false, asked), side(texts::CANDIDATE, candidate, true, asked));
    let (threads, shares) = (threads(comparison), shares(comparison));
    view! {
        <Card title=texts::shares_of_top(COMPARED_RANKS)>{shares}</Card>
        <Card title=texts::SIDE_BY_SIDE description flush=true><div class="sides">{left} {threads} {right}</div></Card>
        <div class="columns">{movers(comparison, asked)}</div>
    }
    .into_any()
}

fn side(title: Text, rows: &[ComparedStanding], is_candidate: bool, asked: &Asked) -> AnyView {
    let row = |ComparedStanding { standing, other_rank }: &ComparedStanding| {
        let class = match (is_in_top(*other_rank), is_candidate) {
            (true, _) => "",
            (false, true) => "enters",
            (false, false) => "exits",
        };
        let (name, image) = (standing.product.title().to_owned(), standing.product.image_url.clone());
        let pin = standing
            .pinned
            .then(|| view! { <span role="img" aria-label=texts::PINNED><Icon icon=icons::LuPin /></span> });
        let moved = is_candidate.then(|| movement(*other_rank, standing.rank));
        view! {
            <li class=class>
                <span class="place">{rank_text(standing.rank)}</span>
                <Avatar name image square=true />
                {name_link(standing, asked)} {pin} {moved}
                <span class="muted figure points">{decimal(standing.score, 2)}</span>
            </li>
        }
    };
    view! { <div><h3>{title}</h3> <ol aria-label=title>{rows.iter().map(row).collect_view()}</ol></div> }.into_any()
}

/// A line from each product's place on the left to its place on the right. One unit is one row.
fn threads(Comparison { current, candidate, .. }: &Comparison) -> AnyView {
    let rows = current.len().max(candidate.len());
    let thread = |ComparedStanding { standing, other_rank }: &ComparedStanding| {
        let row_of =
            |side: &[ComparedStanding]| side.iter().position(|it| it.standing.product.id == standing.product.id);
        let (from, to) = (row_of(current)? as f64 + 0.5, row_of(candidate)? as f64 + 0.5);
        let tone = match standing.rank.cmp(other_rank) {
            std::cmp::Ordering::Less => Tone::Success,
            std::cmp::Ordering::Greater => Tone::Danger,
            std::cmp::Ordering::Equal => Tone::Neutral,
        };
        Some(view! { <path class=tone.on("thread") d=format!("M0 {from}C5 {from} 5 {to} 10 {to}") /> })
    };
    let threads = candidate.iter().filter_map(thread).collect_view();
    view! {
        <div class="threads">
            <svg viewBox=format!("0 0 10 {rows}") preserveAspectRatio="none" aria-hidden="true">{threads}</svg>
        </div>
    }
    .into_any()
}

/// Points that count against a product are left out, so that the shares add up to the whole.
fn shares(Comparison { context, weights, current, candidate }: &Comparison) -> AnyView {
    let signals = Signals::new(context, Some(weights));
    let line = |title: Text, rows: &[ComparedStanding], weights: &Weights| {
        let points: Vec<_> = rows.iter().map(|row| signals.points(&row.standing, weights)).collect();
        let names = signals.names();
        let sums: Vec<f64> =
            (0..names.len()).map(|signal| points.iter().map(|row| row[signal].max(0.0)).sum()).collect();
        let whole = sums.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let names = names.iter().zip(&sums).map(|(name, sum)| format!("{name} {}", percent(sum / whole))).collect();
        view! {
            <div class="shares" role="group" aria-label=title>
                <span>{title}</span> {signals.bar(sums, whole)} <Legend names />
            </div>
        }
    };
    (line(texts::CURRENT, current, &context.version.weights), line(texts::CANDIDATE, candidate, weights)).into_any()
}

/// A product with its rank before and after.
type Move<'a> = (&'a Standing, Option<u32>, Option<u32>);

fn movers(Comparison { current, candidate, .. }: &Comparison, asked: &Asked) -> AnyView {
    let gain =
        |(_, before, after): &Move<'_>| i64::from(before.unwrap_or(u32::MAX)) - i64::from(after.unwrap_or(u32::MAX));
    let arrived = candidate.iter().map(|row| (&row.standing, row.other_rank, row.standing.rank));
    let (stayed, entries): (Vec<Move<'_>>, Vec<_>) = arrived.partition(|(_, before, _)| is_in_top(*before));
    let exits = current.iter().filter(|row| !is_in_top(row.other_rank));
    let exits = exits.map(|row| (&row.standing, row.standing.rank, row.other_rank)).collect();
    let (mut risers, mut fallers): (Vec<_>, Vec<_>) =
        stayed.into_iter().filter(|it| gain(it) != 0).partition(|it| gain(it) > 0);
    risers.sort_by_key(|it| Reverse(gain(it)));
    fallers.sort_by_key(gain);
    let groups = [
        (texts::RISERS, Tone::Success, risers),
        (texts::FALLERS, Tone::Danger, fallers),
        (texts::ENTRIES, Tone::Success, entries),
        (texts::EXITS, Tone::Danger, exits),
    ];
    groups.map(|(title, tone, moves)| mover_card(title, tone, &moves, asked)).into_any()
}

fn mover_card(title: Text, tone: Tone, moves: &[Move<'_>], asked: &Asked) -> AnyView {
    let line = |&(standing, before, after): &Move<'_>| {
        let after = after.map_or_else(|| texts::beyond(number(COMPARISON_DEPTH)), number);
        view! { <li>{name_link(standing, asked)} <span class="muted figure">{format!("{} → {after}", rank_text(before))}</span></li> }
    };
    let (count, lines) = (moves.len(), moves.iter().take(MOVERS_SHOWN).map(line).collect_view());
    let more = (count > MOVERS_SHOWN).then(|| texts::and_more(count - MOVERS_SHOWN));
    let remark =
        more.or((count == 0).then(|| texts::NONE.into())).map(|words| view! { <li class="muted">{words}</li> });
    let tone = if count == 0 { Tone::Neutral } else { tone };
    view! {
        <Card title actions=move || view! { <Badge tone>{count}</Badge> }><ul class="movers">{lines} {remark}</ul></Card>
    }
    .into_any()
}

fn name_link(Standing { product, .. }: &Standing, asked: &Asked) -> AnyView {
    let name = product.title().to_owned();
    let title = name.clone();
    view! { <a class="truncate" href=product_href(&product.id, asked) title=title>{name}</a> }.into_any()
}

fn is_in_top(rank: Option<u32>) -> bool {
    rank.is_some_and(|rank| rank as usize <= COMPARED_RANKS)
}
