//! A file before it is imported. One form holds every setting: those that a problem asks for stand beside it.

use fanfare_types::imports::{Cause, Kind, Preview, Setting, Settings, UploadDetails};

use super::{cause_text, preview, settings, texts};
use crate::prelude::*;

pub fn form(action: FormAction<()>, details: &UploadDetails, time_zones: &[String]) -> AnyView {
    let (details, time_zones) = (details.clone(), time_zones.to_vec());
    let (id, revision) = (details.upload.id, details.revision);
    view! {
        <Form action keep=true>
            <Hidden name="id" value=id.to_string() />
            <Hidden name="revision" value=revision.to_string() />
            {content(&details, &time_zones)}
        </Form>
    }
    .into_any()
}

/// The fields must be made inside their form, to show its refusals.
fn content(UploadDetails { upload, settings, preview, .. }: &UploadDetails, time_zones: &[String]) -> AnyView {
    let questions = questions(preview);
    let control =
        |setting: Setting| settings::control(format!("settings[{}]", setting.word()), setting, settings, time_zones);
    let notices =
        questions.iter().map(|(setting, words)| question(words.clone(), *setting, control(*setting))).collect_view();
    let is_open = |setting: &&Setting| questions.iter().all(|(asked, _)| asked != *setting);
    let others = Setting::ALL.iter().filter(is_open).map(|setting| control(*setting)).collect_view();
    let unsettled = preview.fault.as_ref().filter(|fault| fault.setting.is_none()).map(cause_text);
    let unsettled = unsettled.map(|words| view! { <Notice tone=Tone::Danger><p class="prose">{words}</p></Notice> });
    let columns = settings::columns(settings, preview);
    let columns =
        (!preview.columns.is_empty() || !settings.columns.is_empty() || !settings.fixed.is_empty()).then(|| {
            view! { <Card title=texts::COLUMNS description=texts::COLUMNS_HINT>{columns} {update_button()}</Card> }
        });
    view! {
        {verdict(upload.kind, preview)}
        {unsettled}
        {notices}
        {preview::rows(preview)}
        {preview::problems(preview.problems.clone(), texts::PREVIEW_PROBLEMS_HINT.into())}
        {columns}
        <Card title=texts::SETTINGS description=texts::SETTINGS_HINT>
            <div class="import-fields">{others}</div>
            {update_button()}
        </Card>
    }
    .into_any()
}

/// Each setting that some problem asks for, with the first such problem.
fn questions(preview: &Preview) -> Vec<(Setting, String)> {
    let whole_file = preview.fault.iter().map(|cause| (cause, cause_text(cause)));
    let rows = preview.problems.iter().map(|it| (&it.cause, texts::in_row(number(it.row), cause_text(&it.cause))));
    let causes: Vec<(&Cause, String)> = whole_file.chain(rows).collect();
    let first = |setting: &Setting| {
        causes.iter().find(|(cause, _)| cause.setting == Some(*setting)).map(|(_, words)| (*setting, words.clone()))
    };
    Setting::ALL.iter().filter_map(first).collect()
}

fn question(words: String, setting: Setting, control: AnyView) -> AnyView {
    let answer = match setting {
        Setting::Column => view! { <p>{texts::CHOOSE_COLUMNS}</p> }.into_any(),
        _ => view! { <div class="upload-fields">{control} <Button>{texts::APPLY}</Button></div> }.into_any(),
    };
    view! { <Notice tone=Tone::Warning><p class="prose"><strong>{words}</strong></p> {answer}</Notice> }.into_any()
}

/// Enter in a field presses the form's first button, which must not be the one that starts.
fn verdict(kind: Kind, preview: &Preview) -> AnyView {
    let (readable, checked) = (number(preview.readable), number(preview.readable + preview.refused));
    let title = match (preview.can_start(), preview.refused) {
        (false, _) => texts::NOT_READY.into(),
        (true, 0) => texts::all_readable(checked),
        (true, _) => texts::some_readable(readable, checked),
    };
    let undoing = if matches!(kind, Kind::Events | Kind::Metrics) { texts::CAN_BE_UNDONE } else { texts::IS_FINAL };
    let blocked = (!preview.can_start()).then(|| texts::SETTLE_FIRST.into());
    view! {
        <Card>
            <div class="row spread">
                <div><h2>{title}</h2> <p class="muted">{undoing}</p></div>
                <div class="row">
                    <Button>{texts::UPDATE_PREVIEW}</Button>
                    <Button look=Look::Primary icon=icons::LuPlay blocked sends=("start", "true")>{texts::START}</Button>
                </div>
            </div>
        </Card>
    }
    .into_any()
}

fn update_button() -> AnyView {
    view! { <div class="row"><Button>{texts::UPDATE_PREVIEW}</Button></div> }.into_any()
}

#[server(prefix = "/console", endpoint = "uploads/settle")]
pub async fn settle_upload(
    id: i64,
    revision: i32,
    #[server(default)] settings: Settings,
    #[server(default)] start: bool,
) -> Answer<()> {
    Ok(match start {
        true => backend().uploads.start(proof()?, id, settings).await,
        false => backend().uploads.configure(proof()?, id, revision, settings).await,
    }?)
}
