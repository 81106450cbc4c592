use fanfare_types::{
    access::Role,
    staff::{NewInvitation, StaffMember},
};

use super::{SettingsHeader, shown_once, texts};
use crate::{pages::entrance::JOIN, prelude::*};

#[component]
pub fn StaffPage() -> impl IntoView {
    let staff = load(|| (), |()| list_staff());
    let invite = action!(Invite);
    view! {
        <SettingsHeader />
        {move || invite.answer().map(invitation_link)}
        <Card title=texts::STAFF description=texts::STAFF_HINT flush=true actions=move || invite_dialog(invite)>
            {staff.view(staff_table)}
        </Card>
    }
}

pub fn role_name(role: Role) -> Text {
    describe(role).0
}

fn staff_table(staff: Vec<StaffMember>) -> AnyView {
    let badge = |role| {
        let tone = if role == Role::Admin { Tone::Accent } else { Tone::Neutral };
        view! { <Badge tone>{role_name(role)}</Badge> }
    };
    Table::new(texts::STAFF, &staff)
        .column(texts::NAME, |member| view! { <Named name=member.name.clone() detail=member.email.clone() /> })
        .column(texts::ROLE, |member| badge(member.role))
        .column(texts::MAY, |member| view! { <span class="muted">{describe(member.role).1}</span> })
        .secondary()
        .finish()
}

fn invite_dialog(action: FormAction<NewInvitation>) -> AnyView {
    let choice = |&role: &Role| Choice::new(role, describe(role).0).hint(describe(role).1);
    view! {
        <FormDialog
            action opener=texts::INVITE look=Look::Primary icon=icons::LuUserPlus needs=Permission::ManageStaff
            title=texts::INVITE_TITLE verb=texts::CREATE_LINK done=texts::LINK_CREATED
        >
            <Choices
                name="role" label=texts::ROLE choices=Role::ALL.iter().rev().map(choice).collect()
                chosen=vec![Role::Viewer.to_string()]
            />
        </FormDialog>
    }
    .into_any()
}

fn invitation_link(NewInvitation { token, invitation }: NewInvitation) -> AnyView {
    let link = format!("{}{}", viewer().origin, Href::new(JOIN).with("token", token));
    shown_once(texts::link_ready(role_name(invitation.role)), texts::link_hint(time_text(invitation.expires_at)), link)
}

fn describe(role: Role) -> (Text, Text) {
    match role {
        Role::Admin => (texts::ADMIN, texts::ADMIN_HINT),
        Role::LiveOps => (texts::LIVE_OPS, texts::LIVE_OPS_HINT),
        Role::Product => (texts::PRODUCT, texts::PRODUCT_HINT),
        Role::Support => (texts::SUPPORT, texts::SUPPORT_HINT),
        Role::Viewer => (texts::VIEWER, texts::VIEWER_HINT),
    }
}

#[server(prefix = "/console", endpoint = "staff/list")]
async fn list_staff() -> Answer<Vec<StaffMember>> {
    Ok(backend().platform.staff(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "staff/invite")]
async fn invite(role: Role) -> Answer<NewInvitation> {
    Ok(backend().platform.invite(proof()?, role).await?)
}
