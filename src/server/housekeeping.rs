//! What a node does every few seconds, and what it learns by that.

use std::{collections::HashSet, sync::Arc};

use super::{
    Node, NodeRecord,
    membership::{HEARTBEAT, Membership},
};

/// How far back each look for deleted players goes. It allows for the clock of `minofall remove` being off.
const DELETIONS_OVERLAP: u64 = 10 * 60 * 1000;

/// What a node knew of the database at its last heartbeat.
pub(super) struct Bulletin {
    /// This node. A room that was claimed under another id is lost.
    pub own: NodeRecord,
    /// The players who have been deleted lately, and may still be connected.
    pub deleted_players: HashSet<String>,
}

pub(super) async fn keep_house(node: Arc<Node>, mut membership: Membership) {
    let mut looked_at = node.now();
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        node.limits.forget_the_quiet();
        node.rooms.forget_the_closed();

        let beating = &mut membership;
        let beat = node
            .database
            .run("write a heartbeat", move |database| beating.beat(database));
        let is_up = beat.await.is_ok();
        node.peers.send_replace(membership.peers());
        node.bulletin.send_if_modified(|bulletin| {
            let is_new = bulletin.own != membership.node;
            bulletin.own = membership.node.clone();
            is_new
        });
        if !is_up {
            continue;
        }

        let now = node.now();
        let deleted = node
            .database
            .run("look for deleted players", |database| async move {
                database.delete_the_expired(now).await?;
                database
                    .players_deleted_since(looked_at - DELETIONS_OVERLAP)
                    .await
            });
        if let Ok(deleted) = deleted.await {
            looked_at = now;
            let deleted = HashSet::from_iter(deleted);
            node.bulletin.send_if_modified(|bulletin| {
                let is_new = bulletin.deleted_players != deleted;
                bulletin.deleted_players = deleted;
                is_new
            });
        }
    }
}
