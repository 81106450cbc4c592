//! The console's pages and exports, found by following an admin's links.

use std::collections::{HashSet, VecDeque};

use anyhow::{Context, Result, ensure};
use hyper::header::{CONTENT_TYPE, COOKIE, HeaderValue, SET_COOKIE};
use tokio::sync::OnceCell;

use super::Times;
use crate::bench::Bench;
use crate::http::Call;
use crate::sample::timed;

const VISITS_PER_ROUND: u32 = 7;

pub struct Console {
    cookie: HeaderValue,
}

impl Console {
    /// Signed in as the first admin, whose link works only once.
    pub async fn of(bench: &Bench) -> Result<&'static Self> {
        static CONSOLE: OnceCell<Console> = OnceCell::const_new();
        let join = async || {
            let link = bench.server.setup_link().context("the server printed no link for the first admin")?;
            let (_, token) = link.split_once('?').context("the link has no token")?;
            let form =
                format!("{token}&name=Admin&email=admin%40example.com&password=only-for-this-benchmark&time_zone=UTC");
            let kind = HeaderValue::from_static("application/x-www-form-urlencoded");
            let answer =
                bench.connect().await?.exchange(Call::post("/console/join", form).with(CONTENT_TYPE, kind)).await?;
            ensure!(answer.status().is_success(), "cannot join: {answer:?}");
            let cookies = answer.headers().get_all(SET_COOKIE).into_iter();
            let cookies: Vec<_> = cookies.filter_map(|cookie| cookie.to_str().ok()?.split(';').next()).collect();
            Ok(Self { cookie: cookies.join("; ").try_into()? })
        };
        CONSOLE.get_or_try_init(join).await
    }

    pub fn get(&self, path: &str) -> Call {
        Call::get(path).with(COOKIE, self.cookie.clone())
    }
}

pub async fn time(bench: &Bench) -> Result<Times> {
    let (console, mut browser) = (Console::of(bench).await?, bench.connect().await?);
    let busy_reader = format!("/users/u{}", bench.sizes.cached_feeds);
    let mut waiting = VecDeque::from(["/", &busy_reader, "/users?q=User"].map(str::to_owned));
    let (mut seen, mut times) = (HashSet::new(), Times::new());
    while let Some(path) = waiting.pop_front() {
        if !seen.insert(shape(&path)) {
            continue;
        }
        let mut page = Default::default();
        for _ in 0..bench.options.rounds * VISITS_PER_ROUND {
            let visit = async { browser.send(console.get(&path)).await.map(|body| page = body) };
            times.entry(shape(&path)).or_default().push(timed(visit).await?);
        }
        waiting.extend(links(&String::from_utf8_lossy(&page)));
    }
    Ok(times)
}

fn links(page: &str) -> impl Iterator<Item = String> {
    let targets = page.split(" href=\"").skip(1).filter_map(|rest| rest.split(['"', '#']).next());
    targets.filter(|it| it.starts_with('/') && !it.starts_with("/assets/")).map(|it| it.replace("&amp;", "&"))
}

/// Links that differ only in ids and in the values of their parameters lead to the same page.
fn shape(link: &str) -> String {
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let segments = path.split('/').map(|part| if part.contains(char::is_numeric) { "…" } else { part });
    let last_name = query.rsplit('&').find_map(|pair| Some(format!("?{}", pair.split_once('=')?.0)));
    segments.collect::<Vec<_>>().join("/") + &last_name.unwrap_or_default()
}
