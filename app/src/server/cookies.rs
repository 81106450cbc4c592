//! The console's cookies. No script reads them, and no other site's form sends them.

use axum::http::{HeaderMap, HeaderValue, header};
use tower_sessions::cookie::{Cookie, SameSite, time::Duration};

use super::Console;

impl Console {
    /// Over HTTPS, a name that neither a plain page nor a sibling host can set.
    pub(super) fn cookie_name(&self, name: &str) -> String {
        if self.is_secure() { format!("__Host-{name}") } else { name.to_owned() }
    }

    /// A `Set-Cookie` header. A lifetime of zero removes the cookie.
    pub(super) fn cookie(&self, name: &str, value: &str, lifetime: Duration) -> HeaderValue {
        let cookie = Cookie::build((name, value)).path("/").http_only(true).same_site(SameSite::Lax);
        let cookie = cookie.secure(self.is_secure()).max_age(lifetime);
        HeaderValue::try_from(cookie.to_string()).expect("the names and values are plain or URL-encoded")
    }
}

pub fn read(headers: &HeaderMap, name: &str) -> Option<String> {
    let lines = headers.get_all(header::COOKIE).into_iter().filter_map(|line| line.to_str().ok());
    let found = lines.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name);
    found.map(|cookie| cookie.value().to_owned())
}
