//! Accepts HTTP connections, and listens for the signals that stop the server.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::Extension;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};

use super::{ServerNode, limits, routes};

/// The number of HTTP connections that one server process may have open. A connection stops counting once it has become
/// a WebSocket.
const MAX_CONNECTIONS: usize = 2000;
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 16 * 1024;
/// How long an HTTP connection may stay open. It is long enough to download the game over a slow network.
const CONNECTION_TIMEOUT: Duration = Duration::from_secs(600);

/// Accepts connections for as long as the server runs, and serves each in a task of its own.
pub(super) async fn accept(listener: TcpListener, node: Arc<ServerNode>) {
    let router = routes::router(node.clone());
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let log_limit = limits::log_limiter();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                if log_limit.check().is_ok() {
                    tracing::error!("cannot accept a connection: {error}");
                }
                // The process may have run out of file handles, so wait for some to be closed.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let address_permit = node.limits.connections_by_address.try_acquire(peer.ip());
        let node_permit = permits.clone().try_acquire_owned();
        // Behind a proxy, every connection comes from the proxy's address, so the limit for one address does not apply.
        let is_address_allowed = address_permit.is_some() || node.trusts_proxy;
        if node_permit.is_err() || !is_address_allowed {
            if log_limit.check().is_ok() {
                tracing::warn!("a connection is refused: the node or one address has too many");
            }
            continue;
        }
        let router = router.clone();
        tokio::spawn(async move {
            serve_connection(stream, peer, router).await;
            drop(node_permit);
            drop(address_permit);
        });
    }
}

/// Serves HTTP on one connection, until it closes, times out or becomes a WebSocket.
async fn serve_connection(stream: TcpStream, peer: SocketAddr, router: axum::Router) {
    _ = stream.set_nodelay(true);
    // The routes read the peer's address from this extension.
    let router_with_peer = axum::Router::new()
        .fallback_service(router)
        .layer(Extension(peer));
    let service = TowerToHyperService::new(router_with_peer);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES);
    let serving = http
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    _ = timeout(CONNECTION_TIMEOUT, serving).await;
}

/// Listens for the signals that stop the server: Ctrl+C, and on Unix also `SIGTERM`, which a service manager
/// sends.
pub(super) struct StopSignals {
    #[cfg(unix)]
    signals: [tokio::signal::unix::Signal; 2],
}

impl StopSignals {
    #[cfg_attr(
        not(unix),
        expect(clippy::unnecessary_wraps, reason = "only the Unix version can fail")
    )]
    pub fn new() -> std::io::Result<Self> {
        #[cfg(unix)]
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self {
            #[cfg(unix)]
            signals: [
                signal(SignalKind::interrupt())?,
                signal(SignalKind::terminate())?,
            ],
        })
    }

    /// Waits for the next stop signal.
    pub async fn next(&mut self) {
        #[cfg(unix)]
        futures_util::future::select_all(
            self.signals
                .iter_mut()
                .map(|signal| Box::pin(signal.recv())),
        )
        .await;
        #[cfg(not(unix))]
        let _ = tokio::signal::ctrl_c().await;
    }
}
