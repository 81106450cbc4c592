//! How much of the next day's sales each day's top would have held.

use chrono::{Days, Utc};
use fanfare_types::ranking::{Backtest, BacktestDay, MAX_RANKING_LIMIT};

use super::{Candidate, WEIGHT_PREFIX, linked_weights, valid};
use crate::{pages::rankings::texts, prelude::*};

const USUAL_DAYS: u64 = 14;
const USUAL_TOP: usize = 10;

#[component]
pub fn BacktestCard() -> impl IntoView {
    // The newest day whose next day has closed.
    let last = viewer().zone.local(Utc::now()).date_naive() - Days::new(2);
    let (board, linked) = (query("board"), linked_weights());
    let usual = [
        ("from", (last - Days::new(USUAL_DAYS - 1)).to_string()),
        ("to", last.to_string()),
        ("top", USUAL_TOP.to_string()),
    ];
    let [from, to, top] = usual.map(|(name, usual)| {
        let asked = query(name);
        Memo::new(move |_| asked.get().unwrap_or_else(|| usual.clone()))
    });
    let backtest = load(
        move || (board.get(), valid(&linked.read()), from.get(), to.get(), top.get()),
        |(board, weights, from, to, top)| run_backtest(board, weights, from, to, top),
    );
    let weights = move || {
        let hidden = |(metric, value)| view! { <Hidden name=format!("{WEIGHT_PREFIX}{metric}") value /> };
        linked.get().into_iter().map(hidden).collect_view()
    };
    view! {
        <Card title=texts::BACKTEST description=texts::BACKTEST_HINT>
            <Filters keep=&["board", "period", "at"] verb=texts::RUN_BACKTEST>
                {weights}
                <Input name="from" kind="date" label=texts::FIRST_DAY value=from.get_untracked() required=true />
                <Input name="to" kind="date" label=texts::LAST_DAY value=to.get_untracked() required=true />
                <Input
                    name="top" kind="number" label=texts::TOP_SIZE value=top.get_untracked() required=true
                    min="1" max=MAX_RANKING_LIMIT.to_string()
                />
            </Filters>
            {backtest.view(outcome)}
        </Card>
    }
}

fn outcome(Backtest { days }: Backtest) -> AnyView {
    if days.is_empty() {
        return view! { <Empty icon=icons::LuHistory title=texts::NO_BACKTEST hint=texts::NO_BACKTEST_HINT /> }
            .into_any();
    }
    let mean = |share: fn(&BacktestDay) -> f64| days.iter().map(share).sum::<f64>() / days.len() as f64;
    let (current, candidate) = (mean(|day| day.current), mean(|day| day.candidate));
    // Of the figures as they are shown, so that it can be checked by eye.
    let gain = ((candidate * 1000.0).round() - (current * 1000.0).round()) / 10.0;
    let (tone, sign) = match gain {
        0.0 => (Tone::Neutral, ""),
        ..0.0 => (Tone::Danger, ""),
        _ => (Tone::Success, "+"),
    };
    let better = texts::better_on(days.iter().filter(|day| day.candidate > day.current).count(), days.len());
    let labels = days.iter().map(|day| day_text(day.date)).collect();
    let series = vec![
        Series::new(texts::in_percent(texts::IN_FORCE), days.iter().map(|day| day.current * 100.0)),
        Series::new(texts::in_percent(texts::CANDIDATE), days.iter().map(|day| day.candidate * 100.0)),
    ];
    view! {
        <Stats>
            <Stat label=texts::IN_FORCE value=percent(current)>{texts::DAILY_MEAN}</Stat>
            <Stat label=texts::CANDIDATE value=percent(candidate)>{texts::DAILY_MEAN}</Stat>
            <Stat label=texts::DIFFERENCE value=texts::percentage_points(format!("{sign}{}", rounded(gain, 1))) tone>{better}</Stat>
        </Stats>
        <Chart label=texts::BACKTEST_HINT labels series height=180 />
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "rankings/backtest")]
async fn run_backtest(
    board: Option<String>,
    #[server(default)] weights: Candidate,
    from: String,
    to: String,
    top: String,
) -> Answer<Backtest> {
    let request = fanfare_types::ranking::BacktestRequest {
        weights: fanfare_types::ranking::Weights(weights),
        from: parse_field("from", &from)?,
        to: parse_field("to", &to)?,
        top: parse_field("top", &top)?,
    };
    Ok(backend().ranking.backtest(proof()?, crate::pages::rankings::asked::board_id(board)?, request).await?)
}
