//! A [`Data`](super::Data) without its types, so that Leptos's large resource is compiled once.

use std::{any::Any, pin::Pin, sync::Arc};

use leptos::{prelude::*, task::spawn_local};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{
    Changes, Failed,
    freshness::{Freshness, Poller, freshness_label},
    texts,
};
use crate::refusal::Answer;

pub(super) type Untyped = Arc<dyn Any + Send + Sync>;
pub(super) type Fetch = Arc<dyn Fn(&dyn Any) -> Pin<Box<dyn Future<Output = Answer<Untyped>> + Send>> + Send + Sync>;
pub(super) type Encode = fn(&dyn Any) -> serde_json::Result<Vec<u8>>;
type Ask = Box<dyn Fn() -> Question + Send + Sync>;
type Show = Box<dyn Fn(&Value) -> Answer<AnyView> + Send + Sync>;

#[derive(Clone, Copy)]
pub(super) struct Reading {
    resource: Resource<Answer<Value>>,
    freshness: RwSignal<Freshness>,
}

#[derive(Clone)]
pub(super) struct Question {
    pub source: Untyped,
    pub equals: fn(&dyn Any, &dyn Any) -> bool,
}

/// An answer as it was fetched, or as JSON, or both. It comes with the page as JSON alone.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Value {
    json: Option<Box<RawValue>>,
    #[serde(skip)]
    fetched: Option<Untyped>,
}

impl Reading {
    pub fn once(ask: Ask, fetch: Fetch, encode: Option<Encode>) -> Self {
        let Changes(changes) = expect_context();
        let source = move || (changes.get(), ask());
        let resource = Resource::new(source, move |(_, question)| answer(&fetch, &question, encode));
        Self { resource, freshness: RwSignal::new(Freshness::Live) }
    }

    pub fn live(ask: Ask, fetch: Fetch, encode: Encode) -> Self {
        let Changes(changes) = expect_context();
        let source = Memo::new(move |_| (changes.get(), ask()));
        let reading = Self::once(Box::new(move || source.get().1), Arc::clone(&fetch), Some(encode));
        if cfg!(feature = "hydrate") {
            let poller = Poller::new(reading.freshness);
            poller.start(Box::new(move || {
                let asked = source.get_untracked();
                let fetching = answer(&fetch, &asked.1, Some(encode));
                spawn_local(async move {
                    let answer = fetching.await;
                    // The page may have gone, or moved on to another source.
                    let wanted = source.try_get_untracked() == Some(asked);
                    if poller.finish(answer.as_ref().err()) && wanted {
                        reading.replace(answer);
                    }
                });
            }));
        }
        reading
    }

    pub fn view(self, show: Show) -> AnyView {
        let shown = move || {
            let shown = self.resource.get()?.and_then(|value| show(&value));
            Some(shown.unwrap_or_else(|refusal| view! { <Failed refusal /> }.into_any()))
        };
        let fallback = || view! { <div class="loading" role="img" aria-label=texts::LOADING></div> };
        view! { <div class="loaded"><Transition fallback>{shown}</Transition></div> }.into_any()
    }

    pub fn get(self) -> Option<Value> {
        self.resource.get()?.ok()
    }

    pub fn freshness(self) -> AnyView {
        freshness_label(self.freshness)
    }

    fn replace(self, answer: Answer<Value>) {
        let is_shown = |shown: &Option<Answer<Value>>| {
            shown.as_ref().is_some_and(|shown| shown.as_ref().map(Value::json) == answer.as_ref().map(Value::json))
        };
        // Resources warn of reads outside an effect, which matter only during hydration.
        if !std::ops::Deref::deref(&self.resource).with_untracked(is_shown) {
            self.resource.set(Some(answer));
        }
    }
}

impl Value {
    pub fn fetched(&self) -> Option<&dyn Any> {
        self.fetched.as_deref().map(|fetched| fetched as &dyn Any)
    }

    pub fn json(&self) -> &str {
        self.json.as_deref().map_or("null", RawValue::get)
    }
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        (self.equals)(&*self.source, &*other.source)
    }
}

fn answer(fetch: &Fetch, question: &Question, encode: Option<Encode>) -> impl Future<Output = Answer<Value>> + use<> {
    let fetching = fetch(&*question.source);
    async move {
        let fetched = fetching.await?;
        let json = encode.map(|encode| serde_json::from_slice(&encode(&*fetched)?)).transpose()?;
        Ok(Value { json, fetched: Some(fetched) })
    }
}
