//! The codes of an authenticator app (RFC 6238), and the recovery codes that stand in for them.

use anyhow::Context;
use base64::{Engine, prelude::BASE64_STANDARD};
use chrono::{DateTime, Utc};
use fanfare_types::staff::Enrolment;
use qrcode::{QrCode, render::svg};
use totp_rs::{Builder, Secret};

use crate::{Result, secret::hash};

const RECOVERY_CODES: usize = 10;

pub(super) fn new_secret() -> Vec<u8> {
    Secret::generate().to_vec()
}

pub(super) fn enrolment(secret: &[u8], email: &str) -> Result<Enrolment> {
    // In an app's label a colon ends the issuer.
    let label = Builder::new().with_issuer(Some("Fanfare")).with_account_name(email.replace(':', ""));
    let totp = label.with_secret(secret).build_noncompliant();
    let url = totp.to_url().map_err(|error| anyhow::anyhow!("cannot describe a second factor: {error}"))?;
    let image = QrCode::new(url).context("cannot draw a QR code")?.render::<svg::Color>().build();
    let qr_code = format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(image));
    Ok(Enrolment { secret: totp.secret().to_base32(), qr_code })
}

/// The 30-second step whose code this is, if that is the present one or a neighbour.
pub(super) fn step_of(secret: &[u8], typed: &str, now: DateTime<Utc>) -> Option<i64> {
    let totp = Builder::new().with_secret(secret).build_noncompliant();
    totp.check(&plain(typed), now.timestamp().cast_unsigned()).map(u64::cast_signed)
}

/// Of 80 random bits each, which is too many to find from a plain hash.
pub(super) fn new_recovery_codes() -> Vec<String> {
    let code = |_| {
        let letters = Secret::from(rand::random::<[u8; 10]>()).to_base32().to_ascii_lowercase();
        [0, 4, 8, 12].map(|start| &letters[start..start + 4]).join("-")
    };
    (0..RECOVERY_CODES).map(code).collect()
}

pub(super) fn recovery_hash(typed: &str) -> Vec<u8> {
    hash(plain(typed)).to_vec()
}

/// Apps show a code in groups, and people copy it so.
fn plain(typed: &str) -> String {
    typed.replace(|letter: char| letter.is_whitespace() || letter == '-', "").to_ascii_lowercase()
}
