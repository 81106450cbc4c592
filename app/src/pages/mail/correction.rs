use chrono::{DateTime, Utc};
use fanfare_types::mail::{Broadcast, BroadcastId, MAX_CONTENT_CHARS, MAX_TITLE_CHARS};
use serde::{Deserialize, Serialize};

use super::{
    fields::{self, TranslationRow},
    texts,
};
use crate::prelude::*;

/// A field shows less of a time than is stored, so one that was not touched must not count as moved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Deadline {
    shown: String,
    typed: String,
}

pub fn correction_dialog(broadcast: &Broadcast) -> AnyView {
    let Broadcast { id, revision, mail, .. } = broadcast.clone();
    let translations = fields::translation_rows(&mail.translations);
    view! {
        <FormDialog
            action=action!(CorrectBroadcast) opener=texts::CORRECT icon=icons::LuPencil needs=Permission::PublishMail
            title=texts::correct_title(&broadcast.mail.title) verb=texts::SAVE_CORRECTION done=texts::CORRECTED
        >
            <p>{texts::CORRECT_HINT}</p>
            <Hidden name="id" value=id.to_string() />
            <Hidden name="revision" value=revision.to_string() />
            <Input name="title" label=texts::TITLE value=mail.title required=true maxlength=MAX_TITLE_CHARS />
            <TextArea name="content" label=texts::MESSAGE value=mail.content maxlength=MAX_CONTENT_CHARS />
            {fields::translation_fields("translations", translations)}
            <div class="time-row">
                {deadline_field("valid_until", texts::DELIVERED_UNTIL, texts::DELIVERED_UNTIL_HINT, mail.valid_until)}
                {deadline_field("expires_at", texts::EXPIRES, texts::EXPIRES_HINT, mail.expires_at)}
            </div>
        </FormDialog>
    }
    .into_any()
}

fn deadline_field(name: &'static str, label: Text, unset: Text, deadline: Option<DateTime<Utc>>) -> AnyView {
    view! {
        <Hidden name=format!("{name}[shown]") value=typed_time(deadline) />
        <TimeInput name=format!("{name}[typed]") error_key=name label bind=RwSignal::new(typed_time(deadline)) unset />
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "mail/broadcasts/correct")]
async fn correct_broadcast(
    id: BroadcastId,
    revision: i32,
    title: String,
    content: String,
    #[server(default)] translations: Vec<TranslationRow>,
    #[server(default)] valid_until: Deadline,
    #[server(default)] expires_at: Deadline,
) -> Answer<()> {
    let (proof, zone) = (proof()?, operators_zone().await?);
    let moved = |name, Deadline { shown, typed }| (typed != shown).then(|| time_in(&zone, name, &typed)).transpose();
    let correction = fanfare_types::mail::Correction {
        title: Some(title),
        content: Some(content),
        translations: Some(fields::read::translations(translations)?),
        valid_until: moved("valid_until", valid_until)?,
        expires_at: moved("expires_at", expires_at)?,
        revision: Some(revision),
    };
    Ok(backend().mail.correct(proof, id, correction).await.map(drop)?)
}
