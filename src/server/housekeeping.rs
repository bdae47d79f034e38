//! Runs a node's periodic chores: writing its heartbeat, deleting expired data, and looking for deleted players.

use std::{collections::HashSet, sync::Arc};

use super::{
    NodeRecord, ServerNode,
    membership::{HEARTBEAT, Membership},
};

/// Each search for deleted players also covers this many milliseconds before the previous search. `minofall remove`
/// dates a deletion by its own machine's clock. If that clock is behind the server's, a new deletion looks older than
/// the previous search, and would be missed without the overlap.
const DELETIONS_OVERLAP_MS: u64 = 10 * 60 * 1000;

/// What a node learnt from the database at its last heartbeat. Its rooms and connections watch this for changes.
pub(super) struct NodeStatus {
    /// This server process's own row in the `nodes` table. It gets a new id if the other nodes have declared it dead,
    /// and it has then lost every room that it opened under the old id.
    pub own: NodeRecord,
    /// The ids of the players who were deleted recently, and who may still be connected.
    pub deleted_players: HashSet<String>,
}

/// Does the chores once per heartbeat, for as long as the node runs.
pub(super) async fn run(node: Arc<ServerNode>, mut membership: Membership) {
    let mut last_searched_at = node.now();
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        node.limits.forget_inactive_addresses();
        node.rooms.forget_closed_rooms();

        let beat = node
            .database
            .run("write a heartbeat", |database| membership.beat(database))
            .await;
        publish_membership(&node, &membership);
        if beat.is_err() {
            continue;
        }

        let now = node.now();
        let search = node
            .database
            .run("look for deleted players", |database| async move {
                database.delete_expired_rows(now).await?;
                database
                    .players_deleted_since(last_searched_at - DELETIONS_OVERLAP_MS)
                    .await
            });
        if let Ok(deleted) = search.await {
            last_searched_at = now;
            publish_deleted_players(&node, deleted.into_iter().collect());
        }
    }
}

/// Shares this node's own record and the list of other nodes with the node's other tasks.
fn publish_membership(node: &ServerNode, membership: &Membership) {
    node.peers.send_replace(membership.peers());
    node.status.send_if_modified(|status| {
        let has_changed = status.own != membership.node;
        status.own = membership.node.clone();
        has_changed
    });
}

fn publish_deleted_players(node: &ServerNode, deleted: HashSet<String>) {
    node.status.send_if_modified(|status| {
        let has_changed = status.deleted_players != deleted;
        status.deleted_players = deleted;
        has_changed
    });
}
