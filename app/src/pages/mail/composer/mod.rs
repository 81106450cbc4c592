//! Writing a broadcast, beside what a player will see.

mod audience;
mod typed;

use fanfare_types::mail::{
    Action, AudienceList, Broadcast, BroadcastId, BroadcastReport, BroadcastStatus, Cadence, Catalogue, MAX_ACTIONS,
    MAX_CONTENT_CHARS, MAX_TITLE_CHARS, NewBroadcast, Translation, rewards_of,
};

use self::typed::TypedBroadcast;
use super::{
    REWARDS_PATH, back_to_list,
    broadcast::read_report,
    broadcast_href,
    fields::{self, Rows},
    letter::{in_each_language, read_catalogue},
    list::list_broadcasts,
    lists::list_lists,
    terms::cadence_name,
    texts,
};
use crate::prelude::*;

/// What the form offers to pick from.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct Shelf {
    catalogue: Catalogue,
    lists: Vec<AudienceList>,
    broadcasts: Vec<Broadcast>,
}

#[component]
pub fn NewPage() -> impl IntoView {
    let shelf = load(|| (), |()| shelf());
    let create = action!(CreateDraft);
    view! {
        <PageHeader title=texts::NEW_BROADCAST description=texts::COMPOSER_HINT back=back_to_list()>
            <LinkButton href=Href::new("/mail").with("status", "template") icon=icons::LuLayoutTemplate>{texts::FROM_TEMPLATE}</LinkButton>
        </PageHeader>
        {shelf.view(move |shelf| composer(create.into(), None, shelf))}
    }
}

#[component]
pub fn EditPage() -> impl IntoView {
    let id = path_parameter("id");
    let draft = load(move || id.get(), |id| async { Ok((read_report(id).await?, shelf().await?)) });
    let save = action!(SaveDraft);
    draft.view(move |(BroadcastReport { broadcast, lists, .. }, mut shelf): (_, Shelf)| {
        // A list that came as typed ids, or an old one, is not on the shelf.
        shelf.lists.retain(|list| !lists.contains(list));
        shelf.lists.splice(0..0, lists);
        let back = (broadcast_href(broadcast.id), broadcast.mail.title.clone());
        let warning = match broadcast.status {
            BroadcastStatus::AwaitingApproval | BroadcastStatus::Scheduled => Some(texts::EDIT_UNPUBLISHES),
            status if !status.is_unsent() => Some(texts::TOO_LATE_TO_EDIT),
            _ => broadcast.again_of.map(|_| texts::AGAIN_HINT),
        };
        view! {
            <PageHeader title=texts::EDIT_BROADCAST description=texts::COMPOSER_HINT back />
            {warning.map(|warning| view! { <Notice tone=Tone::Warning>{warning}</Notice> })}
            {broadcast.status.is_unsent().then(|| composer(save.into(), Some(broadcast), shelf))}
        }
    })
}

/// The fields that the preview follows.
#[derive(Clone, Copy)]
struct Shown {
    title: RwSignal<String>,
    content: RwSignal<String>,
    translations: Rows<3>,
    rewards: Rows<2>,
    links: Rows<1>,
    expires_at: RwSignal<String>,
}

fn composer(action: Call, draft: Option<Broadcast>, shelf: Shelf) -> AnyView {
    let seen = draft.as_ref().map(|draft| {
        let (id, revision) = (draft.id.to_string(), draft.revision.to_string());
        view! { <Hidden name="id" value=id /> <Hidden name="revision" value=revision /> }
    });
    let is_new = draft.is_none();
    let mail = draft.map(|draft| draft.mail).unwrap_or_default();
    let url = |action: &Action| if let Action::Link { url } = action { Some([url.clone()]) } else { None };
    let shown = Shown {
        title: RwSignal::new(mail.title.clone()),
        content: RwSignal::new(mail.content.clone()),
        translations: fields::translation_rows(&mail.translations),
        rewards: fields::reward_rows(&rewards_of(&mail.actions)),
        links: Rows::new(mail.actions.iter().filter_map(url)),
        expires_at: RwSignal::new(typed_time(mail.expires_at)),
    };
    let catalogue = shelf.catalogue.clone();
    let preview = move || in_each_language(&shown.as_typed(), &catalogue);
    view! {
        <div class="with-aside">
            <Form action needs=Permission::PublishMail keep=true>
                {seen}
                {text_card(shown)}
                {rewards_card(shown, shelf.catalogue.clone())}
                {audience::card(mail.audience.clone().unwrap_or_default(), is_new, &shelf)}
                {schedule_card(&mail, shown.expires_at)}
                <div class="row">
                    <Button look=Look::Primary>{texts::SAVE_AND_REVIEW}</Button>
                    <span class="muted small">{texts::NOTHING_SENT_YET}</span>
                </div>
            </Form>
            <div class="preview"><Card title=texts::AS_PLAYERS_SEE_IT>{preview}</Card></div>
        </div>
    }
    .into_any()
}

fn text_card(Shown { title, content, translations, .. }: Shown) -> AnyView {
    view! {
        <Card title=texts::TEXT description=texts::TEXT_HINT>
            <Input name="mail[title]" error_key="title" label=texts::TITLE bind=title required=true maxlength=MAX_TITLE_CHARS />
            <TextArea name="mail[content]" error_key="content" label=texts::MESSAGE bind=content maxlength=MAX_CONTENT_CHARS />
            {fields::translation_fields("mail[translations]", translations)}
        </Card>
    }
    .into_any()
}

fn rewards_card(Shown { rewards, links, .. }: Shown, catalogue: Catalogue) -> AnyView {
    let link = |index, [url]: [RwSignal<String>; 1]| {
        let (name, error_key) = (format!("mail[links][{index}]"), format!("links.{index}"));
        view! { <Input name error_key label=texts::LINK bind=url placeholder="https://" /> }.into_any()
    };
    view! {
        <Card title=texts::REWARDS>
            {match catalogue.items.is_empty() {
                true => view! { <Notice><a href=REWARDS_PATH>{texts::ADD_ITEMS_FIRST}</a></Notice> }.into_any(),
                false => fields::reward_fields("mail[rewards]", rewards, catalogue),
            }}
            {links.view(MAX_ACTIONS, texts::ADD_LINK, link)}
        </Card>
    }
    .into_any()
}

fn schedule_card(mail: &NewBroadcast, expires_at: RwSignal<String>) -> AnyView {
    let time = |time| RwSignal::new(typed_time(time));
    let (starts_at, valid_until) = (time(mail.starts_at), time(mail.valid_until));
    let repeat = mail.repeat.as_ref();
    let until = time(repeat.and_then(|repeat| repeat.until));
    let every = fields::typed(repeat.map(|repeat| repeat.every));
    let zone = repeat.map_or_else(|| viewer().zone.name.clone(), |repeat| repeat.time_zone.clone());
    let cadences = Cadence::ALL.iter().map(|&cadence| Choice::new(cadence, cadence_name(cadence)));
    let choices = [Choice::new("", texts::ONCE)].into_iter().chain(cadences).collect();
    view! {
        <Card title=texts::SCHEDULE>
            <div class="time-row">
                <TimeInput name="mail[starts_at]" error_key="starts_at" label=texts::STARTS bind=starts_at unset=texts::STARTS_HINT />
                <TimeInput
                    name="mail[valid_until]" error_key="valid_until" label=texts::DELIVERED_UNTIL bind=valid_until
                    unset=texts::DELIVERED_UNTIL_HINT
                />
                <TimeInput name="mail[expires_at]" error_key="expires_at" label=texts::EXPIRES bind=expires_at unset=texts::EXPIRES_HINT />
            </div>
            <div class="time-row">
                <Select name="mail[every]" error_key="repeat.every" label=texts::REPEAT choices value=every />
                <Input name="mail[time_zone]" error_key="repeat.time_zone" label=texts::REPEAT_ZONE value=zone />
                <TimeInput name="mail[until]" error_key="repeat.until" label=texts::REPEAT_UNTIL bind=until unset=texts::REPEAT_UNTIL_HINT />
            </div>
        </Card>
    }
    .into_any()
}

impl Shown {
    /// As much of the mail as can be made out so far.
    fn as_typed(self) -> NewBroadcast {
        let reward = |[item, quantity]: [String; 2]| {
            Some(Action::Reward { item: item.parse().ok()?, quantity: quantity.trim().parse().ok()? })
        };
        let links = self.links.values().into_iter().filter(|[url]| !url.is_empty()).map(|[url]| Action::Link { url });
        let translations = self.translations.values().into_iter().filter(|[tag, ..]| !tag.is_empty());
        NewBroadcast {
            title: Some(self.title.get()).filter(|title| !title.is_empty()).unwrap_or_else(|| texts::UNTITLED.into()),
            content: self.content.get(),
            translations: translations.map(|[tag, title, content]| (tag, Translation { title, content })).collect(),
            actions: self.rewards.values().into_iter().filter_map(reward).chain(links).collect(),
            expires_at: time_in(&viewer().zone, "", &self.expires_at.read()).unwrap_or_default(),
            ..NewBroadcast::default()
        }
    }
}

async fn shelf() -> Answer<Shelf> {
    let broadcasts = list_broadcasts(None, None, None, Some(fanfare_types::page::MAX_LIMIT)).await?.items;
    Ok(Shelf { catalogue: read_catalogue().await?, lists: list_lists().await?, broadcasts })
}

#[server(prefix = "/console", endpoint = "mail/drafts/create")]
async fn create_draft(mail: TypedBroadcast) -> Answer<()> {
    let (proof, zone) = (proof()?, operators_zone().await?);
    let draft = backend().mail.create_draft(proof, mail.read(&zone)?).await?;
    redirect(broadcast_href(draft.id).segment("review"));
    Ok(())
}

#[server(prefix = "/console", endpoint = "mail/drafts/save")]
async fn save_draft(id: BroadcastId, revision: i32, mail: TypedBroadcast) -> Answer<()> {
    let (proof, zone) = (proof()?, operators_zone().await?);
    backend().mail.edit_draft(proof, fanfare_types::mail::Revision { id, revision }, mail.read(&zone)?).await?;
    redirect(broadcast_href(id).segment("review"));
    Ok(())
}
