//! The server for online play: rooms, quick matches, leaderboards and the game's web page.
//!
//! A running server process is called a node. It stores its data in SQLite or PostgreSQL, and several nodes can share
//! one PostgreSQL database. Each room runs on one node, which is the room's home. A "server time" is a reading of a
//! node's clock, in milliseconds since 1970.

mod busy;
mod connection;
mod database;
mod forwarded;
mod health;
mod housekeeping;
mod identify;
mod limits;
mod listen;
mod membership;
mod metrics;
mod names;
mod queries;
mod rating;
mod referee;
mod relay;
mod room;
mod room_task;
mod rooms;
mod routes;
mod session;
mod site;
mod start;
mod uploads;

use std::{
    collections::HashSet,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    net::TcpListener,
    runtime::Runtime,
    sync::{Semaphore, watch},
};

use crate::{players::BotTiming, protocol::Greeting};
use busy::BusyTasks;
use database::TimedDatabase;
use health::NodeHealth;
use housekeeping::NodeStatus;
use limits::ClientLimits;
use rooms::Rooms;

pub use database::{Claim, ClaimOutcome, Database, IfMissing, NodeRecord, Removal};
pub use membership::{HEARTBEAT, Membership};
pub use metrics::Metrics;
pub use referee::Referee;
pub use room::{
    ClientSender, EncodedReply, MemberMessage, Record, Room, RoomServices, Run, Visitor,
    WriteOutcome,
};

/// The number of bots that one server process may run at a time.
const MAX_BOTS: usize = 32;
/// How often a server process that is shutting down checks whether its matches have ended.
const DRAIN_POLL_PERIOD: Duration = Duration::from_millis(100);
/// When a server process shuts down, it waits this long after its last match has ended. That gives the last results and
/// closing messages time to reach the clients.
const DRAIN_FLUSH_TIME: Duration = Duration::from_millis(500);

/// The settings that a server is started with.
pub struct ServerConfig {
    /// The address to listen on.
    pub bind: IpAddr,
    /// The port to listen on, or 0 for any free port.
    pub port: u16,
    /// A PostgreSQL URL, or the path of an SQLite file.
    pub database: String,
    /// The folder that holds the game's web page, if the server should serve the page.
    pub site: Option<PathBuf>,
    /// Whether the server takes a client's address from the `X-Forwarded-For` header, which is safe only behind a
    /// proxy.
    pub trusts_proxy: bool,
    /// How many addresses the proxies append to `X-Forwarded-For`, or `None` to use the default for the proxy.
    pub proxy_addresses: Option<usize>,
    /// The host and port at which other nodes (server processes) can reach this node, or `None` to use the address that
    /// it listens on.
    pub advertise: Option<String>,
    /// Returns a new random seed each time that it is called. Tests replace it to get known pieces.
    pub seeds: fn() -> u64,
}

impl ServerConfig {
    pub const PORT: u16 = 8373;

    /// Returns the default settings: only this machine can connect, and the web page is served if a built copy of it is
    /// found.
    pub fn new(database: String) -> Self {
        Self {
            bind: Ipv4Addr::LOCALHOST.into(),
            port: Self::PORT,
            database,
            site: site::find(),
            trusts_proxy: false,
            proxy_addresses: None,
            advertise: None,
            seeds: crate::replay::new_seed,
        }
    }

    /// Returns the path of the server's SQLite file in a data folder, or in the current folder if none is given.
    pub fn database_in(folder: Option<String>) -> String {
        PathBuf::from(folder.unwrap_or_default())
            .join("server.sqlite")
            .display()
            .to_string()
    }
}

/// The state that all the tasks of one server process share.
struct ServerNode {
    database: TimedDatabase,
    /// The first message that each client is sent.
    greeting: Greeting,
    status: watch::Sender<NodeStatus>,
    /// The other nodes (server processes) that were alive when this node last wrote its heartbeat to the database.
    peers: watch::Sender<Vec<NodeRecord>>,
    site: Option<PathBuf>,
    trusts_proxy: bool,
    proxy_addresses: Option<usize>,
    services: RoomServices,
    rooms: Rooms,
    limits: ClientLimits,
    metrics: Arc<Metrics>,
    health: NodeHealth,
    busy_tasks: BusyTasks,
    started: Instant,
    /// The time of `started`, in milliseconds since 1970.
    started_unix_ms: u64,
    is_stopping: watch::Sender<bool>,
}

impl ServerNode {
    /// Opens the database, registers this node (server process) in it alongside any other nodes, and starts the node's
    /// periodic chores.
    async fn join(config: ServerConfig, bound: SocketAddr) -> Result<Arc<Self>, String> {
        let database = Database::open(&config.database, IfMissing::Create).await?;
        let address = config.advertise.unwrap_or(bound.to_string());
        // An SQLite file can be shared only by server processes on the same machine.
        let is_one_machine = !database::is_postgres(&config.database);
        start::check_peers(&database, &address, is_one_machine).await?;

        let cannot_write = |error| format!("cannot write to the database: {error}");
        let mut membership = Membership::new(address);
        membership.beat(&database).await.map_err(cannot_write)?;
        let metrics = Arc::new(Metrics::new());
        let node = Arc::new(Self {
            greeting: database.greeting().await.map_err(cannot_write)?,
            database: TimedDatabase::new(database),
            status: watch::Sender::new(NodeStatus {
                own: membership.node.clone(),
                deleted_players: HashSet::new(),
            }),
            peers: watch::Sender::new(membership.peers()),
            site: config.site,
            trusts_proxy: config.trusts_proxy,
            proxy_addresses: config.proxy_addresses,
            services: RoomServices {
                seeds: config.seeds,
                bots: Arc::new(Semaphore::new(MAX_BOTS)),
                bot_timing: BotTiming::RealTime,
                metrics: metrics.clone(),
            },
            rooms: Rooms::new(),
            limits: ClientLimits::new(),
            busy_tasks: BusyTasks::new(metrics.busy.clone()),
            metrics,
            health: NodeHealth::default(),
            started: Instant::now(),
            started_unix_ms: chrono::Utc::now().timestamp_millis() as u64,
            is_stopping: watch::Sender::new(false),
        });
        tokio::spawn(housekeeping::run(node.clone(), membership));
        Ok(node)
    }

    /// Returns the server time, in milliseconds since 1970. It does not jump if the system's clock is changed.
    fn now(&self) -> u64 {
        self.started_unix_ms + self.started.elapsed().as_millis() as u64
    }
}

/// A running server. Dropping this value stops the server at once, without waiting for its matches.
pub struct GameServer {
    pub address: SocketAddr,
    node: Arc<ServerNode>,
    runtime: Runtime,
}

impl GameServer {
    /// Opens the database and starts serving on background threads.
    pub fn start(config: ServerConfig) -> Result<Self, String> {
        if config.bind.is_unspecified()
            && config.advertise.is_none()
            && database::is_postgres(&config.database)
        {
            return Err(format!(
                "other nodes cannot reach this one at {}; name its address with --advertise",
                config.bind
            ));
        }
        let runtime = Runtime::new().map_err(|error| error.to_string())?;
        let (address, node) = runtime.block_on(async {
            let cannot_listen = |error| {
                format!(
                    "cannot listen on port {} of {}: {error}",
                    config.port, config.bind
                )
            };
            let listener = TcpListener::bind((config.bind, config.port))
                .await
                .map_err(cannot_listen)?;
            let address = listener.local_addr().map_err(cannot_listen)?;
            let node = ServerNode::join(config, address).await?;
            tokio::spawn(listen::accept(listener, node.clone()));
            Ok::<_, String>((address, node))
        })?;
        Ok(Self {
            address,
            node,
            runtime,
        })
    }

    /// Blocks until a stop signal arrives, and then until the matches have ended or a second signal arrives. `on_ready`
    /// is called as soon as the signals are being listened for.
    pub fn run(self, on_ready: impl FnOnce()) -> std::io::Result<()> {
        self.runtime.block_on(async {
            let mut signals = listen::StopSignals::new()?;
            on_ready();
            signals.next().await;
            tracing::info!("stopping once the matches have ended; a second signal stops at once");
            tokio::select! {
                () = signals.next() => {}
                () = drain(&self.node) => {}
            }
            let own = self.node.status.borrow().own.clone();
            let deregister = |database| Membership::deregister(own, database);
            _ = self.node.database.run("sign off", deregister).await;
            Ok(())
        })
    }
}

/// Stops this server process from starting new matches, and waits for the running matches to end.
async fn drain(node: &ServerNode) {
    node.is_stopping.send_replace(true);
    while node.busy_tasks.is_any_busy() {
        tokio::time::sleep(DRAIN_POLL_PERIOD).await;
    }
    tokio::time::sleep(DRAIN_FLUSH_TIME).await;
}
