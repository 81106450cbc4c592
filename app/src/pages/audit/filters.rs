//! Which entries the URL asks for.

use fanfare_types::audit::AuditChoices;
use serde::{Deserialize, Serialize};

use super::texts;
use crate::prelude::*;

/// As it was written. The times are on the installation's clocks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    actor: Option<String>,
    action: Option<String>,
    kind: Option<String>,
    object: Option<String>,
    from: Option<String>,
    until: Option<String>,
}

impl Asked {
    pub(super) fn here() -> Memo<Self> {
        let here = here();
        Memo::new(move |_| {
            let [actor, action, kind, object, from, until] = ["actor", "action", "kind", "object", "from", "until"]
                .map(|name| here.read().value(name).map(str::to_owned));
            Self { actor, action, kind, object, from, until }
        })
    }

    pub(super) fn encoded(&self) -> String {
        serde_urlencoded::to_string(self).unwrap_or_default()
    }

    #[cfg(feature = "ssr")]
    pub fn filter(self, zone: &Zone) -> Result<fanfare_types::audit::AuditFilter, Problem> {
        let given = |typed: Option<String>| typed.filter(|typed| !typed.is_empty());
        Ok(fanfare_types::audit::AuditFilter {
            actor: given(self.actor),
            action: given(self.action),
            object_kind: given(self.kind),
            object_id: given(self.object),
            from: time_in(zone, "from", &self.from.unwrap_or_default())?,
            until: time_in(zone, "until", &self.until.unwrap_or_default())?,
        })
    }
}

#[component]
pub fn LogFilters() -> impl IntoView {
    if !viewer().may(Permission::ReadAudit) {
        return ().into_any();
    }
    let (choices, asked) = (load(|| (), |()| list_choices()), Asked::here());
    let fields = move |AuditChoices { actors, actions, object_kinds }| {
        let Asked { actor, action, kind, .. } = asked.get_untracked();
        let termed = |codes: Vec<String>| codes.iter().map(|code| Choice::new(code, term(code))).collect();
        let actors = actors.into_iter().map(|(actor, name)| match actor.starts_with("key:") {
            true => Choice::new(actor, format!("{name} ({})", term("key"))),
            false => Choice::new(actor, name),
        });
        let (actors, actions, kinds) =
            (offered(actors.collect(), actor), offered(termed(actions), action), offered(termed(object_kinds), kind));
        let in_zone = |label: Text| format!("{label} ({})", viewer().zone.name);
        let (from, until) = (in_zone(texts::FROM), in_zone(texts::UNTIL));
        view! {
            <Filters>
                <Select name="actor" label=texts::WHO choices=actors />
                <Select name="action" label=texts::ACTION choices=actions />
                <Select name="kind" label=texts::KIND choices=kinds />
                <Input name="object" label=texts::OBJECT_ID kind="search" />
                <Input name="from" label=from kind="datetime-local" />
                <Input name="until" label=until kind="datetime-local" />
            </Filters>
        }
    };
    view! { <div class="audit-filters">{choices.view(fields)}</div> }.into_any()
}

/// A link can ask for a value that the log does not hold. It is offered too, or the filter would be in force unseen.
fn offered(mut choices: Vec<Choice>, asked: Option<String>) -> Vec<Choice> {
    let missing = asked.filter(|asked| choices.iter().all(|choice| choice.value != *asked));
    choices.extend(missing.map(|value| Choice::new(&value, term(&value))));
    choices.sort_by_key(|choice| choice.label.to_lowercase());
    choices.insert(0, Choice::new("", texts::ANY));
    choices
}

#[server(prefix = "/console", endpoint = "audit/choices")]
async fn list_choices() -> Answer<AuditChoices> {
    Ok(backend().platform.audit_choices(proof()?).await?)
}
