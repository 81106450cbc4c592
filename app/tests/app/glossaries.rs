//! Reads the source for refusals, so that none can reach a Korean page in English.

use std::{collections::HashSet, fs, path::Path};

use fanfare_app::{
    refusal::{Refusal, glossaries},
    text::Language,
};
use fanfare_types::Problem;

/// Everything that a server function can call.
const SOURCES: &[&str] = &[
    "app/src",
    "crates/backend/src",
    "crates/feed/src",
    "crates/mail/src",
    "crates/platform/src",
    "crates/ranking/src",
    "crates/types/src",
    "crates/users/src",
];

/// The codes, and the beginnings of details, that only a program can meet.
const ONLY_FOR_PROGRAMS: &[&str] = &[
    "already_claimed",
    "approval_required",
    "id_conflict",
    "idempotency_key_reused",
    "import_undone",
    "key_expired",
    "reserved_id",
    "token_expired",
    "too_many_follows",
    "unclaimed_rewards",
    "a key holds 1 to",
    "attributes hold at most",
    "created_at lies more than",
    "data cannot be decoded",
    "data holds at most",
    "the body is not a URL-encoded form",
];

#[test]
fn every_refusal_has_words() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let problems: Vec<_> = SOURCES.iter().flat_map(|source| problems_under(&root.join(source))).collect();
    assert!(problems.len() > 100, "the search found only {} refusals", problems.len());

    let is_for_programs = |problem: &Problem| {
        ONLY_FOR_PROGRAMS.iter().any(|known| problem.code == *known || problem.detail.starts_with(known))
    };
    let wordless: Vec<_> = (problems.into_iter())
        .filter(|problem| !is_for_programs(problem) && Refusal(problem.clone()).words(Language::Korean).is_none())
        .map(|problem| format!("{}: {}", problem.code, problem.detail))
        .collect();
    assert!(wordless.is_empty(), "add these to an area's refusals, or to refusal/details.rs: {wordless:#?}");
}

#[test]
fn no_code_has_two_texts() {
    let mut seen = HashSet::new();
    let repeated: Vec<_> = glossaries().flatten().map(|(code, _)| code).filter(|code| !seen.insert(*code)).collect();
    assert!(repeated.is_empty(), "{repeated:?}");
}

fn problems_under(path: &Path) -> Vec<Problem> {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().flat_map(|entry| problems_under(&entry.unwrap().path())).collect();
    }
    let source = fs::read_to_string(path).unwrap_or_default();
    source.match_indices("Problem::").filter_map(|(at, _)| problem_at(&source[..at], &source[at..])).collect()
}

/// None where the source does not spell it out, as when a parser's error is passed on.
fn problem_at(before: &str, call: &str) -> Option<Problem> {
    let (constructor, rest) = call.strip_prefix("Problem::")?.split_once('(')?;
    let arguments = arguments(rest);
    let (code, detail) = match (constructor, arguments.as_slice()) {
        ("invalid" | "too_large", [_, detail]) => ("invalid_input", *detail),
        ("conflict" | "not_found", [code, detail]) | ("new", [_, code, detail]) => (literal(code)?, *detail),
        _ => return None,
    };
    let statement_before = before.rsplit_once("let detail =").filter(|(_, since)| since.matches(';').count() <= 2);
    let detail = if detail == "detail" { statement_before.map_or("", |(_, since)| since) } else { detail };
    let detail = literal(detail).filter(|detail| detail.contains(' ')).or((code != "invalid_input").then_some(""))?;
    Some(Problem::new(422, code, filled_in(detail)))
}

/// Those of the call that `rest` lies inside.
fn arguments(rest: &str) -> Vec<&str> {
    let (mut arguments, mut start, mut depth, mut in_text) = (Vec::new(), 0, 0, false);
    for (at, letter) in rest.char_indices() {
        match letter {
            '"' if !rest[..at].ends_with('\\') => in_text = !in_text,
            _ if in_text => {}
            '(' => depth += 1,
            ')' if depth > 0 => depth -= 1,
            ',' | ')' if depth == 0 => {
                arguments.extend(Some(rest[start..at].trim()).filter(|argument| !argument.is_empty()));
                start = at + 1;
                if letter == ')' {
                    break;
                }
            }
            _ => {}
        }
    }
    arguments
}

fn literal(expression: &str) -> Option<&str> {
    expression.split('"').nth(1)
}

fn filled_in(template: &str) -> String {
    let parts: Vec<_> = template.split('{').map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect();
    parts.join("7")
}
