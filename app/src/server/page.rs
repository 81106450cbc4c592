//! Renders a page, whole, once all its data has come.

use std::sync::Arc;

use axum::{
    body::Body,
    extract::Request,
    http::{HeaderMap, HeaderValue, StatusCode, header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use chrono_tz::Tz;
use fanfare_platform::new_secret;
use leptos::{nonce::use_nonce, prelude::*};
use leptos_axum::ResponseOptions;
use leptos_meta::MetaTags;

use super::{
    AssetUrls, cookies, defence,
    functions::{self, Fields, Success, refuse, status_of},
    visit::{LANGUAGE_COOKIE, THEME_COOKIE, Visit},
};
use crate::{
    App,
    href::Href,
    pages::{
        account::ACCOUNT,
        entrance::{SIGN_IN, is_entrance, safe_destination},
    },
    text::Language,
    ui::{FORM_FIELD, FUNCTION_FIELD, PostedForm},
    viewer::{Theme, Viewer, viewer},
};

pub async fn show(visit: Visit, request: Request) -> Response {
    let (request, _) = request.into_parts();
    match detour(&visit, &request) {
        Some(detour) => detour.into_response(),
        None => render(visit, request, None).await,
    }
}

/// A form that was posted without scripts. A refusal, or an answer to show, comes back inside the same page.
pub async fn submit(visit: Visit, request: Request) -> Response {
    let (request, body) = request.into_parts();
    if let Some(detour) = detour(&visit, &request) {
        return detour.into_response();
    }
    let fields = match Fields::read(body).await {
        Ok(fields) => fields,
        Err(problem) => return refuse(problem),
    };
    let function = fields.value(FUNCTION_FIELD).unwrap_or_default();
    let (status, headers, outcome) = match functions::call(visit.clone(), function, &request, &fields).await {
        Ok(Success { mut headers, json }) if headers.contains_key(header::LOCATION) || json == "null" => {
            let back = HeaderValue::try_from(safe_destination(Some(own_url(&request)))).expect("it is printable ASCII");
            headers.entry(header::LOCATION).or_insert(back);
            return (StatusCode::SEE_OTHER, headers).into_response();
        }
        Ok(Success { headers, json }) => (StatusCode::OK, headers, Ok(json)),
        Err(problem) => (status_of(&problem), HeaderMap::new(), Err(problem.into())),
    };
    let form = fields.value(FORM_FIELD).unwrap_or_default().to_owned();
    let fields = fields.pairs.into_iter().filter(|(name, _)| !name.contains("password")).collect();
    let mut page = render(visit, request, Some(PostedForm { form, fields, outcome })).await;
    for cookie in headers.get_all(header::SET_COOKIE) {
        page.headers_mut().append(header::SET_COOKIE, cookie.clone());
    }
    if page.status().is_success() {
        *page.status_mut() = status;
    }
    page
}

/// To sign-in for a stranger, and past it for a member. One who must enrol would find every other page refused.
fn detour(visit: &Visit, request: &Parts) -> Option<Redirect> {
    let target = match (&visit.member, request.uri.path()) {
        (None, path) if is_entrance(path) => return None,
        (None, _) if own_url(request) == "/" => SIGN_IN.to_owned(),
        (None, _) => Href::new(SIGN_IN).with("next", own_url(request)).to_string(),
        (Some(_), SIGN_IN) => {
            let asked = Href::new(SIGN_IN).with_query(request.uri.query().unwrap_or_default());
            safe_destination(asked.value("next")).to_owned()
        }
        (Some(member), path) if member.must_enrol && path != ACCOUNT && !is_entrance(path) => ACCOUNT.to_owned(),
        (Some(_), _) => return None,
    };
    Some(Redirect::to(&target))
}

pub async fn render(visit: Visit, request: Parts, submission: Option<PostedForm>) -> Response {
    let viewer = match describe_viewer(&visit, &request.headers, submission).await {
        Ok(viewer) => Arc::new(viewer),
        Err(error) => return refuse(error),
    };
    let console = Arc::clone(&visit.console);
    let provide = move || {
        provide_context(visit.clone());
        provide_context(Arc::clone(&viewer));
    };
    let render = leptos_axum::render_app_async_with_context(provide, move || document(&console.options.assets));
    render(Request::from_parts(request, Body::empty())).await
}

async fn describe_viewer(
    visit: &Visit,
    headers: &HeaderMap,
    submission: Option<PostedForm>,
) -> fanfare_platform::Result<Viewer> {
    let installation = visit.console.backend.platform.installation().await?;
    let text = |name| headers.get(name).and_then(|value: &HeaderValue| value.to_str().ok()).unwrap_or_default();
    let options = &visit.console.options;
    let [language, theme] =
        [LANGUAGE_COOKIE, THEME_COOKIE].map(|name| cookies::read(headers, name).unwrap_or_default());
    Ok(Viewer {
        member: visit.member.clone(),
        language: [&language, text(header::ACCEPT_LANGUAGE)]
            .into_iter()
            .find_map(Language::preferred)
            .unwrap_or_default(),
        theme: Theme::ALL.into_iter().find(|known| known.as_str() == theme).unwrap_or(Theme::System),
        zone: installation.time_zone.parse().unwrap_or(Tz::UTC).into(),
        origin: visit.console.origin(headers),
        single_sign_on: options.single_sign_on.as_ref().map(|provider| provider.name().to_owned()),
        environment: options.environment.clone(),
        is_demo: installation.is_demo,
        icon_url: options.assets.icon.to_owned(),
        page_token: new_secret(),
        submission,
    })
}

fn document(assets: &AssetUrls) -> AnyView {
    let &AssetUrls { script, wasm, stylesheet, icon } = assets;
    let nonce = use_nonce().expect("leptos_axum provides one").to_string();
    let policy = HeaderValue::try_from(defence::page_policy(&nonce)).expect("a nonce is base64");
    expect_context::<ResponseOptions>().insert_header(header::CONTENT_SECURITY_POLICY, policy);
    let start = format!(
        "import load, {{ hydrate }} from '{script}'; await load({{ module_or_path: '{wasm}' }}); hydrate(); \
         document.documentElement.dataset.hydrated = '';"
    );
    view! {
        <!DOCTYPE html>
        <html lang=viewer().language.tag() data-theme=viewer().theme.as_str()>
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href=icon />
                <link rel="stylesheet" href=stylesheet />
                <script type="module" nonce=nonce>{start}</script>
                <MetaTags />
            </head>
            <body><App /></body>
        </html>
    }
    .into_any()
}

fn own_url(request: &Parts) -> &str {
    request.uri.path_and_query().map_or("/", |url| url.as_str())
}
