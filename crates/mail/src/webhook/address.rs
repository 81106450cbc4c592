//! Where a webhook may point. Private addresses are allowed, since that is where a game's server usually is.

use std::net::{IpAddr, Ipv6Addr};

use fanfare_types::{Problem, limits, mail::MAX_URL_CHARS};
use url::{Host, Url};

/// Amazon's metadata service for IPv6, which lies outside the link-local range.
const AWS_METADATA: Ipv6Addr = Ipv6Addr::new(0xfd00, 0xec2, 0, 0, 0, 0, 0, 0x254);

/// Link-local addresses are where clouds hand out a machine's credentials.
pub fn is_forbidden(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local() || address == AWS_METADATA,
    }
}

/// A host's name is checked on every connection, by the addresses that it resolves to then.
pub fn checked_url(text: &str) -> Result<Url, Problem> {
    limits::check_text("url", text, MAX_URL_CHARS)?;
    let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url =
        url.ok_or_else(|| Problem::new(422, "invalid_url", "a webhook's address starts with https:// or http://"))?;
    match url.host() {
        Some(Host::Ipv4(address)) => check_all([address.into()]),
        Some(Host::Ipv6(address)) => check_all([address.into()]),
        Some(Host::Domain(_)) | None => Ok(()),
    }
    .map(|()| url)
}

pub fn check_all(addresses: impl IntoIterator<Item = IpAddr>) -> Result<(), Problem> {
    match addresses.into_iter().find(|address| is_forbidden(*address)) {
        Some(address) => Err(Problem::new(422, "link_local_address", format!("{address} is a link-local address"))),
        None => Ok(()),
    }
}
