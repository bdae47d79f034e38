//! What a node checks before it joins the others.

use std::time::Duration;

use super::{Database, NodeRecord, membership::HEARTBEAT, pipe};

/// Makes sure that this node can reach every living node, and removes its own earlier run.
///
/// Two machines may both call themselves 127.0.0.1:8373. Neither could then pass a player on to the
/// other, so the second must not start. On one machine, a node at this one's address is surely dead.
pub(super) async fn check_peers(
    database: &Database,
    own_address: &str,
    is_one_machine: bool,
) -> Result<(), String> {
    let cannot_read = |error| format!("cannot use the database: {error}");
    let mut unreachable = Vec::new();
    for peer in database.nodes().await.map_err(cannot_read)? {
        if peer.address == own_address || !is_one_machine && !pipe::answers(&peer).await {
            unreachable.push(peer);
        }
    }
    if !unreachable.is_empty() && !is_one_machine {
        tokio::time::sleep(HEARTBEAT + Duration::from_secs(1)).await;
        for peer in database.nodes().await.map_err(cannot_read)? {
            let has_beaten =
                |before: &NodeRecord| before.id == peer.id && before.beats < peer.beats;
            if unreachable.iter().any(has_beaten) {
                return Err(format!(
                    "another node of this database calls itself {}, and this node cannot reach it there; \
                     start each node with --bind and an address that the others can reach",
                    peer.address
                ));
            }
        }
    }
    for peer in unreachable {
        if peer.address == own_address {
            database.retire(&peer).await.map_err(cannot_read)?;
        }
    }
    Ok(())
}
