//! One member of staff, as an admin sees them.

use fanfare_types::{
    access::Role,
    staff::{ResetLink, StaffAccount, StaffMember},
};

use super::{
    AREA, shown_once,
    staff::{list_staff, role_field, sign_in_badges},
    staff_texts as texts,
};
use crate::{
    pages::{audit::History, entrance::RESET},
    prelude::*,
    refusal::foreseen,
};

pub fn href(id: i64) -> Href {
    Href::new("/settings/staff").segment(id)
}

#[component]
pub fn PersonPage() -> impl IntoView {
    let id = path_parameter("id");
    // No one has the id 0, so a path that is not a number is not found.
    let account = load(move || id.get().parse().unwrap_or(0), read_with_standing);
    let reset = action!(IssueResetLink);
    let person = account.view(move |(account, is_last_admin): (StaffAccount, bool)| {
        let stays = is_last_admin.then(|| foreseen("last_admin"));
        let cards =
            (role_card(account.member.id, account.member.role, stays.clone()), sign_in_card(&account, reset, stays));
        let StaffMember { name, email, .. } = account.member;
        view! {
            <PageHeader title=name description=email back=(AREA.path.into(), texts::STAFF.into()) />
            {move || reset.answer().map(reset_link)}
            <div class="columns account-cards">{cards}</div>
        }
    });
    view! { {person} <History kind="staff" id /> }
}

/// With whether they are the last admin.
async fn read_with_standing(id: i64) -> Answer<(StaffAccount, bool)> {
    let (account, staff) = (read_account(id).await?, list_staff().await?);
    let mut admins = staff.iter().filter(|other| other.member.role == Role::Admin && !other.is_disabled);
    let is_last_admin = admins.all(|admin| admin.member.id == id);
    Ok((account, is_last_admin))
}

fn role_card(id: i64, role: Role, blocked: Option<String>) -> AnyView {
    view! {
        <Card title=texts::ROLE description=texts::ROLE_HINT>
            <Form action=action!(ChangeRole, id) done=texts::ROLE_CHANGED keep=true>
                <Hidden name="id" value=id.to_string() />
                <Hidden name="was" value=role.to_string() />
                {role_field(role)}
                <Button blocked>{texts::CHANGE_ROLE}</Button>
            </Form>
        </Card>
    }
    .into_any()
}

fn sign_in_card(account: &StaffAccount, reset: FormAction<ResetLink>, stays: Option<String>) -> AnyView {
    let (badges, at) = (sign_in_badges(account), account.last_sign_in_at);
    let label = if account.is_disabled { texts::STATE } else { texts::METHODS };
    let buttons = (reset_dialog(account, reset), two_factor_dialog(account), disable_or_enable(account, stays));
    view! {
        <Card title=texts::SIGN_IN>
            <Facts>
                <Fact label>{badges}</Fact>
                <Fact label=texts::LAST_SIGN_IN><Time at /></Fact>
            </Facts>
            <div class="row">{buttons}</div>
        </Card>
    }
    .into_any()
}

fn reset_dialog(account: &StaffAccount, action: FormAction<ResetLink>) -> AnyView {
    let blocked = own_account(account).or(account.is_disabled.then(|| texts::IS_DISABLED.into()));
    let (id, title) = (account.member.id, texts::reset_title(&account.member.name));
    view! {
        <FormDialog action opener=texts::RESET_PASSWORD blocked title verb=texts::CREATE_LINK done=texts::RESET_LINK_CREATED>
            <Hidden name="id" value=id.to_string() />
            <p>{texts::RESET_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

fn reset_link(ResetLink { token, expires_at }: ResetLink) -> AnyView {
    let link = format!("{}{}", viewer().origin, Href::new(RESET).with("token", token));
    shown_once(texts::RESET_LINK_READY.into(), texts::link_hint(time_text(expires_at)), link)
}

fn two_factor_dialog(account: &StaffAccount) -> AnyView {
    let blocked = own_account(account).or((!account.has_two_factor).then(|| texts::HAS_NO_TWO_FACTOR.into()));
    let (id, title) = (account.member.id, texts::reset_two_factor_title(&account.member.name));
    view! {
        <FormDialog
            action=action!(ResetTwoFactor, id) opener=texts::RESET_TWO_FACTOR blocked title verb=texts::REMOVE_TWO_FACTOR
            danger=true done=texts::TWO_FACTOR_RESET
        >
            <Hidden name="id" value=id.to_string() />
            <p>{texts::RESET_TWO_FACTOR_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

fn disable_or_enable(account: &StaffAccount, blocked: Option<String>) -> AnyView {
    let (id, title) = (account.member.id, texts::disable_title(&account.member.name));
    let fields = move |is_disabled: bool| {
        view! { <Hidden name="id" value=id.to_string() /> <Hidden name="is_disabled" value=is_disabled.to_string() /> }
    };
    let action = action!(SetDisabled, id);
    if account.is_disabled {
        return view! { <Form action done=texts::ACCOUNT_ENABLED>{fields(false)} <Button>{texts::ENABLE}</Button></Form> }.into_any();
    }
    view! {
        <FormDialog action opener=texts::DISABLE blocked title verb=texts::DISABLE_ACCOUNT danger=true done=texts::ACCOUNT_DISABLED>
            {fields(true)}
            <p>{texts::DISABLE_HINT}</p>
        </FormDialog>
    }
    .into_any()
}

fn own_account(account: &StaffAccount) -> Option<String> {
    viewer().member.as_ref().is_some_and(|own| own.id == account.member.id).then(|| texts::IS_OWN.into())
}

#[server(prefix = "/console", endpoint = "staff/read")]
async fn read_account(id: i64) -> Answer<StaffAccount> {
    Ok(backend().platform.staff_account(proof()?, id).await?)
}

#[server(prefix = "/console", endpoint = "staff/role")]
async fn change_role(id: i64, was: Role, role: Role) -> Answer<()> {
    Ok(backend().platform.change_role(proof()?, id, was, role).await?)
}

#[server(prefix = "/console", endpoint = "staff/set-disabled")]
async fn set_disabled(id: i64, is_disabled: bool) -> Answer<()> {
    Ok(backend().platform.set_staff_disabled(proof()?, id, is_disabled).await?)
}

#[server(prefix = "/console", endpoint = "staff/reset-link")]
async fn issue_reset_link(id: i64) -> Answer<ResetLink> {
    Ok(backend().platform.issue_reset_link(proof()?, id).await?)
}

#[server(prefix = "/console", endpoint = "staff/reset-two-factor")]
async fn reset_two_factor(id: i64) -> Answer<()> {
    Ok(backend().platform.reset_two_factor(proof()?, id).await?)
}
