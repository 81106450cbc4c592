//! Where typed words can lead.

use fanfare_types::search::Matches;

use super::texts;
use crate::{
    pages::{account, mail, rankings, users},
    prelude::*,
};

#[derive(Clone, PartialEq)]
pub struct Destination {
    pub icon: Glyph,
    pub name: String,
    pub detail: String,
    pub kind: Option<Text>,
    pub href: Href,
}

/// The viewer's pages whose name, in either language, holds the words. With no words, the areas.
pub fn pages(words: &str) -> Vec<Destination> {
    let wanted = words.to_ascii_lowercase();
    let is_named = |name: Text| name.english.to_ascii_lowercase().contains(&wanted) || name.korean.contains(words);
    let mut pages = Vec::new();
    for area in Area::visible() {
        let mut add = |name: Text, detail: &str, path: &'static str| {
            let (name, detail) = (name.into(), detail.into());
            pages.push(Destination { icon: area.icon, name, detail, kind: Some(texts::PAGE), href: path.into() });
        };
        if is_named(area.name) {
            add(area.name, "", area.path);
        }
        for place in area.pages.iter().copied().flatten() {
            let is_listed = place.path == area.path && is_named(area.name);
            if !words.is_empty() && !is_listed && place.is_visible() && is_named(place.name) {
                add(place.name, area.name.get(), place.path);
            }
        }
    }
    if !words.is_empty() && is_named(account::YOUR_ACCOUNT) {
        let (icon, name, href) = (icons::LuUserCog, account::YOUR_ACCOUNT.into(), account::ACCOUNT.into());
        pages.push(Destination { icon, name, detail: String::new(), kind: Some(texts::PAGE), href });
    }
    pages
}

pub fn things(Matches { users, products, broadcasts }: &Matches) -> Vec<Destination> {
    let mut things = Vec::new();
    let mut add = |icon, kind, name: &str, detail: String, href| {
        let detail = if detail == name { String::new() } else { detail };
        things.push(Destination { icon, name: name.into(), detail, kind: Some(kind), href });
    };
    for user in users {
        add(icons::LuUser, texts::USER, user.label(), user.id.to_string(), users::user_href(&user.id));
    }
    for product in products {
        let href = rankings::product_href(&product.id, &rankings::Asked::default());
        add(icons::LuPackage, texts::PRODUCT, product.title(), rankings::product_detail(product), href);
    }
    for broadcast in broadcasts {
        let (status, href) = (mail::status_name(broadcast.status), mail::broadcast_href(broadcast.id));
        add(icons::LuMail, texts::BROADCAST, &broadcast.mail.title, status.into(), href);
    }
    things
}

/// Each area's own search, which lists more than fits here.
pub fn searches(words: &str) -> Vec<Destination> {
    let search = |area: &Area| {
        let href = area.find.filter(|_| !words.is_empty())?(words);
        let name = texts::find_in(words, area.name);
        Some(Destination { icon: icons::LuSearch, name, detail: String::new(), kind: None, href })
    };
    Area::visible().filter_map(search).collect()
}

#[server(prefix = "/console", endpoint = "search")]
pub async fn search(words: String) -> Answer<Matches> {
    Ok(backend().search(proof()?, &words).await?)
}
