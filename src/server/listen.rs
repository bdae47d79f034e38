//! Accepts connections, and the signals that stop the server.

use super::Node;
use std::{net::SocketAddr, sync::Arc, time::Duration};

use axum::Extension;
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{net::TcpListener, sync::Semaphore, time::timeout};

use super::{limits::Limits, routes};

/// HTTP connections at a time. A WebSocket no longer counts once it is open.
const MAX_CONNECTIONS: usize = 2000;
const TIME_FOR_HEADERS: Duration = Duration::from_secs(10);
/// Enough to fetch the game over a slow link.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);

pub(super) async fn accept(listener: TcpListener, node: Arc<Node>) {
    let (router, permits) = (
        routes::router(node.clone()),
        Arc::new(Semaphore::new(MAX_CONNECTIONS)),
    );
    let complaints = Limits::complaints();
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                if complaints.check().is_ok() {
                    tracing::error!("cannot accept a connection: {error}");
                }
                // There may be no file handle to spare just now.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        // Behind a proxy every connection has the same peer.
        let share = node.limits.connections.claim(peer.ip());
        let Some(permit) = permits
            .clone()
            .try_acquire_owned()
            .ok()
            .filter(|_| share.is_some() || node.trusts_proxy)
        else {
            if complaints.check().is_ok() {
                tracing::warn!("a connection is refused: the node or one address has too many");
            }
            continue;
        };
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(tower_service(router.clone(), peer));
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new())
                .header_read_timeout(TIME_FOR_HEADERS)
                .max_buf_size(16 * 1024);
            _ = timeout(
                LONGEST_CONNECTION,
                http.serve_connection(TokioIo::new(stream), service)
                    .with_upgrades(),
            )
            .await;
            drop((permit, share));
        });
    }
}

fn tower_service(router: axum::Router, peer: SocketAddr) -> axum::Router {
    axum::Router::new()
        .fallback_service(router)
        .layer(Extension(peer))
}

/// Ctrl+C, and on Unix the signal that a service manager sends.
pub(super) struct StopSignals {
    #[cfg(unix)]
    signals: [tokio::signal::unix::Signal; 2],
}

impl StopSignals {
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
