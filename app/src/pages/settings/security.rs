//! How staff sign in.

use fanfare_types::staff::{StaffAccount, StaffPolicy};

use super::{SettingsHeader, staff::list_staff, staff_texts as texts};
use crate::{
    pages::{audit::History, entrance::FROM_PROVIDER},
    prelude::*,
    refusal::foreseen,
};

#[component]
pub fn SecurityPage() -> impl IntoView {
    let security = load(|| (), |()| async { Ok((read_security().await?, list_staff().await?)) });
    let cards = |((policy, issuer), staff): ((StaffPolicy, Option<String>), Vec<StaffAccount>)| {
        let own_id = viewer().member.as_ref().map(|own| own.id);
        let is_enrolled = staff.iter().any(|account| Some(account.member.id) == own_id && account.has_two_factor);
        view! { <div class="columns account-cards">{two_factor_card(policy, is_enrolled)} {provider_card(issuer)}</div> }
    };
    view! { <SettingsHeader /> {security.view(cards)} <History kind="settings" id="security".to_owned() /> }
}

fn two_factor_card(StaffPolicy { requires_two_factor, without_two_factor }: StaffPolicy, is_enrolled: bool) -> AnyView {
    let blocked = (!requires_two_factor && !is_enrolled).then(|| foreseen("enrol_first"));
    let (tone, state, verb) = match requires_two_factor {
        true => (Tone::Success, texts::REQUIRED, texts::MAKE_OPTIONAL),
        false => (Tone::Neutral, texts::OPTIONAL, texts::REQUIRE),
    };
    view! {
        <Card title=texts::TWO_FACTOR_SIGN_IN description=texts::REQUIRE_HINT>
            <Facts>
                <Fact label=texts::STATE><Badge tone>{state}</Badge></Fact>
                <Fact label=texts::WITHOUT_TWO_FACTOR>{number(without_two_factor)}</Fact>
            </Facts>
            <Form action=action!(RequireTwoFactor) done=texts::SAVED>
                <Hidden name="is_required" value=(!requires_two_factor).to_string() />
                <Button blocked>{verb}</Button>
            </Form>
        </Card>
    }
    .into_any()
}

fn provider_card(issuer: Option<String>) -> AnyView {
    let state = match viewer().single_sign_on.clone().zip(issuer) {
        Some((name, issuer)) => view! {
            <Facts>
                <Fact label=texts::PROVIDER>{name}</Fact>
                <Fact label=texts::ISSUER><code class="prose">{issuer}</code></Fact>
            </Facts>
        }
        .into_any(),
        None => view! { <p>{texts::NO_PROVIDER}</p> }.into_any(),
    };
    view! {
        <Card title=texts::SINGLE_SIGN_ON description=texts::SINGLE_SIGN_ON_HINT>
            {state}
            <div class="stack tight">
                <p class="muted">{texts::RETURN_URL}</p>
                <Copyable text=format!("{}{FROM_PROVIDER}", viewer().origin) />
            </div>
        </Card>
    }
    .into_any()
}

/// With the single sign-on provider's issuer.
#[server(prefix = "/console", endpoint = "security/read")]
async fn read_security() -> Answer<(StaffPolicy, Option<String>)> {
    let policy = backend().platform.staff_policy(proof()?).await?;
    Ok((policy, crate::server::visit::single_sign_on().map(|provider| provider.issuer().to_owned())))
}

#[server(prefix = "/console", endpoint = "security/require-two-factor")]
async fn require_two_factor(is_required: bool) -> Answer<()> {
    Ok(backend().platform.require_two_factor(proof()?, is_required).await?)
}
