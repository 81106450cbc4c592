//! The pages before sign-in.

mod join;
mod sign_in;
mod texts;

pub use self::{join::JoinPage, sign_in::SignInPage};

pub const SIGN_IN: &str = "/sign-in";
pub const JOIN: &str = "/join";

pub fn is_entrance(path: &str) -> bool {
    path == SIGN_IN || path == JOIN
}

/// The asked-for place if it is on this site, or else the overview. Browsers read `//host`, `/\host` and such with a
/// tab inside as another site.
#[cfg(feature = "ssr")]
pub fn safe_destination(asked: Option<&str>) -> &str {
    let is_plain = |url: &str| url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    asked.filter(|url| url.starts_with('/') && !url.starts_with("//") && is_plain(url)).unwrap_or("/")
}
