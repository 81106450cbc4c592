//! Lists of users for audiences. The upload is a plain form, which `server/mail_files.rs` answers with this page.

use fanfare_types::{
    UserId,
    imports::{Cause, Setting, Settings},
    mail::{AudienceList, UploadedList},
};

use super::{MailHeader, texts};
use crate::{
    pages::imports::{cause_text, setting_advice, setting_field},
    prelude::*,
};

pub const LISTS_PATH: &str = "/mail/lists";

#[component]
pub fn ListsPage() -> impl IntoView {
    let lists = load(|| (), |()| list_lists());
    let upload = viewer().submission.clone().filter(|posted| posted.form == LISTS_PATH);
    let outcome = upload.map(|posted| match posted.outcome {
        Ok(json) => serde_json::from_str(&json).ok().map(matches).into_any(),
        Err(refusal) => refused(&refusal),
    });
    let setting = |setting: Setting| setting_field(setting.word().to_owned(), setting, &Settings::default(), &[]);
    let settings = [Setting::Encoding, Setting::Sheet, Setting::IdsAsWritten].map(setting);
    view! {
        <MailHeader />
        {outcome}
        <div class="with-aside">
            <Card title=texts::LISTS description=texts::LISTS_HINT flush=true>{lists.view(table)}</Card>
            <Card title=texts::UPLOAD_A_LIST>
                <form class="stack" method="post" action=LISTS_PATH enctype="multipart/form-data">
                    <Input name="file" label=texts::FILE kind="file" hint=texts::FILE_HINT required=true />
                    <Input name="column" label=texts::COLUMN hint=texts::COLUMN_HINT />
                    {settings}
                    <div class="row"><Button icon=icons::LuUpload needs=Permission::PublishMail>{texts::UPLOAD}</Button></div>
                </form>
            </Card>
        </div>
    }
}

fn refused(refusal: &Refusal) -> AnyView {
    let cause = refusal.0.extra.get("cause").and_then(|cause| serde_json::from_value::<Cause>(cause.clone()).ok());
    let advice =
        cause.as_ref().and_then(|cause| cause.setting).map(|setting| view! { <p>{setting_advice(setting)}</p> });
    let (message, cause) = (refusal.message(), cause.map(|cause| view! { <p class="prose">{cause_text(&cause)}</p> }));
    view! { <Notice tone=Tone::Danger><strong>{message}</strong> {cause} {advice}</Notice> }.into_any()
}

fn matches(UploadedList { list, unknown_examples, repeated_examples }: UploadedList) -> AnyView {
    let examples = |ids: Vec<UserId>| view! { <span class="prose">{ids.iter().map(UserId::as_str).collect::<Vec<_>>().join(", ")}</span> };
    let tone = if list.matched > 0 { Tone::Success } else { Tone::Danger };
    let doubt = |count| if count > 0 { Tone::Warning } else { Tone::Neutral };
    view! {
        <Card title=list.name description=texts::UPLOADED_HINT>
            <Stats>
                <Stat label=texts::MATCHED value=number(list.matched) tone />
                <Stat label=texts::UNKNOWN value=number(list.unknown) tone=doubt(list.unknown)>{examples(unknown_examples)}</Stat>
                <Stat label=texts::REPEATED value=number(list.repeated) tone=doubt(list.repeated)>{examples(repeated_examples)}</Stat>
            </Stats>
        </Card>
    }
    .into_any()
}

fn table(lists: Vec<AudienceList>) -> AnyView {
    Table::new(texts::LISTS, &lists)
        .column(texts::NAME, |list| view! { <strong class="prose">{list.name.clone()}</strong> })
        .figure(texts::MATCHED, |list| number(list.matched))
        .figure(texts::UNKNOWN, |list| number(list.unknown))
        .figure(texts::REPEATED, |list| number(list.repeated))
        .secondary()
        .figure(texts::UPLOADED, |list| view! { <span class="muted"><Time at=list.created_at /></span> })
        .secondary()
        .or_empty(|| view! { <Empty icon=icons::LuListChecks title=texts::NO_LISTS hint=texts::NO_LISTS_HINT /> })
}

#[server(prefix = "/console", endpoint = "mail/lists/list")]
pub async fn list_lists() -> Answer<Vec<AudienceList>> {
    Ok(backend().mail.audience_lists(proof()?).await?)
}
