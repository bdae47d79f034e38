//! Runs the periodic chores of a node (one server process): writing its heartbeat, deleting expired data, and looking
//! for deleted players.

use std::{collections::HashSet, sync::Arc};

use super::{
    NodeRecord, ServerNode,
    membership::{HEARTBEAT, Membership},
};

/// The server regularly searches the database for players who were deleted since its previous search. Each search
/// reaches back this many milliseconds further. The `minofall remove` command stamps a deletion with its own machine's
/// clock, which may be behind the server's. Without the overlap, such a deletion could look too old and be missed.
const DELETIONS_OVERLAP_MS: u64 = 10 * 60 * 1000;

/// What a node (one server process) learnt from the database at its last heartbeat. The node's rooms and connections
/// watch this value for changes.
pub(super) struct NodeStatus {
    /// This server process's own row in the `nodes` table. If the other server processes declare this one dead, it gets
    /// a new id and loses every room that it opened under the old id.
    pub own: NodeRecord,
    /// The ids of the players who were deleted recently, and who may still be connected.
    pub deleted_players: HashSet<String>,
}

/// Does the server's periodic chores once per [`HEARTBEAT`], for as long as the server runs.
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

/// Shares this server process's own database record, and its list of the other server processes, with the rest of its
/// async tasks.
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
