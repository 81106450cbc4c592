//! A mail as a player sees it, and its rewards in a line.

use std::fmt::Display;

use chrono::{DateTime, Utc};
use fanfare_types::{
    ItemId,
    mail::{Action, Catalogue, ItemIcon, NewBroadcast, Reward, rewards_of, with_name},
};

use super::texts;
use crate::{prelude::*, text::in_reading_order};

pub struct Letter<'a> {
    pub title: &'a str,
    pub content: &'a str,
    pub actions: &'a [Action],
    pub expires_at: Option<DateTime<Utc>>,
}

impl Letter<'_> {
    pub fn view(self, catalogue: &Catalogue) -> AnyView {
        let tile = |Reward { item, quantity }| {
            view! {
                <li>
                    {item_icon(catalogue, &item)}
                    <strong class="figure">{number(quantity)}</strong>
                    <span class="muted small prose">{item_name(catalogue, &item)}</span>
                </li>
            }
        };
        let tiles: Vec<_> = rewards_of(self.actions).into_iter().map(tile).collect();
        let link = |action: &Action| match action {
            Action::Link { url } => {
                Some(view! { <p class="letter-link small"><Icon icon=icons::LuLink />{url.clone()}</p> })
            }
            Action::Reward { .. } => None,
        };
        let links = self.actions.iter().filter_map(link).collect_view();
        view! {
            <article class="letter">
                <strong class="prose">{self.title.to_owned()}</strong>
                <p class="prose">{self.content.to_owned()}</p>
                {(!tiles.is_empty()).then(|| view! { <ul class="letter-rewards">{tiles}</ul> })}
                {links}
                {self.expires_at.map(|at| view! { <p class="muted small">{texts::expires_on(time_text(at))}</p> })}
            </article>
        }
        .into_any()
    }
}

/// The mail in each of its languages, for a made-up player.
pub fn in_each_language(mail: &NewBroadcast, catalogue: &Catalogue) -> AnyView {
    let default = (texts::DEFAULT_LANGUAGE.get(), &mail.title, &mail.content);
    let translated = mail.translations.iter().map(|(tag, text)| (tag.as_str(), &text.title, &text.content));
    let one = |(language, title, content): (&str, &String, &String)| {
        let (title, content) =
            (with_name(title, texts::SAMPLE_NAME.get()), with_name(content, texts::SAMPLE_NAME.get()));
        let letter = Letter { title: &title, content: &content, actions: &mail.actions, expires_at: mail.expires_at };
        view! { <div class="stack tight"><span class="muted small">{language.to_owned()}</span> {letter.view(catalogue)}</div> }
    };
    [default].into_iter().chain(translated).map(one).collect_view().into_any()
}

pub fn reward_chips(catalogue: &Catalogue, rewards: &[Reward]) -> AnyView {
    let chips = rewards.iter().map(|reward| amount(catalogue, &reward.item, reward.quantity)).collect_view();
    view! { <div class="row">{chips}</div> }.into_any()
}

pub fn amount(catalogue: &Catalogue, item: &ItemId, quantity: impl Display) -> AnyView {
    let (icon, name) = (item_icon(catalogue, item), item_name(catalogue, item));
    let (title, times) = (name.clone(), format!(" × {}", number(quantity)));
    view! { <span class="reward">{icon} <span class="truncate" title=title>{name}</span> {times}</span> }.into_any()
}

pub fn amount_text(catalogue: &Catalogue, item: &ItemId, quantity: impl Display) -> String {
    in_reading_order(format!("{} × {}", item_name(catalogue, item), number(quantity)))
}

pub fn item_name(catalogue: &Catalogue, item: &ItemId) -> String {
    catalogue.item(item).map_or_else(|| item.to_string(), |item| item.name.clone())
}

pub fn item_icon(catalogue: &Catalogue, item: &ItemId) -> AnyView {
    let (icon, _) = icon_and_name(catalogue.item(item).map_or(ItemIcon::Gift, |item| item.icon));
    view! { <span class="reward-icon"><Icon icon /></span> }.into_any()
}

pub fn icon_and_name(icon: ItemIcon) -> (Glyph, Text) {
    match icon {
        ItemIcon::Gift => (icons::LuGift, texts::GIFT_ICON),
        ItemIcon::Gem => (icons::LuGem, texts::GEM_ICON),
        ItemIcon::Coins => (icons::LuCoins, texts::COINS_ICON),
        ItemIcon::Lightning => (icons::LuZap, texts::LIGHTNING_ICON),
        ItemIcon::Ticket => (icons::LuTicket, texts::TICKET_ICON),
        ItemIcon::Heart => (icons::LuHeart, texts::HEART_ICON),
        ItemIcon::Star => (icons::LuStar, texts::STAR_ICON),
        ItemIcon::Key => (icons::LuKeyRound, texts::KEY_ICON),
        ItemIcon::Sword => (icons::LuSword, texts::SWORD_ICON),
        ItemIcon::Shield => (icons::LuShield, texts::SHIELD_ICON),
        ItemIcon::Crown => (icons::LuCrown, texts::CROWN_ICON),
        ItemIcon::Potion => (icons::LuFlaskRound, texts::POTION_ICON),
    }
}

/// What `fetch` answers, with the catalogue that names its rewards.
pub async fn with_catalogue<T>(fetch: impl Future<Output = Answer<T>>) -> Answer<(T, Catalogue)> {
    Ok((fetch.await?, read_catalogue().await?))
}

#[server(prefix = "/console", endpoint = "mail/catalogue")]
pub async fn read_catalogue() -> Answer<Catalogue> {
    Ok(backend().mail.catalogue(proof()?).await?)
}
