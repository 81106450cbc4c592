use fanfare_platform::Proof;
use fanfare_types::{access::Role, staff::Join};

use super::row::{Row, console, empty, form};
use super::world::{PASSWORD, World};

pub fn rows() -> Vec<Row> {
    let code = async |_: &World| form(&[("code", "none")]);
    let person = async |world: &World| form(&[("id", &colleague(world).await.to_string())]);
    vec![
        console("sign-in/code", &[], code).public().needing_a_secret(),
        console("reset/read", &[], async |world| form(&[("token", &reset_token(world).await)])).public(),
        console("reset", &[], async |world| form(&[("token", &reset_token(world).await), ("password", PASSWORD)]))
            .public(),
        console("account/read", Role::ALL, empty),
        console("account/password", Role::ALL, async |_| {
            form(&[("current_password", PASSWORD), ("password", PASSWORD)])
        }),
        console("account/two-factor/begin", Role::ALL, empty),
        console("account/two-factor/confirm", Role::ALL, code).needing_a_secret(),
        console("account/two-factor/renew-codes", Role::ALL, code).needing_a_secret(),
        console("account/two-factor/turn-off", Role::ALL, code).needing_a_secret(),
        console("staff/read", &[], person),
        console("staff/reset-link", &[], person),
        console("staff/reset-two-factor", &[], person),
        console("staff/role", &[], async |world| {
            form(&[("id", &colleague(world).await.to_string()), ("was", "viewer"), ("role", "viewer")])
        }),
        console("staff/set-disabled", &[], async |world| {
            form(&[("id", &colleague(world).await.to_string()), ("is_disabled", "false")])
        }),
        console("staff/invitations", &[], empty),
        console("staff/revoke-invitation", &[], async |world| {
            let new = world.backend.platform.invite(Proof::system(), Role::Viewer, None).await.unwrap();
            form(&[("id", &new.invitation.id.to_string())])
        }),
        console("security/read", &[], empty),
        console("security/require-two-factor", &[], async |_| form(&[("is_required", "false")])),
        console("settings/time-zones", &[], empty),
        console("settings/set-time-zone", &[], async |_| form(&[("was", "UTC"), ("time_zone", "UTC")])),
    ]
}

/// A viewer who is not among the visitors, whose sessions these calls would end.
async fn colleague(world: &World) -> i64 {
    let (platform, email) = (&world.backend.platform, "colleague@example.com");
    let staff = platform.staff(Proof::system()).await.unwrap();
    if let Some(account) = staff.iter().find(|account| account.member.email == email) {
        return account.member.id;
    }
    let token = world.invitation(Role::Viewer).await;
    let join =
        Join { token, name: "Colleague".into(), email: email.into(), password: PASSWORD.into(), time_zone: None };
    platform.join(join).await.unwrap().member.id
}

async fn reset_token(world: &World) -> String {
    world.backend.platform.issue_reset_link(Proof::system(), colleague(world).await).await.unwrap().token
}
