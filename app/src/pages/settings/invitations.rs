use fanfare_types::{
    access::Role,
    staff::{Invitation, NewInvitation},
};

use super::{
    shown_once,
    staff::{role_badge, role_field, role_name},
    staff_texts as texts,
};
use crate::{pages::entrance::JOIN, prelude::*};

pub fn dialog(action: FormAction<NewInvitation>) -> AnyView {
    let hint =
        if viewer().single_sign_on.is_some() { texts::INVITED_EMAIL_SSO_HINT } else { texts::INVITED_EMAIL_HINT };
    view! {
        <FormDialog
            action opener=texts::INVITE look=Look::Primary icon=icons::LuUserPlus needs=Permission::ManageStaff
            title=texts::INVITE_TITLE verb=texts::CREATE_LINK done=texts::LINK_CREATED
        >
            <Input name="email" label=texts::INVITED_EMAIL kind="email" hint />
            {role_field(Role::Viewer)}
        </FormDialog>
    }
    .into_any()
}

pub fn link(NewInvitation { token, invitation }: NewInvitation) -> AnyView {
    let link = format!("{}{}", viewer().origin, Href::new(JOIN).with("token", token));
    shown_once(texts::link_ready(role_name(invitation.role)), texts::link_hint(time_text(invitation.expires_at)), link)
}

pub fn table(invitations: Vec<Invitation>) -> AnyView {
    Table::new(texts::PENDING, &invitations)
        .column(texts::FOR, |invitation| view! { <span class="prose">{invitee(invitation)}</span> })
        .column(texts::ROLE, |invitation| role_badge(invitation.role))
        .column(texts::EXPIRES, |invitation| view! { <span class="muted"><Time at=invitation.expires_at /></span> })
        .secondary()
        .actions(revoke_dialog)
        .or_empty(|| view! { <Empty icon=icons::LuUserPlus title=texts::NONE_PENDING hint=texts::NONE_PENDING_HINT /> })
}

fn invitee(invitation: &Invitation) -> String {
    invitation.email.clone().unwrap_or_else(|| texts::ANYONE.into())
}

fn revoke_dialog(invitation: &Invitation) -> AnyView {
    let (id, title) = (invitation.id, texts::revoke_title(invitee(invitation), role_name(invitation.role)));
    view! {
        <FormDialog
            action=action!(RevokeInvitation, id) opener=texts::REVOKE title verb=texts::REVOKE_INVITATION danger=true
            done=texts::INVITATION_REVOKED
        >
            <Hidden name="id" value=id.to_string() />
            <p>{texts::REVOKE_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "staff/invitations")]
pub async fn list_invitations() -> Answer<Vec<Invitation>> {
    Ok(backend().platform.pending_invitations(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "staff/invite")]
pub async fn invite(role: Role, email: Option<String>) -> Answer<NewInvitation> {
    Ok(backend().platform.invite(proof()?, role, email.as_deref()).await?)
}

#[server(prefix = "/console", endpoint = "staff/revoke-invitation")]
async fn revoke_invitation(id: i64) -> Answer<()> {
    Ok(backend().platform.revoke_invitation(proof()?, id).await?)
}
