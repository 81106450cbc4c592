//! What differs between an object before and after a change, field by field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

const MAX_VALUE_CHARS: usize = 300;
/// How much of what two long values have in common is shown before the place where they part.
const LEAD_IN_CHARS: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// A path, such as `actions[0].quantity`. Empty where the whole state is one value.
    pub field: String,
    pub before: Option<String>,
    pub after: Option<String>,
}

/// In order of field. Null and empty values count as absent, and long ones are cut to the place where they differ.
pub fn differences(before: Option<&Value>, after: Option<&Value>) -> Vec<Difference> {
    let mut fields = BTreeMap::<String, [Option<String>; 2]>::new();
    for (side, state) in [before, after].into_iter().enumerate() {
        visit_fields(state.unwrap_or(&Value::Null), String::new(), &mut |field, text| {
            fields.entry(field).or_default()[side] = Some(text);
        });
    }
    // A revision moves with every change, and so says nothing about this one.
    let changed = fields.into_iter().filter(|(field, [before, after])| before != after && field != "revision");
    changed.map(|(field, [before, after])| shortened(field, before, after)).collect()
}

fn visit_fields(value: &Value, path: String, visit: &mut impl FnMut(String, String)) {
    match value {
        Value::Object(members) => {
            let dot = if path.is_empty() { "" } else { "." };
            members.iter().for_each(|(name, member)| visit_fields(member, format!("{path}{dot}{name}"), visit));
        }
        Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
            items.iter().enumerate().for_each(|(index, item)| visit_fields(item, format!("{path}[{index}]"), visit));
        }
        plain => match text_of(plain) {
            text if text.is_empty() => {}
            text => visit(path, text),
        },
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

fn shortened(field: String, before: Option<String>, after: Option<String>) -> Difference {
    let [old, new] = [&before, &after].map(|text| text.as_deref().unwrap_or_default().chars());
    let is_long = [&old, &new].iter().any(|&text| text.clone().nth(MAX_VALUE_CHARS).is_some());
    let in_common = old.zip(new).take_while(|(old, new)| old == new).count();
    let skipped = if is_long { in_common.saturating_sub(LEAD_IN_CHARS) } else { 0 };
    let excerpt = |text: String| {
        let mut rest = text.chars().skip(skipped);
        let shown: String = rest.by_ref().take(MAX_VALUE_CHARS).collect();
        let [start, end] = [skipped > 0, rest.next().is_some()].map(|is_cut| if is_cut { "…" } else { "" });
        format!("{start}{shown}{end}")
    };
    Difference { field, before: before.map(excerpt), after: after.map(excerpt) }
}
