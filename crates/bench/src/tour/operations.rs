//! Every API operation, by the script in operations.txt.

use anyhow::{Context, Result, ensure};
use chrono::{Days, Utc};
use serde_json::Value;

use super::Times;
use crate::bench::Bench;
use crate::http::Call;
use crate::sample::timed;

const SCRIPT: &str = include_str!("operations.txt");

pub async fn time(bench: &Bench) -> Result<Times> {
    check_coverage(bench).await?;
    let (mut api, mut times) = (bench.connect().await?, Times::new());
    for _ in 0..bench.options.rounds {
        let today = Utc::now().date_naive();
        let mut variables = vec![
            ("$new".to_owned(), format!("tour{}", bench.serial())),
            ("$reader".to_owned(), format!("u{}", bench.sizes.cached_feeds + bench.below(bench.sizes.busy_readers))),
            ("$yesterday".to_owned(), (today - Days::new(1)).to_string()),
            ("$last_month".to_owned(), (today - Days::new(30)).to_string()),
        ];
        for Step { method, path, body, keep } in steps() {
            let fill = |text: &str| variables.iter().fold(text.to_owned(), |text, (name, it)| text.replace(name, it));
            let (call, mut answer) = (Call::new(method.parse()?, fill(path), fill(body)), Default::default());
            let elapsed = timed(async { api.send(call).await.map(|body| answer = body) }).await?;
            times.entry(format!("{method} {path}")).or_default().push(elapsed);
            if let Some((name, pointer)) = keep {
                let answer: Value = serde_json::from_slice(&answer)?;
                let value = answer.pointer(pointer).with_context(|| format!("{path} gave no {pointer}"))?;
                variables.push((name.to_owned(), value.to_string().replace('"', "")));
            }
            bench.settle().await?;
        }
    }
    Ok(times)
}

struct Step {
    method: &'static str,
    path: &'static str,
    body: &'static str,
    /// A variable, and where in the answer its value is.
    keep: Option<(&'static str, &'static str)>,
}

fn steps() -> impl Iterator<Item = Step> {
    SCRIPT.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let (call, keep) = line.split_once(" -> ").unwrap_or((line, ""));
        let mut words = call.splitn(3, ' ');
        let (method, path, body) = (words.next()?, words.next()?, words.next().unwrap_or_default());
        Some(Step { method, path, body, keep: keep.split_once(' ') })
    })
}

async fn check_coverage(bench: &Bench) -> Result<()> {
    // One is refused once there is a broadcast, and the other needs a purge that is under way.
    const LEFT_OUT: [(&str, &str); 2] = [("put", "/v1/mail/first-index"), ("patch", "/v1/deletions/{id}")];
    let description = bench.json(Call::get("/openapi.json")).await?;
    for (template, methods) in description["paths"].as_object().into_iter().flatten() {
        for method in methods.as_object().into_iter().flat_map(|methods| methods.keys()) {
            let is_timed = steps().any(|step| step.method.eq_ignore_ascii_case(method) && fits(step.path, template));
            ensure!(
                is_timed || LEFT_OUT.contains(&(method, template)),
                "operations.txt has no line for {method} {template}"
            );
        }
    }
    Ok(())
}

fn fits(path: &str, template: &str) -> bool {
    let [path, template] = [path, template].map(|it| it.split('?').next().unwrap_or(it).split('/').collect::<Vec<_>>());
    path.len() == template.len()
        && path.iter().zip(template).all(|(part, wanted)| *part == wanted || wanted.starts_with('{'))
}
