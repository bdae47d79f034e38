//! `minofall serve` and `minofall remove`: running a server, and looking after it.

use std::{net::IpAddr, path::PathBuf, process::ExitCode};

use tracing::Level;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use super::output::{fail, print, refuse};
use crate::{
    server::{Database, IfMissing, Removal, Server, ServerConfig},
    storage::{DiskStore, Store},
};

#[derive(clap::Args)]
struct DatabaseOption {
    /// A postgres:// URL, which several nodes can share, or an SQLite file [default: server.sqlite in the data folder]
    #[arg(long, value_name = "URL")]
    database: Option<String>,
}

impl DatabaseOption {
    fn place(&self) -> String {
        self.database
            .clone()
            .unwrap_or_else(|| ServerConfig::database_in(DiskStore::usual().location()))
    }
}

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The address to listen on; 0.0.0.0 is all of them
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    bind: IpAddr,
    /// 0 is any free one
    #[arg(long, value_name = "N", default_value_t = ServerConfig::PORT)]
    port: u16,
    #[command(flatten)]
    database: DatabaseOption,
    /// The built site [default: dist/, beside the program or here]
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Believe X-Forwarded-For. Use it only if nothing but your proxy can reach the port
    #[arg(long)]
    trust_proxy: bool,
    /// How many addresses your proxies add to X-Forwarded-For [default: 1, or 2 from Google's global load balancer]
    #[arg(long, value_name = "N", requires = "trust_proxy", value_parser = clap::value_parser!(u8).range(1..=8))]
    proxy_addresses: Option<u8>,
    /// Where other nodes reach this one [default: the address that it listens on]
    #[arg(long, value_name = "HOST:PORT")]
    advertise: Option<String>,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let usual = ServerConfig::new(arguments.database.place());
    if let Some(site) = arguments
        .site
        .as_ref()
        .filter(|site| !site.join("index.html").is_file())
    {
        return refuse(format_args!(
            "{} has no index.html; scripts/web builds the site",
            super::replay::shown(site)
        ));
    }
    let config = ServerConfig {
        bind: arguments.bind,
        port: arguments.port,
        site: arguments.site.clone().or(usual.site),
        trusts_proxy: arguments.trust_proxy,
        proxy_addresses: arguments.proxy_addresses.map(usize::from),
        advertise: arguments.advertise.clone(),
        ..usual
    };
    log_to_standard_error();
    let served = Server::start(config).and_then(|server| {
        let address = server.address;
        server
            .run(|| _ = print(format_args!("http://{address}")))
            .map_err(|error| error.to_string())
    });
    served.map_or_else(fail, |()| ExitCode::SUCCESS)
}

/// Of the libraries' lines, only their warnings and errors are logged.
fn log_to_standard_error() {
    let wanted = Targets::new()
        .with_target("minofall", Level::INFO)
        .with_default(Level::WARN);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(false)
        .with_target(false)
        // Its own complaint about a closed standard error would panic.
        .log_internal_errors(false);
    tracing_subscriber::registry()
        .with(wanted)
        .with(lines)
        .init();
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("what").required(true))]
pub(super) struct RemoveArguments {
    /// A player's id, as /api/leaderboards/NAME and /api/matches/ID give it
    #[arg(long, value_name = "ID", group = "what")]
    player: Option<String>,
    /// The id of the replay of a leaderboard's entry, or of an upload
    #[arg(long, value_name = "ID", group = "what")]
    entry: Option<String>,
    #[command(flatten)]
    database: DatabaseOption,
}

pub(super) fn remove(arguments: &RemoveArguments) -> ExitCode {
    let removal = match arguments.player.clone() {
        Some(id) => Removal::Player(id),
        None => Removal::Entry(arguments.entry.clone().unwrap_or_default()),
    };
    let now = chrono::Utc::now().timestamp_millis() as u64;
    let removing = async {
        Database::open(&arguments.database.place(), IfMissing::Fail)
            .await?
            .remove(removal, now)
            .await
            .map_err(|error| error.to_string())
    };
    match tokio::runtime::Runtime::new()
        .map_err(|error| error.to_string())
        .and_then(|runtime| runtime.block_on(removing))
    {
        Ok(true) => print("Removed."),
        Ok(false) => fail("the database has nothing with that id"),
        Err(cause) => fail(cause),
    }
}
