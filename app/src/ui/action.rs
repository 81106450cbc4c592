//! The state of one form's call to a server function.

use std::{fmt::Display, marker::PhantomData};

use leptos::{
    prelude::*,
    server_fn::{
        ServerFn,
        client::{Client, browser::BrowserClient},
        error::FromServerFnError,
        request::{ClientReq, browser::BrowserRequest},
        response::ClientRes,
    },
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    href::percent_encode,
    refusal::{Answer, Refusal},
    viewer::viewer,
};

/// Ties a [`Form`](super::Form) to a server function, whose arguments are the form's fields.
pub struct FormAction<Output>(Call, PhantomData<fn() -> Output>);

/// Makes a [`FormAction`]: `action!(CreateKey)` for the server function `create_key`.
///
/// Where a page has many forms for one function, a subject tells them apart, and keeps each with its row through a
/// refresh: `action!(RevokeKey, key.id)`.
#[macro_export]
macro_rules! action {
    ($function:ty) => {
        $crate::action!($function, "")
    };
    ($function:ty, $subject:expr) => {
        $crate::ui::FormAction::new::<$function>(&$subject)
    };
}

impl<Output: DeserializeOwned> FormAction<Output> {
    pub fn new<Function: ServerFn<Output = Output, Error = Refusal>>(subject: &dyn Display) -> Self {
        Self(Call::new(Function::PATH, &subject.to_string()), PhantomData)
    }

    /// What the latest submission returned. Make the action outside `Data::view`, or the refresh forgets it.
    pub fn answer(self) -> Option<Output> {
        serde_json::from_slice(self.0.outcome.get()?.ok()?.as_bytes()).ok()
    }

    pub fn refusal(self) -> Option<Refusal> {
        self.0.refusal()
    }

    /// Forgets the latest submission.
    pub fn clear(self) {
        self.0.outcome.set(None);
    }
}

impl<Output> Clone for FormAction<Output> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Output> Copy for FormAction<Output> {}

/// A [`FormAction`] without its type, so that the components are compiled once.
#[derive(Clone, Copy)]
pub struct Call {
    pub(super) path: &'static str,
    /// Unique on the page, and the same on the server and in the browser.
    pub(super) id: StoredValue<String>,
    pub(super) pending: RwSignal<bool>,
    /// The answer as JSON.
    pub(super) outcome: RwSignal<Option<Answer<String>>>,
    /// What was typed into a form that was posted without scripts, and refused.
    pub(super) typed: StoredValue<Option<Vec<(String, String)>>>,
}

impl<Output> From<FormAction<Output>> for Call {
    fn from(action: FormAction<Output>) -> Self {
        action.0
    }
}

/// A form that was posted without scripts, for the page that answers it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PostedForm {
    pub form: String,
    pub fields: Vec<(String, String)>,
    pub outcome: Answer<String>,
}

impl Call {
    fn new(path: &'static str, subject: &str) -> Self {
        let id = format!("{}-{}", path.trim_start_matches('/').replace('/', "-"), percent_encode(subject));
        let first_render =
            Owner::current_shared_context().is_none_or(|page| !page.is_browser() || page.during_hydration());
        let submission = viewer().submission.clone().filter(|submission| first_render && submission.form == id);
        let (fields, outcome) = submission.map(|submission| (submission.fields, submission.outcome)).unzip();
        Self {
            path,
            id: StoredValue::new(id),
            pending: RwSignal::new(false),
            typed: StoredValue::new(fields.filter(|_| matches!(outcome, Some(Err(_))))),
            outcome: RwSignal::new(outcome),
        }
    }

    pub(super) fn refusal(self) -> Option<Refusal> {
        self.outcome.get()?.err()
    }

    /// The answer as JSON, and where the server function redirected to.
    pub(super) async fn send(self, fields: String) -> Answer<(String, Option<String>)> {
        const FORM: &str = "application/x-www-form-urlencoded";
        let request =
            <BrowserRequest as ClientReq<Refusal>>::try_new_post(self.path, FORM, "application/json", fields)?;
        let response = <BrowserClient as Client<Refusal>>::send(request).await?;
        if ClientRes::<Refusal>::status(&response) >= 400 {
            return Err(Refusal::de(ClientRes::<Refusal>::try_into_bytes(response).await?));
        }
        let redirect = ClientRes::<Refusal>::has_redirect(&response).then(|| ClientRes::<Refusal>::location(&response));
        Ok((ClientRes::<Refusal>::try_into_string(response).await?, redirect))
    }
}
