//! What a page reads from the server.
//!
//! The server waits for it and sends it along with the HTML. The browser reads it again when its source changes, when
//! any form succeeds, and, if it is live, every few seconds.
//!
//! This file is compiled once for each use, so it only puts types on and off. [`Reading`] does the work.

use std::{any::Any, marker::PhantomData, sync::Arc};

use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::reading::{Encode, Fetch, Question, Reading, Untyped, Value};
use crate::refusal::Answer;

pub struct Data<T>(Reading, PhantomData<fn() -> T>);

/// Reads `fetch(source())`. Call it at the top of a page or component, never inside [`Data::view`]: the server and the
/// browser must create these in the same order.
pub fn load<Source, T, Fetching>(
    source: impl Fn() -> Source + Send + Sync + 'static,
    fetch: impl Fn(Source) -> Fetching + Send + Sync + 'static,
) -> Data<T>
where
    Source: PartialEq + Clone + Send + Sync + 'static,
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
    Fetching: Future<Output = Answer<T>> + Send + 'static,
{
    let encode: Option<Encode> = if cfg!(feature = "ssr") { Some(encode::<T>) } else { None };
    Data(Reading::once(Box::new(move || question(source())), untyped(fetch), encode), PhantomData)
}

/// Like [`load`], and keeps itself current while the tab is in view. Show [`Data::freshness`] near it.
pub fn live<Source, T, Fetching>(
    source: impl Fn() -> Source + Send + Sync + 'static,
    fetch: impl Fn(Source) -> Fetching + Send + Sync + 'static,
) -> Data<T>
where
    Source: PartialEq + Clone + Send + Sync + 'static,
    T: Serialize + DeserializeOwned + Send + Sync + 'static,
    Fetching: Future<Output = Answer<T>> + Send + 'static,
{
    Data(Reading::live(Box::new(move || question(source())), untyped(fetch), encode::<T>), PhantomData)
}

impl<T: Clone + DeserializeOwned + 'static> Data<T> {
    /// Shows the value, or why there is none. The old value stays while a new one loads.
    pub fn view<View: IntoAny>(self, show: impl Fn(T) -> View + Send + Sync + 'static) -> AnyView {
        self.0.view(Box::new(move |value| Ok(show(typed(value)?).into_any())))
    }

    /// The current value, for event handlers and effects.
    pub fn get(self) -> Option<T> {
        typed(&self.0.get()?).ok()
    }
}

impl<T> Data<T> {
    /// Says whether the figures are live, paused or stale.
    pub fn freshness(self) -> AnyView {
        self.0.freshness()
    }
}

impl<T> Clone for Data<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Data<T> {}

/// Counts the forms that have succeeded.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes(pub RwSignal<u32>);

fn question<Source: PartialEq + Send + Sync + 'static>(source: Source) -> Question {
    Question { source: Arc::new(source), equals: |one, other| one.downcast_ref::<Source>() == other.downcast_ref() }
}

fn untyped<Source, T, Fetching>(fetch: impl Fn(Source) -> Fetching + Send + Sync + 'static) -> Fetch
where
    Source: Clone + 'static,
    T: Send + Sync + 'static,
    Fetching: Future<Output = Answer<T>> + Send + 'static,
{
    Arc::new(move |source| {
        let fetching = fetch(source.downcast_ref::<Source>().expect("a reading has one type of source").clone());
        Box::pin(async move { Ok(Arc::new(fetching.await?) as Untyped) })
    })
}

fn encode<T: Serialize + 'static>(value: &dyn Any) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&value.downcast_ref::<T>())
}

fn typed<T: Clone + DeserializeOwned + 'static>(value: &Value) -> Answer<T> {
    match value.fetched().and_then(<dyn Any>::downcast_ref::<T>) {
        Some(fetched) => Ok(fetched.clone()),
        // From bytes, as server functions do: from a `str`, each type's decoder would be compiled a second time.
        None => Ok(serde_json::from_slice(value.json().as_bytes())?),
    }
}
