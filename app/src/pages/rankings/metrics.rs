//! What is counted about a product, and an admin's way to count more.

use fanfare_types::ranking::{self, Aggregate, Metric, Scale};

use super::{parts::metric_name, texts};
use crate::prelude::*;

#[component]
pub fn MetricsCard() -> impl IntoView {
    let metrics = load(|| (), |()| list_metrics());
    view! {
        <Card title=texts::METRICS description=texts::METRICS_HINT actions=dialog flush=true>{metrics.view(table)}</Card>
    }
}

fn dialog() -> AnyView {
    let aggregates = vec![
        Choice::new("count", texts::COUNT).hint(texts::COUNT_HINT),
        Choice::new("sum", texts::SUM).hint(texts::SUM_HINT),
    ];
    let scales = vec![
        Choice::new("linear", texts::LINEAR).hint(texts::PER_UNIT),
        Choice::new("logarithmic", texts::LOGARITHMIC).hint(texts::PER_LOGARITHM),
    ];
    view! {
        <FormDialog
            action=action!(DefineMetric) opener=texts::NEW_METRIC icon=icons::LuPlus needs=Permission::DefineMetrics
            title=texts::NEW_METRIC verb=texts::DEFINE_METRIC done=texts::METRIC_DEFINED
        >
            <p>{texts::NEW_METRIC_HINT}</p>
            <div class="field-row">
                <Input name="name" label=texts::NAME placeholder="carts" required=true />
                <Input name="event_type" label=texts::EVENT_TYPE placeholder="ADDED_TO_CART" required=true />
            </div>
            <Choices name="aggregate" label=texts::AGGREGATE choices=aggregates chosen=vec!["count".to_owned()] />
            <Choices name="scale" label=texts::SCALE choices=scales chosen=vec!["linear".to_owned()] />
        </FormDialog>
    }
    .into_any()
}

fn table(metrics: Vec<Metric>) -> AnyView {
    let name = |metric: &Metric| {
        let built_in = metric.event_type.is_none().then(|| view! { <Badge>{texts::BUILT_IN}</Badge> });
        view! { <div class="row">{metric_name(&metric.name)} {built_in}</div> }
    };
    Table::new(texts::METRICS, &metrics)
        .column(texts::METRIC, name)
        .column(texts::EVENT_TYPE, |metric| view! { <code class="prose">{event_types(metric)}</code> })
        .column(texts::AGGREGATE, |metric| if metric.aggregate == Aggregate::Count { texts::COUNT } else { texts::SUM })
        .secondary()
        .column(texts::SCALE, |metric| if metric.scale == Scale::Linear { texts::LINEAR } else { texts::LOGARITHMIC })
        .finish()
}

fn event_types(metric: &Metric) -> String {
    match (&metric.event_type, metric.name.as_str()) {
        (Some(custom), _) => custom.clone(),
        (None, "views") => ranking::PRODUCT_VIEWED.to_owned(),
        (None, "likes") => format!("{} − {}", ranking::PRODUCT_LIKED, ranking::PRODUCT_UNLIKED),
        (None, _) => format!("{} − {}", ranking::PAYMENT_SUCCEEDED, ranking::PAYMENT_REFUNDED),
    }
}

#[server(prefix = "/console", endpoint = "rankings/metrics")]
pub async fn list_metrics() -> Answer<Vec<Metric>> {
    Ok(backend().ranking.metrics(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "rankings/define-metric")]
async fn define_metric(name: String, event_type: String, aggregate: Aggregate, scale: Scale) -> Answer<()> {
    let metric = ranking::NewMetric { name, event_type, aggregate, scale };
    Ok(backend().ranking.define_metric(proof()?, metric).await.map(drop)?)
}
