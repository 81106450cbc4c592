//! The reward catalogue.

use fanfare_types::mail::{Catalogue, ItemIcon, MAX_ITEM_NAME_CHARS, RewardItem};
use serde::{Deserialize, Serialize};

use super::{
    MailHeader,
    fields::typed,
    letter::{icon_and_name, item_icon, read_catalogue},
    texts,
};
use crate::{pages::audit::History, prelude::*};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TypedLimits {
    max_per_mail: String,
    approval_above: String,
    daily_per_player: String,
    daily_per_agent: String,
}

#[component]
pub fn RewardsPage() -> impl IntoView {
    let catalogue = load(|| (), |()| read_catalogue());
    view! {
        <MailHeader />
        <Card title=texts::CATALOGUE description=texts::CATALOGUE_HINT flush=true actions=|| item_dialog(None)>{catalogue.view(table)}</Card>
        <History kind="reward_item" />
    }
}

fn table(catalogue: Catalogue) -> AnyView {
    let name = |item: &RewardItem| {
        view! { <div class="row">{item_icon(&catalogue, &item.id)} <strong>{item.name.clone()}</strong> <code>{item.id.to_string()}</code></div> }
    };
    Table::new(texts::CATALOGUE, &catalogue.items)
        .column(texts::ITEM, name)
        .figure(texts::CAP, |item| number(item.max_per_mail))
        .figure(texts::APPROVAL_ABOVE, |item| item.approval_above.map_or(texts::NEVER.into(), number))
        .figure(texts::PER_PLAYER, |item| number(item.player_cap()))
        .secondary()
        .figure(texts::PER_AGENT, |item| number(item.agent_cap()))
        .secondary()
        .actions(|item| item_dialog(Some(item.clone())))
        .or_empty(|| view! { <Empty icon=icons::LuGift title=texts::NO_ITEMS hint=texts::NO_ITEMS_HINT /> })
}

fn item_dialog(item: Option<RewardItem>) -> AnyView {
    let (opener, look, title) = match &item {
        Some(item) => (texts::EDIT, Look::Quiet, texts::edit_item(&item.name)),
        None => (texts::NEW_ITEM, Look::Plain, texts::NEW_ITEM.into()),
    };
    let action = action!(SaveRewardItem, typed(item.as_ref().map(|item| &item.id)));
    let fields = move || {
        let item = item.as_ref();
        let id = match item {
            Some(item) => view! { <Hidden name="id" value=item.id.to_string() /> }.into_any(),
            None => {
                view! { <Input name="id" label=texts::ITEM_ID hint=texts::ITEM_ID_HINT required=true /> }.into_any()
            }
        };
        let limit = |name: &'static str, label: Text, hint: Text, of: fn(&RewardItem) -> Option<i64>| {
            view! { <Input name=format!("limits[{name}]") error_key=name label hint value=typed(item.and_then(of)) /> }
        };
        let choices = ItemIcon::ALL.iter().map(|&icon| Choice::new(icon, icon_and_name(icon).1)).collect();
        view! {
            {id}
            <Hidden name="revision" value=item.map_or(0, |item| item.revision).to_string() />
            <div class="field-row">
                <Input name="name" label=texts::NAME value=typed(item.map(|item| &item.name)) required=true maxlength=MAX_ITEM_NAME_CHARS />
                <Select name="icon" label=texts::ICON choices value=typed(item.map(|item| item.icon)) />
            </div>
            <div class="field-row">
                {limit("max_per_mail", texts::CAP, texts::CAP_HINT, |item| Some(item.max_per_mail))}
                {limit("approval_above", texts::APPROVAL_ABOVE, texts::APPROVAL_ABOVE_HINT, |item| item.approval_above)}
            </div>
            <div class="field-row">
                {limit("daily_per_player", texts::PER_PLAYER, texts::PER_PLAYER_HINT, |item| item.daily_per_player)}
                {limit("daily_per_agent", texts::PER_AGENT, texts::PER_AGENT_HINT, |item| item.daily_per_agent)}
            </div>
        }
        .into_any()
    };
    view! {
        <FormDialog action opener look needs=Permission::ManageRewards title verb=texts::SAVE_ITEM done=texts::SAVED>{fields()}</FormDialog>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "mail/items/save")]
async fn save_reward_item(
    id: String,
    revision: i32,
    name: String,
    icon: Option<ItemIcon>,
    limits: TypedLimits,
) -> Answer<()> {
    use super::fields::read::quantity;
    let limit =
        |field, typed: String| (!typed.trim().is_empty()).then(|| quantity(field, &typed)).transpose().map(Some);
    let update = fanfare_types::mail::RewardItemUpdate {
        name,
        icon,
        max_per_mail: quantity("max_per_mail", &limits.max_per_mail)?,
        approval_above: limit("approval_above", limits.approval_above)?,
        daily_per_player: limit("daily_per_player", limits.daily_per_player)?,
        daily_per_agent: limit("daily_per_agent", limits.daily_per_agent)?,
        revision: Some(revision),
    };
    Ok(backend().mail.save_reward_item(proof()?, parse_field("id", &id)?, update).await.map(drop)?)
}
