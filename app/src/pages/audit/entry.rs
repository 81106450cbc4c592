//! An entry as a page shows it: with what differs, in place of the two states, which can be large.

use chrono::{DateTime, Utc};
use fanfare_types::audit::Difference;
use serde::{Deserialize, Serialize};

use super::texts;
use crate::prelude::*;

/// More than these are folded away.
const FIELDS_IN_VIEW: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shown {
    pub(super) at: DateTime<Utc>,
    pub(super) actor: String,
    pub(super) actor_name: String,
    pub(super) action: String,
    /// The kind and id of its own object, and of any related one.
    pub(super) objects: Vec<(String, String)>,
    differences: Vec<Difference>,
    left_out: usize,
}

impl Shown {
    #[cfg(feature = "ssr")]
    pub(super) fn page(page: Page<fanfare_types::audit::AuditEntry>) -> Page<Self> {
        const MAX_FIELDS: usize = 40;
        let shown = page.items.into_iter().map(|entry| {
            let mut differences = fanfare_types::audit::differences(entry.before.as_ref(), entry.after.as_ref());
            let left_out = differences.drain(differences.len().min(MAX_FIELDS)..).count();
            let objects = [Some((entry.object_kind, entry.object_id)), entry.related_kind.zip(entry.related_id)];
            Self {
                at: entry.at,
                actor: entry.actor,
                actor_name: entry.actor_name,
                action: entry.action,
                objects: objects.into_iter().flatten().collect(),
                differences,
                left_out,
            }
        });
        Page { items: shown.collect(), next_cursor: page.next_cursor }
    }

    pub(super) fn change(&self) -> AnyView {
        let fields = view! { <ul class="difference">{self.differences.iter().map(field).collect_view()}</ul> };
        match self.differences.len() + self.left_out {
            0 => ().into_any(),
            1..=FIELDS_IN_VIEW => fields.into_any(),
            count => {
                let rest = (self.left_out > 0).then(|| texts::left_out(number(self.left_out)));
                view! {
                    <details class="audit-change">
                        <summary>{texts::fields(number(count))}</summary>
                        {fields} {rest.map(|rest| view! { <p class="muted small">{rest}</p> })}
                    </details>
                }
                .into_any()
            }
        }
    }
}

fn field(Difference { field, before, after }: &Difference) -> AnyView {
    let value = |side: Text, text: &String| {
        let text = text.parse::<DateTime<Utc>>().map_or_else(|_| text.clone(), time_text);
        view! { <span class="visually-hidden">{format!("{side}: ")}</span> {text} }
    };
    let name = (!field.is_empty()).then(|| view! { <code>{field.clone()}</code> });
    let arrow = (before.is_some() && after.is_some()).then(|| view! { <Icon icon=icons::LuArrowRight /> });
    let before = before.as_ref().map(|text| view! { <del>{value(texts::BEFORE, text)}</del> });
    let after = after.as_ref().map(|text| view! { <ins>{value(texts::AFTER, text)}</ins> });
    view! { <li>{name} " " {before} {arrow} " " {after}</li> }.into_any()
}
