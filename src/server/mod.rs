//! The server: rooms, quick matches, leaderboards and the site, on SQLite or PostgreSQL.

mod conversation;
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
mod pipe;
mod queries;
mod rating;
mod referee;
mod room;
mod room_task;
mod rooms;
mod routes;
mod session;
mod site;
mod start;
mod uploads;

use std::{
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

use crate::{players::Timing, protocol::Greeting};
use database::TimedDatabase;
use health::Health;
use housekeeping::Bulletin;
use limits::Limits;
use rooms::Rooms;

pub use database::{Claim, ClaimOutcome, Database, IfMissing, NodeRecord, Removal};
pub use membership::{HEARTBEAT, Membership};
pub use metrics::Metrics;
pub use room::{
    ClientSender, EncodedReply, MemberMessage, Record, Room, RoomServices, Run, Visitor,
    WriteOutcome,
};

/// The bots that one node runs at a time.
const MAX_BOTS: usize = 32;

pub struct ServerConfig {
    pub bind: IpAddr,
    /// 0 is any free one.
    pub port: u16,
    /// A URL, or the path of an SQLite file.
    pub database: String,
    pub site: Option<PathBuf>,
    /// Whether to believe `X-Forwarded-For`.
    pub trusts_proxy: bool,
    /// How many addresses the proxies add to that header, if not the usual number.
    pub proxy_addresses: Option<usize>,
    /// The host and port at which other nodes reach this one, if not where it is bound.
    pub advertise: Option<String>,
    pub seeds: fn() -> u64,
}

impl ServerConfig {
    pub const PORT: u16 = 8373;

    /// On this machine alone, with the site of a release package or a checkout if there is one.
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

    /// The SQLite file in a data folder.
    pub fn database_in(folder: Option<String>) -> String {
        PathBuf::from(folder.unwrap_or_default())
            .join("server.sqlite")
            .display()
            .to_string()
    }
}

/// What all of a node's tasks share.
struct Node {
    database: TimedDatabase,
    greeting: Greeting,
    bulletin: watch::Sender<Bulletin>,
    /// The other nodes, as of the last heartbeat.
    peers: watch::Sender<Vec<NodeRecord>>,
    site: Option<PathBuf>,
    trusts_proxy: bool,
    proxy_addresses: Option<usize>,
    facilities: RoomServices,
    rooms: Rooms,
    limits: Limits,
    metrics: Arc<Metrics>,
    health: Health,
    started: (Instant, u64),
    is_stopping: watch::Sender<bool>,
}

impl Node {
    /// Opens the database, and joins any other nodes that use it.
    async fn join(config: ServerConfig, bound: SocketAddr) -> Result<Arc<Self>, String> {
        let database = Database::open(&config.database, IfMissing::Create).await?;
        let address = config.advertise.unwrap_or(bound.to_string());
        let is_one_machine = !database::is_postgres(&config.database);
        start::check_peers(&database, &address, is_one_machine).await?;

        let cannot_write = |error| format!("cannot write to the database: {error}");
        let mut membership = Membership::new(address);
        membership.beat(&database).await.map_err(cannot_write)?;
        let metrics = Arc::new(Metrics::new());
        let node = Arc::new(Self {
            greeting: database.greeting().await.map_err(cannot_write)?,
            database: TimedDatabase::new(database),
            bulletin: watch::Sender::new(Bulletin {
                own: membership.node.clone(),
                deleted_players: Default::default(),
            }),
            peers: watch::Sender::new(membership.peers()),
            site: config.site,
            trusts_proxy: config.trusts_proxy,
            proxy_addresses: config.proxy_addresses,
            facilities: RoomServices {
                seeds: config.seeds,
                bots: Arc::new(Semaphore::new(MAX_BOTS)),
                bot_timing: Timing::RealTime,
                metrics: metrics.clone(),
            },
            rooms: Rooms::new(),
            limits: Limits::new(),
            metrics,
            health: Health::default(),
            started: (Instant::now(), chrono::Utc::now().timestamp_millis() as u64),
            is_stopping: watch::Sender::new(false),
        });
        tokio::spawn(housekeeping::keep_house(node.clone(), membership));
        Ok(node)
    }

    /// Milliseconds since 1970, by a clock that never jumps.
    fn now(&self) -> u64 {
        self.started.1 + self.started.0.elapsed().as_millis() as u64
    }
}

/// A running server. Dropping it ends it at once.
pub struct Server {
    pub address: SocketAddr,
    node: Arc<Node>,
    runtime: Runtime,
}

impl Server {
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
            let node = Node::join(config, address).await?;
            tokio::spawn(listen::accept(listener, node.clone()));
            Ok::<_, String>((address, node))
        })?;
        Ok(Self {
            address,
            node,
            runtime,
        })
    }

    /// Serves until it is told to stop, and then until its matches have ended or it is told again.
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
            let own = self.node.bulletin.borrow().own.clone();
            let resign = |database| Membership::resign(own, database);
            _ = self.node.database.run("sign off", resign).await;
            Ok(())
        })
    }
}

async fn drain(node: &Node) {
    node.is_stopping.send_replace(true);
    while node.metrics.busy.get() > 0 {
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    // For the last results and farewells to leave.
    tokio::time::sleep(Duration::from_millis(500)).await;
}
