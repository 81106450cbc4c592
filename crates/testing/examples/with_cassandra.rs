//! `with_cassandra VARIABLE COMMAND...` runs a command with the address of a new Cassandra in that variable.

use std::env;
use std::process::{Command, ExitCode};

use fanfare_testing::TestCassandra;

#[tokio::main]
async fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [variable, program, arguments @ ..] = &arguments[..] else {
        eprintln!("usage: with_cassandra VARIABLE COMMAND...");
        return ExitCode::FAILURE;
    };
    if !TestCassandra::is_installed() {
        return ExitCode::FAILURE;
    }
    let cassandra = TestCassandra::shared().await;
    let status = Command::new(program).args(arguments).env(variable, cassandra.address()).status();
    if status.expect("the command runs").success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
