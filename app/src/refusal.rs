//! The error of every server function, and its words.

use std::{fmt::Display, str::FromStr};

use fanfare_types::Problem;
use leptos::server_fn::{
    codec::JsonEncoding,
    error::{FromServerFnError, ServerFnErrorErr},
};
use serde::{Deserialize, Serialize};

use crate::{area::look_up, pages::AREAS, text::Language, viewer::viewer};

pub type Answer<T> = Result<T, Refusal>;

/// A [`Problem`], on the wire as well. The wrapper lets it implement Leptos's trait.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Refusal(pub Problem);

/// Reads what was typed into the field `name`.
pub fn parse_field<T: FromStr<Err: Display>>(name: &str, typed: &str) -> Result<T, Problem> {
    match typed.trim() {
        "" => Err(Problem::new(422, "required", format!("{name} cannot be empty")).at(name)),
        typed => typed.parse().map_err(|error: T::Err| Problem::invalid(name, error.to_string())),
    }
}

impl Refusal {
    pub fn status(&self) -> u16 {
        self.0.status
    }

    /// The text for its code, or else the problem's own English detail.
    pub fn message(&self) -> String {
        let Problem { code, detail, .. } = &self.0;
        if let Some(text) = look_up(AREAS.iter().map(|area| area.refusals).chain([GENERAL]), code) {
            return text.into();
        }
        let mut letters = detail.trim_end_matches('.').chars();
        let sentence = format!("{}{}.", letters.next().unwrap_or_default().to_uppercase(), letters.as_str());
        match viewer().language {
            Language::English => sentence,
            Language::Korean => format!("{} {sentence}", if self.0.field.is_some() { INVALID } else { REFUSED }),
        }
    }

    /// The message, if the field at fault is `field` or lies inside it. `a[b]` and `a.b` are the same field.
    pub fn at(&self, field: &str) -> Option<String> {
        let dotted = |path: &str| path.replace('[', ".").replace(']', "") + ".";
        dotted(self.0.field.as_ref()?).starts_with(&dotted(field)).then(|| self.message())
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        Self(problem)
    }
}

#[cfg(feature = "ssr")]
impl From<fanfare_platform::Error> for Refusal {
    fn from(error: fanfare_platform::Error) -> Self {
        Self(error.into())
    }
}

impl FromServerFnError for Refusal {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        Self(match error {
            ServerFnErrorErr::Args(detail) | ServerFnErrorErr::MissingArg(detail) => {
                match detail.strip_prefix("missing field `").and_then(|rest| rest.strip_suffix('`')) {
                    Some(field) => Problem::new(422, "required", &detail).at(field),
                    None => Problem::new(422, "invalid_input", detail),
                }
            }
            // An answer that cannot be read comes from a proxy in front of a server that is away.
            ServerFnErrorErr::Request(detail) | ServerFnErrorErr::Deserialization(detail) => {
                Problem::new(503, "unreachable", detail)
            }
            other => Problem::new(500, "internal", other.to_string()),
        })
    }
}

crate::texts! {
    INVALID = "This value is not valid.", "올바르지 않은 값입니다.";
    REFUSED = "This was refused.", "요청이 거부되었습니다.";
}

crate::glossary! {
    GENERAL:
    "required" = "This is required.", "필수 항목입니다.";
    "unauthenticated" = "Your session has ended. Sign in again.", "세션이 만료되었습니다. 다시 로그인하세요.";
    "forbidden" = "Your role does not allow this. An admin can help.", "현재 역할에는 권한이 없습니다. 관리자에게 문의하세요.";
    "cross_site_request" = "This request came from another site.", "다른 사이트에서 보낸 요청입니다.";
    "too_many_requests" = "Too many attempts. Try again in a few minutes.", "시도가 너무 많습니다. 몇 분 뒤에 다시 시도하세요.";
    "invalid_cursor" = "This link to a page of the list is not valid.", "목록의 페이지 링크가 올바르지 않습니다.";
    "unreachable" = "The server did not answer. Check the connection and try again.",
        "서버가 응답하지 않습니다. 연결을 확인하고 다시 시도하세요.";
    "unavailable" = "The database is not answering. Try again shortly.", "데이터베이스가 응답하지 않습니다. 잠시 뒤에 다시 시도하세요.";
    "internal" = "The server failed. Its log has the cause.", "서버 오류가 발생했습니다. 원인은 서버 로그에 있습니다.";
    "wrong_credentials" = "The email or password is wrong.", "이메일 또는 비밀번호가 올바르지 않습니다.";
    "invalid_email" = "This is not an email address.", "이메일 주소 형식이 아닙니다.";
    "email_taken" = "An account has this email already.", "이미 이 이메일을 쓰는 계정이 있습니다.";
    "password_too_short" = "This password is too short.", "비밀번호가 너무 짧습니다.";
    "unknown_time_zone" = "Choose a time zone, such as Asia/Seoul.", "Asia/Seoul과 같은 시간대를 선택하세요.";
    "invitation_gone" = "This link was used already, or has expired.", "이미 사용했거나 만료된 링크입니다.";
    "user_not_found" = "There is no such user.", "해당 사용자가 없습니다.";
}
