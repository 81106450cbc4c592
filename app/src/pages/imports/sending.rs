//! The form that uploads a file. It is a plain one, which `server/uploads.rs` answers; scripts add its progress.

use fanfare_types::imports::{Kind, MAX_UPLOAD_BYTES, upload_too_large};
use leptos::{
    ev::SubmitEvent,
    wasm_bindgen::{JsCast, JsValue, closure::Closure},
};
use leptos_router::{NavigateOptions, hooks::use_navigate};
use web_sys::{
    File, FormData, HtmlFormElement,
    js_sys::{Array, Function, Reflect, global},
};

use super::{AREA, kind_name, texts, upload_href};
use crate::prelude::*;

#[component]
pub fn UploadForm(
    /// The upload whose refused rows these are, and its kind.
    #[prop(optional)]
    mends: Option<(i64, Kind)>,
) -> impl IntoView {
    let posted = viewer().submission.clone().filter(|posted| posted.form == AREA.path && mends.is_none());
    let refusal = RwSignal::new(posted.and_then(|posted| posted.outcome.err()));
    let (share_sent, navigate) = (RwSignal::new(None::<f64>), use_navigate());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let Ok(fields) = FormData::new_with_form(&event_target::<HtmlFormElement>(&event)) else { return };
        if share_sent.get_untracked().is_some() {
            return;
        }
        if fields.get("file").dyn_into::<File>().is_ok_and(|file| file.size() > MAX_UPLOAD_BYTES as f64) {
            return refusal.set(Some(upload_too_large().into()));
        }
        let navigate = navigate.clone();
        // The person may have gone to another page meanwhile, hence `try_set`.
        let answered = move |answer: Answer<i64>| match (share_sent.try_set(None), answer) {
            (None, Ok(id)) => navigate(&upload_href(id).to_string(), NavigateOptions::default()),
            (_, answer) => drop(refusal.try_set(answer.err())),
        };
        refusal.set(None);
        share_sent.set(Some(0.0));
        _ = send(&fields, share_sent, answered);
    };
    let what = match mends {
        Some((id, kind)) => {
            view! { <Hidden name="kind" value=kind.word() /> <Hidden name="mends" value=id.to_string() /> }.into_any()
        }
        None => kind_field(),
    };
    let notice = move || refusal.get().map(|refusal| view! { <Notice tone=Tone::Danger>{refusal.message()}</Notice> });
    let look = if mends.is_some() { Look::Plain } else { Look::Primary };
    view! {
        <form class="stack" method="post" action=AREA.path enctype="multipart/form-data" on:submit=submit>
            {notice}
            <div class="upload-fields">
                {what}
                <Input name="file" label=texts::FILE kind="file" required=true />
                <Button look icon=icons::LuUpload needs=Permission::ImportFiles>{texts::UPLOAD}</Button>
            </div>
            {move || share_sent.get().map(progress)}
        </form>
    }
    .into_any()
}

fn kind_field() -> AnyView {
    let viewer = viewer();
    let is_offered = |kind: &&Kind| viewer.may(kind.permission()) || !viewer.may(Permission::ImportFiles);
    let choices = Kind::ALL.iter().filter(is_offered).map(|kind| Choice::new(kind.word(), kind_name(*kind))).collect();
    view! { <Select name="kind" label=texts::HOLDS choices /> }.into_any()
}

fn progress(share: f64) -> AnyView {
    let words = if share < 1.0 { texts::uploading(percent(share)) } else { texts::READING.into() };
    view! { <div class="stack tight"><span class="muted small">{words}</span> <Progress label=texts::UPLOAD share /></div> }
        .into_any()
}

/// By `XMLHttpRequest`, since `fetch` does not tell how much it has sent.
fn send(
    fields: &FormData,
    share_sent: RwSignal<Option<f64>>,
    answered: impl Fn(Answer<i64>) + 'static,
) -> Result<(), JsValue> {
    let get = |object: &JsValue, name: &str| Reflect::get(object, &name.into()).unwrap_or_default();
    let request = Reflect::construct(get(&global(), "XMLHttpRequest").unchecked_ref::<Function>(), &Array::new())?;
    let call = |method: &str, arguments: &[JsValue]| {
        Reflect::apply(
            get(&request, method).unchecked_ref::<Function>(),
            &request,
            &arguments.iter().collect::<Array>(),
        )
    };
    let progressed = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        let bytes = get(&event, "loaded").as_f64().zip(get(&event, "total").as_f64());
        share_sent.try_set(Some(bytes.map_or(0.0, |(loaded, total)| loaded / total.max(1.0))));
    });
    let ended = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        let text = get(&get(&event, "target"), "responseText").as_string().unwrap_or_default();
        let no_answer = |_| Refusal(Problem::new(503, "unreachable", "the upload was not answered"));
        answered(text.parse().map_err(|_| serde_json::from_slice(text.as_bytes()).unwrap_or_else(no_answer)));
    });
    Reflect::set(&get(&request, "upload"), &"onprogress".into(), &progressed.into_js_value())?;
    Reflect::set(&request, &"onloadend".into(), &ended.into_js_value())?;
    call("open", &["POST".into(), AREA.path.into()])?;
    call("setRequestHeader", &["accept".into(), "application/json".into()])?;
    call("send", &[fields.into()]).map(drop)
}
