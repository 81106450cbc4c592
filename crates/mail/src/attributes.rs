//! Compiles rules on attributes to SQL/JSON paths, which Postgres tests quickly enough to count a million users.

use fanfare_types::mail::{AttributeRule, Audience};
use serde_json::Value;

/// One path for each rule. It finds a value in a user's attributes if the rule holds.
pub(crate) fn attribute_paths(audience: Option<&Audience>) -> Vec<String> {
    audience.iter().flat_map(|audience| audience.attributes.iter().flatten()).map(path_of).collect()
}

fn path_of(rule: &AttributeRule) -> String {
    let tests = [
        Some("@ != null".to_owned()),
        rule.one_of.as_deref().map(is_among),
        // Comparing a number with text is unknown, and so is its negation. `exists` is true or false.
        rule.none_of.as_deref().map(|values| format!("!exists(@ ? {})", is_among(values))),
        rule.at_least.map(|least| format!("@.double() >= {least}")),
        rule.at_most.map(|most| format!("@.double() <= {most}")),
    ];
    format!("strict $.{} ? ({})", quoted(&rule.name), tests.into_iter().flatten().collect::<Vec<_>>().join(" && "))
}

/// `30` is both the text and the number, since an attribute that came from a CSV file may be either.
fn is_among(values: &[String]) -> String {
    let literal = |text: &String| match text.parse().ok()? {
        Value::Number(number) => {
            number.as_i64().map(|whole| whole.to_string()).or(number.as_f64().map(|it| it.to_string()))
        }
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    };
    let literals = values.iter().filter_map(literal);
    let tests: Vec<_> =
        values.iter().map(|value| quoted(value)).chain(literals).map(|value| format!("@ == {value}")).collect();
    format!("({})", tests.join(" || "))
}

/// A path's strings are JSON's.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}
