//! `fanfare staff`: the way back in for a lost admin. It goes to the database itself, so no API key can use it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use fanfare_platform::staff::Operator;
use fanfare_servers::default_data_directory;
use fanfare_types::staff::StaffAccount;

use crate::running_server::RunningServer;
use crate::variables::{self, read};

const DEFAULT_CONSOLE_URL: &str = "http://127.0.0.1:3000";

#[derive(clap::Args)]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Use the server that runs on this directory, unless FANFARE_DATABASE_URL names a database
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the staff
    List,
    /// Print a one-time link with which someone chooses a new password
    Recover {
        email: String,
        /// Also remove their second factor, at once
        #[arg(long)]
        reset_two_factor: bool,
    },
    /// Print a one-time link that creates another admin
    InviteAdmin,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let (database_url, console) = locate(arguments.data_dir)?;
    let mut operator = Operator::connect(&database_url).await?;
    match arguments.command {
        Command::List => print_table(&operator.staff().await?),
        Command::Recover { email, reset_two_factor } => {
            let (account, link) = operator.recover(&email, reset_two_factor).await?;
            let (email, until) = (account.member.email, link.expires_at.format("%F %R UTC"));
            println!("{email} can choose a new password at this link, once, until {until}:\n");
            println!("{console}/reset?token={}", link.token);
            if account.has_two_factor {
                println!("\nThey will be asked for their second factor. If that is lost too, add --reset-two-factor.");
            }
        }
        Command::InviteAdmin => {
            let new = operator.invite_admin().await?;
            println!("This link creates an admin, once, until {}:\n", new.invitation.expires_at.format("%F %R UTC"));
            println!("{console}/join?token={}", new.token);
        }
    }
    Ok(())
}

/// The database's URL, and the console's.
fn locate(data_directory: Option<PathBuf>) -> Result<(String, String)> {
    let public_url = read("FANFARE_PUBLIC_URL", variables::server_url)?;
    if let Some(database_url) = read("FANFARE_DATABASE_URL", variables::text)? {
        return Ok((database_url, public_url.unwrap_or_else(|| DEFAULT_CONSOLE_URL.into())));
    }
    let directory = variables::chosen_data_directory(data_directory)?.unwrap_or_else(default_data_directory);
    let server = RunningServer::find(&directory)?.with_context(|| {
        format!(
            "no Fanfare server is running on {}: start one with `fanfare serve`, name its directory with --data-dir, \
             or set FANFARE_DATABASE_URL",
            directory.display()
        )
    })?;
    let outside = "that server uses an outside Postgres: set FANFARE_DATABASE_URL as it does";
    Ok((server.private_database_url.context(outside)?, public_url.or(server.public_url).unwrap_or(server.url)))
}

fn print_table(staff: &[StaffAccount]) {
    let width = staff.iter().map(|account| account.member.email.chars().count()).max().unwrap_or_default();
    let line = |email: &str, role: &str, state: &str, two_factor: &str, name: &str| {
        println!("{email:width$}  {role:8}  {state:8}  {two_factor:10}  {name}");
    };
    line("EMAIL", "ROLE", "STATE", "TWO-FACTOR", "NAME");
    for StaffAccount { member, is_disabled, has_two_factor, .. } in staff {
        // People choose their own names, and a terminal would obey an escape sequence in one.
        let name = member.name.replace(char::is_control, " ");
        let (state, two_factor) =
            (if *is_disabled { "disabled" } else { "enabled" }, if *has_two_factor { "on" } else { "off" });
        line(&member.email, member.role.as_str(), state, two_factor, &name);
    }
}
