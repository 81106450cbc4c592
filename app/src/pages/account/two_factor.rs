use fanfare_types::staff::{Enrolment, OwnAccount};

use super::texts;
#[cfg(feature = "ssr")]
use crate::server::visit::keep_session;
use crate::{
    pages::{entrance, settings::shown_once},
    prelude::*,
};

/// The forms that make or end recovery codes. They outlive the card, which is drawn anew after each.
#[derive(Clone, Copy)]
pub struct Actions {
    confirm: FormAction<Vec<String>>,
    renew: FormAction<Vec<String>>,
    turn_off: FormAction<()>,
}

impl Actions {
    pub fn new() -> Self {
        let (confirm, renew, turn_off) =
            (action!(ConfirmEnrolment), action!(RenewRecoveryCodes), action!(TurnOffTwoFactor));
        // Codes left on the page would look valid after their second factor is gone.
        Effect::new(move || {
            if turn_off.answer().is_some() {
                confirm.clear();
                renew.clear();
            }
        });
        Self { confirm, renew, turn_off }
    }

    pub fn recovery_codes(self) -> Option<AnyView> {
        let codes = self.renew.answer().or_else(|| self.confirm.answer())?;
        // A new page load brings back the navigation of someone who had to enrol.
        let shown = view! {
            {shown_once(texts::SAVE_CODES.into(), texts::SAVE_CODES_HINT.into(), codes.join("\n"))}
            <div class="row"><a class="button primary" rel="external" href="/">{texts::CODES_SAVED}</a></div>
        };
        Some(shown.into_any())
    }
}

pub fn card(own: OwnAccount, actions: Actions) -> AnyView {
    let content = match own.enrolment {
        _ if own.account.has_two_factor => enrolled(own.recovery_codes_left, own.requires_two_factor, actions),
        Some(enrolment) => enrolling(enrolment, actions.confirm),
        None => view! {
            <div class="row"><Badge>{texts::OFF}</Badge></div>
            <Form action=action!(BeginEnrolment)><Button look=Look::Primary>{texts::SET_UP}</Button></Form>
        }
        .into_any(),
    };
    view! { <Card title=texts::TWO_FACTOR description=texts::TWO_FACTOR_HINT>{content}</Card> }.into_any()
}

fn enrolling(Enrolment { secret, qr_code }: Enrolment, action: FormAction<Vec<String>>) -> AnyView {
    view! {
        <p>{texts::SCAN}</p>
        <img class="qr-code" src=qr_code alt=texts::QR_CODE width="200" height="200" />
        <Copyable text=secret />
        <Form action>
            <Input name="code" label=entrance::texts::CODE hint=texts::FIRST_CODE_HINT autocomplete="one-time-code" required=true />
            <Button look=Look::Primary>{texts::TURN_ON}</Button>
        </Form>
    }
    .into_any()
}

fn enrolled(codes_left: usize, is_required: bool, Actions { renew, turn_off, .. }: Actions) -> AnyView {
    let code = || {
        use entrance::texts::{CODE, CODE_HINT};
        view! { <Input name="code" label=CODE hint=CODE_HINT autocomplete="one-time-code" required=true /> }
    };
    let consequence = if is_required { texts::TURN_OFF_REQUIRED_HINT } else { texts::TURN_OFF_HINT };
    view! {
        <div class="row">
            <Badge tone=Tone::Success icon=icons::LuShieldCheck>{texts::ON}</Badge>
            <span class="muted">{texts::codes_left(codes_left)}</span>
        </div>
        <div class="row">
            <FormDialog action=renew opener=texts::NEW_CODES title=texts::NEW_CODES_TITLE verb=texts::REPLACE_CODES done=texts::CODES_REPLACED>
                <p>{texts::NEW_CODES_HINT}</p>
                {code()}
            </FormDialog>
            <FormDialog
                action=turn_off opener=texts::TURN_OFF title=texts::TURN_OFF_TITLE
                verb=texts::TURN_OFF_VERB danger=true done=texts::TURNED_OFF
            >
                <p>{consequence}</p>
                {code()}
            </FormDialog>
        </div>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "account/two-factor/begin")]
async fn begin_enrolment() -> Answer<()> {
    Ok(backend().platform.begin_enrolment(proof()?).await?)
}

#[server(prefix = "/console", endpoint = "account/two-factor/confirm")]
async fn confirm_enrolment(code: String) -> Answer<Vec<String>> {
    let (recovery_codes, stamp) = backend().platform.confirm_enrolment(proof()?, &code).await?;
    keep_session(stamp).await?;
    Ok(recovery_codes)
}

#[server(prefix = "/console", endpoint = "account/two-factor/renew-codes")]
async fn renew_recovery_codes(code: String) -> Answer<Vec<String>> {
    Ok(backend().platform.renew_recovery_codes(proof()?, &code).await?)
}

#[server(prefix = "/console", endpoint = "account/two-factor/turn-off")]
async fn turn_off_two_factor(code: String) -> Answer<()> {
    keep_session(backend().platform.turn_off_two_factor(proof()?, &code).await?).await
}
