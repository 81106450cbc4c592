//! `fanfare staff`, and the settings of single sign-on.

use std::process::Command;

use fanfare_testing::{Answer, TestServer, TestStores, fanfare_command, scratch_directory};
use reqwest::Method;

use crate::BINARY;

const EMAIL: &str = "admin@example.com";

#[tokio::test]
async fn the_data_directory_recovers_a_lost_admin() {
    let server = TestServer::start(BINARY).await;
    let setup_link = fanfare_testing::eventually("the link is printed", async || server.setup_link()).await;
    assert_eq!(join(&server, &setup_link).await, 200);
    let staff = |arguments: &[&str]| run(staff_command(arguments).arg("--data-dir").arg(server.data_directory()));

    let list = staff(&["list"]).unwrap();
    let row: Vec<_> = list.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, [EMAIL, "admin", "enabled", "off", "Lost", "[2JAdmin"]);
    assert!(staff(&["recover", "nobody@example.com"]).unwrap_err().contains("no such person"));

    let printed = staff(&["recover", "Admin@Example.com"]).unwrap();
    assert!(printed.contains(&format!("{}/reset?token=", server.url())), "{printed}");
    let reset = [("token", token_in(&printed)), ("password", "a brand new password")];
    assert_eq!(call(&server, "reset", &reset).await, 200);
    assert_eq!(call(&server, "reset", &reset).await, 410);
    assert_eq!(call(&server, "sign-in", &[("email", EMAIL), reset[1]]).await, 200);
}

#[tokio::test]
async fn the_database_makes_an_admin_and_an_api_key_does_not() {
    let (stores, elsewhere) = (TestStores::start().await, scratch_directory());
    let invite = || {
        let mut command = staff_command(&["invite-admin"]);
        command.env("FANFARE_DATA_DIR", elsewhere.path()).env("FANFARE_PUBLIC_URL", "https://ops.example.com");
        command
    };
    let on_database = || run(invite().env("FANFARE_DATABASE_URL", stores.database_url()));
    assert!(on_database().unwrap_err().contains("never run"));
    let server = TestServer::start_on(BINARY, &stores).await;

    let refusal = run(invite().env("FANFARE_URL", server.url()).env("FANFARE_API_KEY", server.key())).unwrap_err();
    assert!(refusal.contains("FANFARE_DATABASE_URL"), "{refusal}");
    let refusal = run(invite().arg("--data-dir").arg(server.data_directory())).unwrap_err();
    assert!(refusal.contains("outside Postgres"), "{refusal}");

    let printed = on_database().unwrap();
    assert!(printed.contains("https://ops.example.com/join?token="), "{printed}");
    assert_eq!(join(&server, &printed).await, 200);
}

#[tokio::test]
async fn a_bad_setting_of_single_sign_on_is_named() {
    let good = [("ISSUER", "https://id.example.com"), ("CLIENT_ID", "fanfare"), ("CLIENT_SECRET", "hush-hush")];
    let faults = [
        ("ISSUER", None),
        ("ISSUER", Some("id.example.com")),
        ("ISSUER", Some("http://id.example.com")),
        ("ISSUER", Some("https://id.example.com/.well-known/openid-configuration")),
        ("CLIENT_ID", None),
        ("CLIENT_SECRET", None),
        ("CLIENT_SECRET", Some("hush-hush\n")),
        ("NAME", Some("")),
    ];
    for (faulty, value) in faults {
        let settings = good.into_iter().filter(|(name, _)| *name != faulty).chain(value.map(|value| (faulty, value)));
        let set = |server: TestServer, (name, value)| server.variable(&format!("FANFARE_OIDC_{name}"), value);
        let message = settings.fold(TestServer::prepare(BINARY), set).refusal().await;
        assert!(message.contains(&format!("FANFARE_OIDC_{faulty}")) && !message.contains("hush"), "{message}");
    }
}

fn staff_command(arguments: &[&str]) -> Command {
    let mut command = fanfare_command(BINARY);
    command.arg("staff").args(arguments);
    command
}

/// What it printed, or else its complaint.
fn run(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn token_in(text: &str) -> &str {
    text.split_once("token=").unwrap().1.split_whitespace().next().unwrap()
}

async fn join(server: &TestServer, link: &str) -> u16 {
    let account = [("name", "Lost\x1b[2JAdmin"), ("email", EMAIL), ("password", "a forgotten password")];
    call(server, "join", &[&account[..], &[("token", token_in(link)), ("time_zone", "UTC")]].concat()).await
}

async fn call(server: &TestServer, function: &str, fields: &[(&str, &str)]) -> u16 {
    Answer::to(server.anonymous_request(Method::POST, &format!("/console/{function}")).form(fields)).await.status
}
