//! A slider and a number field for each metric.

use fanfare_types::ranking::{Context, MAX_WEIGHT, Metric, Scale, Weights};
use leptos::{ev::Event, html};
use leptos_router::{NavigateOptions, hooks::use_navigate};

use super::{Typed, WEIGHT_PREFIX, read_weight, with_weights};
use crate::{
    pages::rankings::{parts::metric_name, texts},
    prelude::*,
};

const SLIDER_STEPS: f64 = 100.0;

pub fn sliders(Context { metrics, version, .. }: Context, typed: RwSignal<Typed>) -> AnyView {
    let (here, navigate, own) = (here(), use_navigate(), StoredValue::new(version.weights));
    let put_in_url = move |_: Event| {
        let target = with_weights(here.get_untracked(), &typed.read_untracked()).to_string();
        navigate(&target, NavigateOptions { replace: true, scroll: false, ..Default::default() });
    };
    let without_weights = move || {
        let cleared = typed.read().keys().map(|metric| (metric.clone(), String::new())).collect();
        with_weights(here.get(), &cleared).to_string()
    };
    let sliders = metrics.into_iter().map(|metric| slider(metric, own, typed)).collect_view();
    view! {
        <div class="picker sliders" on:change=put_in_url>
            <Filters keep=&["board", "period", "at", "from", "to", "top"] verb=texts::COMPARE>{sliders}</Filters>
        </div>
        <a class="button" href=without_weights data-noscroll="">
            <Icon icon=icons::LuRotateCcw />{texts::reset_to(version.version)}
        </a>
    }
    .into_any()
}

fn slider(metric: Metric, own: StoredValue<Weights>, typed: RwSignal<Typed>) -> AnyView {
    let (label, name) = (metric_name(&metric.name), format!("{WEIGHT_PREFIX}{}", metric.name));
    let (before, key) = (own.read_value().of(&metric.name), StoredValue::new(metric.name));
    let text = Memo::new(move |_| typed.read().get(&*key.read_value()).cloned().unwrap_or_else(|| before.to_string()));
    let weight = Memo::new(move |_| read_weight(&text.read()));
    let set = move |event: Event| {
        typed.update(|typed| {
            // A candidate names every weight, so that its link means the same after the board has changed.
            for (metric, weight) in &own.read_value().0 {
                typed.entry(metric.clone()).or_insert_with(|| weight.to_string());
            }
            typed.insert(key.get_value(), event_target_value(&event));
        });
    };
    // Writing back what the field holds already would move the caret, and drop a trailing point.
    let field = NodeRef::<html::Input>::new();
    Effect::new(move || {
        let text = text.get();
        if let Some(field) = field.get().filter(|field| field.value() != text) {
            field.set_value(&text);
        }
    });
    let end = slider_end(before, weight.get_untracked().unwrap_or_default());
    let scale = if metric.scale == Scale::Linear { texts::PER_UNIT } else { texts::PER_LOGARITHM };
    let remark = move || match weight.get() {
        None => view! { <p class="field-error" role="alert">{texts::WEIGHT_RANGE}</p> }.into_any(),
        Some(weight) => {
            let was = (weight != before).then(|| view! { <span class="was">{texts::was(number(before))}</span> });
            view! { <p class="field-hint row spread"><span>{scale}</span> {was}</p> }.into_any()
        }
    };
    let (id, labelled, slider_label) = (name.clone(), name.clone(), texts::slider_of(&label));
    view! {
        <div class="slider">
            <label for=labelled>{label}</label>
            <input
                class="input" node_ref=field type="number" id=id name=name min="0" max=MAX_WEIGHT step="any"
                value=text.get_untracked() aria-invalid=move || weight.get().is_none().then_some("true") on:input=set
            />
            <input
                class="needs-scripts" type="range" aria-label=slider_label min="0" max=end step=end / SLIDER_STEPS
                value=weight.get_untracked() prop:value=move || weight.get().unwrap_or(before) on:input=set
            />
            {remark}
        </div>
    }
    .into_any()
}

/// A round number that leaves room to raise the weight several times over. The field takes any other.
fn slider_end(own: f64, candidate: f64) -> f64 {
    let least = (own * 4.0).max(candidate);
    if least == 0.0 {
        return 1.0;
    }
    let magnitude = 10f64.powf(least.log10().floor());
    let ends = [1.0, 2.0, 5.0].map(|digit| digit * magnitude);
    ends.into_iter().find(|end| *end >= least).unwrap_or(10.0 * magnitude).min(MAX_WEIGHT)
}
