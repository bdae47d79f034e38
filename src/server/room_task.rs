//! Runs one room as an async task, which passes the room its commands and the time, and stores its results.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{OwnedSemaphorePermit, mpsc, oneshot},
    task::JoinSet,
    time::sleep,
};
use tracing::Instrument;

use super::{
    Claim, ClientSender, MemberMessage, Record, Room, Run, ServerNode, Visitor, WriteOutcome,
    metrics::GaugeShare, rooms::RoomSlot,
};
use crate::protocol::{OnlinePlayer, Refusal};

/// The number of commands that may wait for one room.
const MAX_WAITING_COMMANDS: usize = 64;
/// How long a closed room waits before it tries again to remove itself from the database.
const RELEASE_RETRY_DELAY: Duration = Duration::from_secs(10);

/// A command from a client's connection to its room. Where a command holds a `String` and a [`ClientSender`], they are
/// the player's id and the reply channel of the connection.
pub(super) enum RoomCommand {
    /// Asks which member signed in with the token that has this hash.
    FindPlayerByToken(String, oneshot::Sender<Option<OnlinePlayer>>),
    Join(Visitor),
    Message(String, ClientSender, MemberMessage),
    /// Reports that a member's client has closed its connection.
    HangUp(String, ClientSender),
    /// Reports a stall in another server process, which relays this member's connection to the room.
    RelayStalled(String, ClientSender),
    /// Removes the player with this id, whose account has been deleted.
    RemovePlayer(String),
    StartRun(Run),
}

/// Sends commands to a running room.
#[derive(Clone)]
pub(super) struct RoomHandle(mpsc::Sender<RoomCommand>);

impl RoomHandle {
    pub async fn send(&self, command: RoomCommand) -> Result<(), Refusal> {
        self.0.send(command).await.map_err(|_| Refusal::RoomLost)
    }

    /// Returns the member who signed in with the token that has this hash, if there is one.
    pub async fn player_with_token(&self, token_hash: &str) -> Option<OnlinePlayer> {
        let (reply, answer) = oneshot::channel();
        let command = RoomCommand::FindPlayerByToken(token_hash.into(), reply);
        self.send(command).await.ok()?;
        answer.await.ok()?
    }
}

/// What the task that runs a room needs besides the room itself.
#[derive(Clone)]
pub(super) struct RoomTask {
    pub node: Arc<ServerNode>,
    /// The id that this node (server process) had when it became the room's owner. A node gets a new id if the other
    /// nodes declare it dead, so a different id means that it has lost the room.
    pub node_id: String,
    pub claim: Claim,
    pub slot: Arc<RoomSlot>,
}

impl RoomTask {
    /// Starts running `room`. `permit` counts the room towards this server process's limit on rooms. Once the room has
    /// closed or panicked, a second task cleans up and releases the permit.
    pub fn spawn(self, room: Room, permit: OwnedSemaphorePermit) -> RoomHandle {
        let (commands, inbox) = mpsc::channel(MAX_WAITING_COMMANDS);
        let span = tracing::info_span!(parent: None, "room", room = self.claim.room.as_str());
        let running = tokio::spawn(self.clone().run(room, inbox).instrument(span.clone()));
        let cleaning_up = async move {
            if let Err(panic) = running.await {
                tracing::error!("the room is lost: {panic}");
                self.slot.lock().await.take();
            }
            self.release_claim().await;
            drop(permit);
        };
        tokio::spawn(cleaning_up.instrument(span));
        RoomHandle(commands)
    }

    /// Removes the room from the database, and retries until that succeeds. Any match that the room left unfinished is
    /// then cancelled.
    async fn release_claim(&self) {
        loop {
            let release = self.node.database.run("close a room", |database| {
                database.release_room(&self.claim)
            });
            if release.await.is_ok() {
                return;
            }
            sleep(RELEASE_RETRY_DELAY).await;
        }
    }

    /// Runs the room until everyone has left it, or until this server process no longer owns it.
    async fn run(self, mut room: Room, mut inbox: mpsc::Receiver<RoomCommand>) {
        let node = &self.node;
        let _room_gauge = GaugeShare::new(&node.metrics.rooms, 1);
        let mut boards = GaugeShare::new(&node.metrics.boards, 0);
        let mut busy = node.busy_tasks.new_flag();
        let mut status = node.status.subscribe();
        status.mark_changed();
        let mut writes = JoinSet::new();
        loop {
            let wait = Duration::from_millis(room.next_work().saturating_sub(node.now()));
            tokio::select! {
                Some(command) = inbox.recv() => apply_command(&mut room, command, node.now()),
                Some(written) = writes.join_next() => match written.unwrap_or(WriteOutcome::Unknown) {
                    WriteOutcome::RoomLost => return self.give_up(&mut room).await,
                    outcome => room.finish_write(outcome, node.now()),
                },
                () = sleep(wait) => {}
            }
            if status.has_changed().unwrap_or(false) {
                let is_lost = status.borrow_and_update().own.id != self.node_id;
                if is_lost {
                    return self.give_up(&mut room).await;
                }
                for id in &status.borrow().deleted_players {
                    room.remove_player(id, node.now());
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
            boards.set(room.boards_in_play() as i64);
            busy.set(room.is_busy());
            if room.is_deserted(node.now()) {
                let mut handle = self.slot.lock().await;
                // `slot` is this room's entry in the server's table of rooms, and always holds one sender for `inbox`.
                // Any other sender belongs to a client that is still joining or leaving. So the room closes only if
                // just one sender is left.
                if inbox.sender_strong_count() <= 1 && inbox.is_empty() {
                    handle.take();
                    return;
                }
            }
        }
    }

    /// Closes a room that this node (server process) no longer owns. The room is first removed from the node's table of
    /// rooms, because its members reconnect as soon as they are sent away, and must not find it again.
    async fn give_up(&self, room: &mut Room) {
        self.slot.lock().await.take();
        room.abandon();
    }

    /// Stores one of the room's results in the database.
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

fn apply_command(room: &mut Room, command: RoomCommand, now: u64) {
    match command {
        RoomCommand::FindPlayerByToken(token_hash, reply) => {
            _ = reply.send(room.player_with_token(&token_hash));
        }
        RoomCommand::Join(visitor) => room.join(visitor, now),
        RoomCommand::Message(id, sender, message) => {
            room.handle_message(&id, &sender, message, now);
        }
        RoomCommand::HangUp(id, sender) => room.hang_up(&id, &sender, now),
        RoomCommand::RelayStalled(id, sender) => room.excuse_relay_stall(&id, &sender, now),
        RoomCommand::RemovePlayer(id) => room.remove_player(&id, now),
        RoomCommand::StartRun(run) => room.start_run(run, now),
    }
}
