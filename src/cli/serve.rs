//! `minofall serve` runs a server, and `minofall remove` deletes a player or a replay from a server's database.

use std::{net::IpAddr, path::PathBuf, process::ExitCode};

use tracing::Level;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use super::output::{fail, print, usage_error};
use crate::{
    server::{Database, GameServer, IfMissing, Removal, ServerConfig},
    storage::{DiskStore, Store},
};

/// The `--database` option, which `serve` and `remove` share.
#[derive(clap::Args)]
struct DatabaseOption {
    /// A postgres:// URL, which several nodes can share, or the path of an SQLite file. The default is server.sqlite in
    /// the data folder.
    #[arg(long, value_name = "URL")]
    database: Option<String>,
}

impl DatabaseOption {
    fn location(&self) -> String {
        self.database.clone().unwrap_or_else(|| {
            ServerConfig::database_in(DiskStore::in_default_folders().location())
        })
    }
}

#[derive(clap::Args)]
pub(super) struct ServeArgs {
    /// The address to listen on. Give 0.0.0.0 to listen on all of this machine's addresses.
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// The port to listen on. Give 0 for any free port.
    #[arg(long, value_name = "N", default_value_t = ServerConfig::PORT)]
    port: u16,
    #[command(flatten)]
    database: DatabaseOption,
    /// The folder that holds the game's built web page. The default is dist/, beside the program or in the current
    /// folder.
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Take each client's address from the X-Forwarded-For header. Use this only if nothing but your proxy can reach
    /// the port.
    #[arg(long)]
    trust_proxy: bool,
    /// How many addresses your proxies add to X-Forwarded-For. The default is 1, or 2 for Google's global load
    /// balancer.
    #[arg(long, value_name = "N", requires = "trust_proxy", value_parser = clap::value_parser!(u8).range(1..=8))]
    proxy_addresses: Option<u8>,
    /// The address at which other nodes can reach this node. The default is the address that it listens on.
    #[arg(long, value_name = "HOST:PORT")]
    advertise: Option<String>,
}

pub(super) fn run(arguments: &ServeArgs) -> ExitCode {
    let defaults = ServerConfig::new(arguments.database.location());
    if let Some(site) = &arguments.site
        && !site.join("index.html").is_file()
    {
        return usage_error(format_args!(
            "{} has no index.html; scripts/web builds the site",
            super::replay::printable_path(site)
        ));
    }
    let config = ServerConfig {
        bind: arguments.bind,
        port: arguments.port,
        site: arguments.site.clone().or(defaults.site),
        trusts_proxy: arguments.trust_proxy,
        proxy_addresses: arguments.proxy_addresses.map(usize::from),
        advertise: arguments.advertise.clone(),
        ..defaults
    };
    log_to_standard_error();
    let served = GameServer::start(config).and_then(|server| {
        let address = server.address;
        server
            .run(|| _ = print(format_args!("http://{address}")))
            .map_err(|error| error.to_string())
    });
    served.map_or_else(fail, |()| ExitCode::SUCCESS)
}

/// Sends the server's log to standard error. From libraries, only warnings and errors are logged.
fn log_to_standard_error() {
    let wanted = Targets::new()
        .with_target("minofall", Level::INFO)
        .with_default(Level::WARN);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false)
        // Standard error may be closed, and then writing a log line fails. By default the logger would report that
        // failure on standard error too, which would panic.
        .log_internal_errors(false);
    tracing_subscriber::registry()
        .with(wanted)
        .with(lines)
        .init();
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(super) struct RemoveArgs {
    /// The id of the player to remove, as shown by /api/leaderboards/NAME and /api/matches/ID.
    #[arg(long, value_name = "ID", group = "what")]
    player: Option<String>,
    /// The replay id of the leaderboard entry or the shared replay to remove.
    #[arg(long, value_name = "ID", group = "what")]
    entry: Option<String>,
    #[command(flatten)]
    database: DatabaseOption,
}

pub(super) fn remove(arguments: &RemoveArgs) -> ExitCode {
    let removal = match arguments.player.clone() {
        Some(id) => Removal::Player(id),
        None => Removal::Entry(arguments.entry.clone().unwrap_or_default()),
    };
    match remove_from_database(&arguments.database.location(), removal) {
        Ok(true) => print("Removed."),
        Ok(false) => fail("the database has nothing with that id"),
        Err(cause) => fail(cause),
    }
}

/// Opens the database at `location`, and deletes a player or a replay from it. Returns whether there was anything to
/// delete.
fn remove_from_database(location: &str, removal: Removal) -> Result<bool, String> {
    let now = chrono::Utc::now().timestamp_millis() as u64;
    let runtime = tokio::runtime::Runtime::new().map_err(|error| error.to_string())?;
    runtime.block_on(async {
        let database = Database::open(location, IfMissing::Fail).await?;
        database
            .remove(removal, now)
            .await
            .map_err(|error| error.to_string())
    })
}
