//! The installation's time zone.

use super::{SettingsHeader, staff_texts as texts};
use crate::{pages::audit::History, prelude::*};

#[component]
pub fn GeneralPage() -> impl IntoView {
    let zones = load(|| (), |()| list_zones());
    view! {
        <SettingsHeader />
        <Card title=texts::TIME_ZONE description=texts::TIME_ZONE_HINT>{zones.view(zone_form)}</Card>
        <History kind="settings" id="general".to_owned() />
    }
}

/// The zones that are named after a place, and UTC.
#[cfg(feature = "ssr")]
pub fn zone_names() -> Vec<String> {
    let is_place = |name: &&str| *name == "UTC" || (name.contains('/') && !name.starts_with("Etc/"));
    chrono_tz::TZ_VARIANTS.iter().map(|zone| zone.name()).filter(is_place).map(str::to_owned).collect()
}

pub fn zone_choices(names: &[String]) -> Vec<Choice> {
    names.iter().map(|name| Choice::new(name, name.replace('_', " "))).collect()
}

fn zone_form(mut names: Vec<String>) -> AnyView {
    let (was, value) = (viewer().zone.name.clone(), viewer().zone.name.clone());
    if !names.contains(&value) {
        names.push(value.clone());
    }
    view! {
        <Form action=action!(SetTimeZone) reload=true>
            <Hidden name="was" value=was />
            <div class="row"><Select name="time_zone" label=texts::ZONE choices=zone_choices(&names) value /></div>
            <Button>{texts::SET_TIME_ZONE}</Button>
        </Form>
    }
    .into_any()
}

#[server(prefix = "/console", endpoint = "settings/time-zones")]
async fn list_zones() -> Answer<Vec<String>> {
    proof::<fanfare_platform::can::ManageSettings>()?;
    Ok(zone_names())
}

#[server(prefix = "/console", endpoint = "settings/set-time-zone")]
async fn set_time_zone(was: String, time_zone: String) -> Answer<()> {
    Ok(backend().platform.set_time_zone(proof()?, &was, &time_zone).await?)
}
