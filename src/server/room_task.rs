//! The task that runs one room: it gives the room its messages and the time, and writes its results.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{OwnedSemaphorePermit, mpsc, oneshot},
    task::JoinSet,
    time::sleep,
};
use tracing::Instrument;

use super::{
    Claim, ClientSender, MemberMessage, Node, Record, Room, Run, Visitor, WriteOutcome,
    housekeeping::Bulletin, metrics::Part, rooms::Slot,
};
use crate::protocol::{Player, Refusal};

pub(super) enum RoomCommand {
    /// Asks which member came in with the token that has this hash.
    Recognise(String, oneshot::Sender<Option<Player>>),
    Join(Visitor),
    Hear(String, ClientSender, MemberMessage),
    /// A member's client has closed its connection.
    HangUp(String, ClientSender),
    /// The node that passes a member's connection on has stalled.
    RelayStalled(String, ClientSender),
    RemovePlayer(String),
    Run(Run),
}

#[derive(Clone)]
pub(super) struct RoomHandle(mpsc::Sender<RoomCommand>);

impl RoomHandle {
    pub async fn send(&self, order: RoomCommand) -> Result<(), Refusal> {
        self.0.send(order).await.map_err(|_| Refusal::RoomLost)
    }

    pub async fn recognise(&self, token_hash: &str) -> Option<Player> {
        let (reply, answer) = oneshot::channel();
        let order = RoomCommand::Recognise(token_hash.into(), reply);
        self.send(order).await.ok()?;
        answer.await.ok()?
    }
}

#[derive(Clone)]
pub(super) struct RoomTask {
    pub node: Arc<Node>,
    /// The id that the node had when it claimed the room.
    pub node_id: String,
    pub claim: Claim,
    pub slot: Arc<Slot>,
}

impl RoomTask {
    pub fn spawn(self, room: Room, permit: OwnedSemaphorePermit) -> RoomHandle {
        let (orders, inbox) = mpsc::channel(64);
        let span = tracing::info_span!(parent: None, "room", room = self.claim.room.as_str());
        let running = tokio::spawn(self.clone().run(room, inbox).instrument(span.clone()));
        let cleaning_up = async move {
            if let Err(panic) = running.await {
                tracing::error!("the room is lost: {panic}");
                self.slot.lock().await.take();
            }
            // This makes void any match that the room has left unfinished.
            let release = |database| super::Database::release_room(database, &self.claim);
            while self
                .node
                .database
                .run("close a room", release)
                .await
                .is_err()
            {
                sleep(Duration::from_secs(10)).await;
            }
            drop(permit);
        };
        tokio::spawn(cleaning_up.instrument(span));
        RoomHandle(orders)
    }

    async fn run(self, mut room: Room, mut inbox: mpsc::Receiver<RoomCommand>) {
        let node = &self.node;
        let _counted = Part::of(&node.metrics.rooms, 1);
        let mut boards = Part::of(&node.metrics.boards, 0);
        let mut busy = Part::of(&node.metrics.busy, 0);
        let mut bulletin = node.bulletin.subscribe();
        bulletin.mark_changed();
        let mut writes = JoinSet::new();
        loop {
            let wait = Duration::from_millis(room.next_work().saturating_sub(node.now()));
            tokio::select! {
                Some(order) = inbox.recv() => obey(&mut room, order, node.now()),
                Some(written) = writes.join_next() => match written.unwrap_or(WriteOutcome::Unknown) {
                    WriteOutcome::RoomLost => return self.give_up(&mut room).await,
                    outcome => room.finish_write(outcome, node.now()),
                },
                () = sleep(wait) => {}
            }
            if bulletin.has_changed().unwrap_or(false) {
                let is_lost = self.read_bulletin(&mut room, &bulletin.borrow_and_update());
                if is_lost {
                    return self.give_up(&mut room).await;
                }
            }
            if *node.is_stopping.borrow() {
                room.stop();
            }
            room.advance(node.now());
            if let Some(record) = room.begin_write(node.now()) {
                let span = tracing::info_span!("result", r#match = room.match_id());
                writes.spawn(self.clone().write(record).instrument(span));
            }
            boards.set(room.boards() as i64);
            busy.set(room.is_busy().into());
            if room.is_deserted(node.now()) {
                let mut handle = self.slot.lock().await;
                // Any other handle is that of a client on its way in or out.
                if inbox.sender_strong_count() <= 1 && inbox.is_empty() {
                    handle.take();
                    return;
                }
            }
        }
    }

    /// The room is taken off the node first, since a member who is sent away connects again at once.
    async fn give_up(&self, room: &mut Room) {
        self.slot.lock().await.take();
        room.lose();
    }

    /// True if the room is lost.
    fn read_bulletin(&self, room: &mut Room, bulletin: &Bulletin) -> bool {
        if bulletin.own.id != self.node_id {
            return true;
        }
        for id in &bulletin.deleted_players {
            room.remove_player(id, self.node.now());
        }
        false
    }

    async fn write(self, record: Record) -> WriteOutcome {
        let node = &self.node;
        let storing = node.database.run("store a result", |database| {
            database.store(record, &self.claim, node.now())
        });
        let outcome = storing.await.unwrap_or(WriteOutcome::Unknown);
        match outcome {
            WriteOutcome::Stored(_) => _ = node.metrics.stored.inc(),
            WriteOutcome::Unknown => node.health.note_failed_write(node.now()),
            WriteOutcome::RoomLost => {}
        }
        outcome
    }
}

fn obey(room: &mut Room, order: RoomCommand, now: u64) {
    match order {
        RoomCommand::Recognise(token_hash, reply) => _ = reply.send(room.recognise(&token_hash)),
        RoomCommand::Join(visitor) => room.join(visitor, now),
        RoomCommand::Hear(id, outlet, message) => room.hear(&id, &outlet, message, now),
        RoomCommand::HangUp(id, outlet) => room.hang_up(&id, &outlet, now),
        RoomCommand::RelayStalled(id, outlet) => room.excuse_relayed(&id, &outlet, now),
        RoomCommand::RemovePlayer(id) => room.remove_player(&id, now),
        RoomCommand::Run(run) => room.start_run(run, now),
    }
}
