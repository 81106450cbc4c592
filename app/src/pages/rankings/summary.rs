//! The rankings' card on the overview.

use fanfare_types::ranking::RankingSummary;

use super::{RANKINGS_PATH, asked::Asked, parts::product_link, texts};
use crate::prelude::*;

pub fn card() -> AnyView {
    view! { <SummaryCard /> }.into_any()
}

#[component]
fn SummaryCard() -> impl IntoView {
    let summary = live(|| (), |()| read_ranking_summary());
    view! {
        <Card title=texts::TODAYS_RANKING actions=|| view! { <a href=RANKINGS_PATH>{texts::SEE_RANKINGS}</a> }>
            {summary.view(figures)}
        </Card>
    }
}

fn figures(RankingSummary { ranked, views, sales, leaders, .. }: RankingSummary) -> AnyView {
    let leaders = leaders.into_iter().map(|(product, score)| {
        view! {
            <div class="summary-leader">
                {product_link(&product, &Asked::default())} <span class="muted small figure">{decimal(score, 2)}</span>
            </div>
        }
    });
    view! {
        <Stats>
            <Stat label=texts::PRODUCTS value=number(ranked) />
            <Stat label=texts::VIEWS value=compact(views as f64) />
            <Stat label=texts::SALES value=compact(sales.to_f64()) />
        </Stats>
        {leaders.collect_view()}
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "rankings/summary")]
async fn read_ranking_summary() -> Answer<RankingSummary> {
    Ok(backend().ranking.summary(proof()?).await?)
}
