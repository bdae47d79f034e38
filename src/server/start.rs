//! Before this node (server process) starts, checks that it can work with the other nodes that share its database.

use std::time::Duration;

use super::{Database, NodeRecord, membership::HEARTBEAT, relay};

/// Checks that this node (server process) can reach every living node that shares its database. It also removes any
/// record that an earlier process left at this node's own address.
///
/// If all nodes run on one machine, such a record must be from a dead node, because this node now holds the port. With
/// several machines it may be from a living node: two machines may both give their address as 127.0.0.1:8373. Neither
/// could then relay a player to the other, so the second must not start.
pub(super) async fn check_peers(
    database: &Database,
    own_address: &str,
    is_one_machine: bool,
) -> Result<(), String> {
    let cannot_read = |error| format!("cannot use the database: {error}");
    let mut unreachable = Vec::new();
    for peer in database.nodes().await.map_err(cannot_read)? {
        let is_unreachable =
            peer.address == own_address || (!is_one_machine && !relay::is_reachable(&peer).await);
        if is_unreachable {
            unreachable.push(peer);
        }
    }
    if !unreachable.is_empty() && !is_one_machine {
        // A node (server process) that cannot be reached may simply be dead. To find out, wait long enough for a living
        // node to write a heartbeat to the database.
        tokio::time::sleep(HEARTBEAT + Duration::from_secs(1)).await;
        for peer in database.nodes().await.map_err(cannot_read)? {
            let has_new_heartbeat =
                |before: &NodeRecord| before.id == peer.id && before.beats < peer.beats;
            if unreachable.iter().any(has_new_heartbeat) {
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
            database.remove_node(&peer).await.map_err(cannot_read)?;
        }
    }
    Ok(())
}
