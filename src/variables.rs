//! Reads `FANFARE_` variables. A refusal names the variable but never repeats its value, which may be a secret.

use std::env::{self, VarError};
use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use url::Url;

/// An empty value is refused rather than taken as unset: it is usually a secret that failed to load.
pub fn read<T>(name: &str, parse: impl FnOnce(&str) -> Result<T>) -> Result<Option<T>> {
    let parsed = match env::var(name) {
        Err(VarError::NotPresent) => return Ok(None),
        Err(VarError::NotUnicode(_)) => Err(anyhow!("it is not UTF-8")),
        Ok(text) if text.trim().is_empty() => Err(anyhow!("it is empty")),
        Ok(text) => parse(&text),
    };
    parsed.map(Some).with_context(|| format!("{name} is not valid"))
}

pub fn text(value: &str) -> Result<String> {
    Ok(value.to_owned())
}

pub fn path(value: &str) -> Result<PathBuf> {
    Ok(value.into())
}

pub fn number_in(range: RangeInclusive<u32>) -> impl FnOnce(&str) -> Result<u32> {
    move |value| {
        let number = value.parse::<u32>().ok().filter(|number| range.contains(number));
        number.with_context(|| format!("it must be a whole number from {} to {}", range.start(), range.end()))
    }
}

/// What the file that the variable names holds.
pub fn file(value: &str) -> Result<Vec<u8>> {
    fs::read(value).context("it must name a file that can be read")
}

/// Where a Fanfare server is reached, without a closing slash.
pub fn server_url(value: &str) -> Result<String> {
    let url = Url::parse(value).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    let url = url.context("it must be a URL such as https://fanfare.example.com")?;
    let origin = url.origin().ascii_serialization();
    ensure!(url.as_str() == format!("{origin}/"), "it must hold only a scheme, a host and a port");
    Ok(origin)
}

/// The data directory that was asked for, by flag or by variable.
pub fn chosen_data_directory(flag: Option<PathBuf>) -> Result<Option<PathBuf>> {
    Ok(flag.or(read("FANFARE_DATA_DIR", path)?))
}
