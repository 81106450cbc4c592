//! The weight studio: try weights on a ranking, see what would move and how they would have done, then apply them.
//!
//! The candidate lives in the URL, as `w.views=0.3`. While a slider is held only a signal changes, since browsers
//! limit how often the address may; the URL and the backtest follow when it is let go.

mod apply;
mod backtest;
mod comparison;
mod sliders;

use std::collections::BTreeMap;

use fanfare_types::ranking::{Comparison, MAX_WEIGHT};

pub use self::apply::ApplyPage;
use self::{backtest::BacktestCard, sliders::sliders};
use super::{
    APPLY_PATH,
    asked::{Asked, on_board},
    frame::{BoardPicker, PeriodPicker, RankingsHeader, date_picker},
    texts,
};
use crate::prelude::*;

const WEIGHT_PREFIX: &str = "w.";
const COMPARED_RANKS: usize = 20;

/// Weights by metric, as they were typed.
type Typed = BTreeMap<String, String>;
/// Those among them that are valid.
type Candidate = BTreeMap<String, f64>;

#[component]
pub fn StudioPage() -> impl IntoView {
    let (asked, linked) = (Asked::here(), linked_weights());
    let typed = RwSignal::new(linked.get_untracked());
    Effect::new(move || typed.set(linked.get()));
    let candidate = Memo::new(move |_| valid(&typed.read()));

    let own = load(move || asked.get(), |asked| compare_weights(asked, Candidate::new(), 1));
    let compared = load(
        move || (asked.get(), candidate.get()),
        |(asked, candidate)| compare_weights(asked, candidate, COMPARED_RANKS),
    );
    let here = here();
    let share = move || view! { <Copyable text=format!("{}{}", viewer().origin, here.get()) /> };
    // It is one element throughout: leaving a number field by clicking it must not replace it under the pointer.
    let review = move || with_weights(on_board(APPLY_PATH, asked.get().board), &typed.read()).to_string();
    view! {
        <RankingsHeader title=texts::STUDIO description=texts::STUDIO_HINT>
            <BoardPicker />
            <a class="button primary" href=review>{texts::REVIEW}<Icon icon=icons::LuArrowRight /></a>
        </RankingsHeader>
        <div class="ranking-tools"><PeriodPicker /> {own.view(|own| date_picker(&own.context))}</div>
        <div class="studio">
            <div class="stack studio-controls">
                <Card title=texts::WEIGHTS>{own.view(move |own| sliders(own.context, typed))}</Card>
                <Card title=texts::SHARE_CANDIDATE><div class="candidate-link">{share}</div></Card>
            </div>
            <div class="stack">
                {compared.view(move |compared| comparison::cards(&compared, &asked.read_untracked()))}
                <BacktestCard />
            </div>
        </div>
    }
}

fn linked_weights() -> Memo<Typed> {
    let here = here();
    let weight = |(name, value): &(String, String)| Some((name.strip_prefix(WEIGHT_PREFIX)?.to_owned(), value.clone()));
    Memo::new(move |_| here.read().query().iter().filter_map(weight).collect())
}

fn with_weights(href: Href, typed: &Typed) -> Href {
    typed.iter().fold(href, |href, (metric, weight)| href.with(&format!("{WEIGHT_PREFIX}{metric}"), weight))
}

fn valid(typed: &Typed) -> Candidate {
    typed.iter().filter_map(|(metric, weight)| Some((metric.clone(), read_weight(weight)?))).collect()
}

fn read_weight(typed: &str) -> Option<f64> {
    typed.parse().ok().filter(|weight| (0.0..=MAX_WEIGHT).contains(weight))
}

#[server(prefix = "/console", endpoint = "rankings/compare")]
async fn compare_weights(
    #[server(default)] asked: Asked,
    #[server(default)] weights: Candidate,
    top: usize,
) -> Answer<Comparison> {
    use fanfare_types::ranking::{PreviewRequest, Selection, Weights};

    let Selection { board, period, at, .. } = asked.selection()?;
    let request = PreviewRequest { weights: Weights(weights), period, at, limit: Some(top) };
    Ok(backend().ranking.compare(proof()?, board, request).await?)
}
