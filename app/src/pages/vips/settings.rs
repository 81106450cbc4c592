//! The feed's settings. A threshold is tried before it is applied.

use fanfare_types::feed::{FeedSettings, MIN_CACHED_POSTS, ThresholdEffect, demotion_threshold};

use super::texts;
use crate::prelude::*;

#[component]
pub(super) fn ThresholdCard() -> impl IntoView {
    let tried = query("threshold");
    let settings = load(|| (), |()| read_settings());
    let trial = load(
        move || tried.get(),
        |tried| async move {
            match tried {
                Some(threshold) => try_threshold(threshold).await.map(Some),
                None => Ok(None),
            }
        },
    );
    let current = |FeedSettings { vip_threshold, .. }| {
        let margin = texts::demoted_below(number(demotion_threshold(vip_threshold)));
        view! { <Stats><Stat label=texts::FOLLOWERS value=number(vip_threshold)>{margin}</Stat></Stats> }
    };
    view! {
        <Card title=texts::THRESHOLD>
            {settings.view(current)}
            <Filters verb=texts::TRY><Input name="threshold" kind="number" label=texts::ANOTHER_VALUE min="1" required=true /></Filters>
            {trial.view(|effect| effect.filter(|effect| effect.vip_threshold != effect.current.vip_threshold).map(proposal))}
        </Card>
    }
}

#[component]
pub(super) fn CacheCard() -> impl IntoView {
    let settings = load(|| (), |()| read_settings());
    let form = |settings: FeedSettings| {
        let value = settings.cached_posts.to_string();
        view! {
            <SettingForm settings subject="cache" verb=texts::SAVE>
                <Input
                    name="cached_posts" kind="number" label=texts::CACHED_POSTS hint=texts::CACHED_POSTS_HINT value
                    min=MIN_CACHED_POSTS.to_string() required=true
                />
            </SettingForm>
        }
    };
    view! { <Card title=texts::CACHE>{settings.view(form)}</Card> }
}

/// Saves the settings that its children name, unless a colleague has changed them since `settings` were read.
#[component]
pub fn SettingForm(
    settings: FeedSettings,
    /// Tells the forms of one page apart.
    subject: &'static str,
    #[prop(into)] verb: String,
    children: Children,
) -> impl IntoView {
    view! {
        <Form action=action!(SaveSettings, subject) done=texts::SAVED keep=true>
            <Hidden name="seen[vip_threshold]" value=settings.vip_threshold.to_string() />
            <Hidden name="seen[cached_posts]" value=settings.cached_posts.to_string() />
            <Hidden name="seen[cleanup_rows_per_second]" value=settings.cleanup_rows_per_second.to_string() />
            {children()}
            <div class="row end"><Button needs=Permission::ManageFeeds>{verb}</Button></div>
        </Form>
    }
    .into_any()
}

fn proposal(ThresholdEffect { current, vip_threshold, promoted, demoted }: ThresholdEffect) -> AnyView {
    view! {
        <SettingForm settings=current subject="threshold" verb=texts::apply_threshold(number(vip_threshold))>
            <Hidden name="vip_threshold" value=vip_threshold.to_string() />
            <Notice tone=Tone::Accent>{texts::would_move(number(promoted), number(demoted))}</Notice>
        </SettingForm>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "feed/settings")]
pub async fn read_settings() -> Answer<FeedSettings> {
    Ok(backend().feed.settings(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "feed/try-threshold")]
async fn try_threshold(threshold: String) -> Answer<ThresholdEffect> {
    Ok(backend().feed.threshold_effect(proof()?, parse_field("threshold", &threshold)?).await?)
}

#[server(prefix = "/console", endpoint = "feed/save-settings")]
async fn save_settings(
    vip_threshold: Option<String>,
    cached_posts: Option<String>,
    cleanup_rows_per_second: Option<String>,
    seen: Option<FeedSettings>,
) -> Answer<()> {
    let parse = |name, typed: Option<String>| typed.map(|typed| parse_field(name, &typed)).transpose();
    let change = fanfare_types::feed::FeedSettingsChange {
        vip_threshold: parse("vip_threshold", vip_threshold)?,
        cached_posts: parse("cached_posts", cached_posts)?,
        cleanup_rows_per_second: parse("cleanup_rows_per_second", cleanup_rows_per_second)?,
        seen,
    };
    Ok(backend().feed.change_settings(proof()?, change).await.map(drop)?)
}
