//! Keeps track of the rooms that run in this server process, and opens new rooms.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::Semaphore;

use super::{
    ClaimOutcome, Room, ServerNode,
    room_task::{RoomHandle, RoomTask},
};
use crate::protocol::{Refusal, RoomName};

/// The number of rooms that one server process may have open.
const MAX_ROOMS: usize = 5000;

/// Holds the handle of one named room while that room is open on this node (server process). The lock is held while the
/// node asks the database for the right to run the room, so two clients that arrive together cannot open it twice. Each
/// room name has its own lock, so no room waits for another.
pub(super) type RoomSlot = tokio::sync::Mutex<Option<RoomHandle>>;

/// The rooms that are open in this server process.
pub(super) struct Rooms {
    slots: Mutex<HashMap<RoomName, Weak<RoomSlot>>>,
    /// Limits the number of rooms in this server process. Each open room holds one permit.
    permits: Arc<Semaphore>,
}

impl Rooms {
    pub fn new() -> Self {
        Self {
            slots: Mutex::default(),
            permits: Arc::new(Semaphore::new(MAX_ROOMS)),
        }
    }

    /// Returns the slot that holds the handle of the room with this name. If the name has no slot yet, this creates an
    /// empty one.
    fn slot(&self, name: &RoomName) -> Arc<RoomSlot> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.get(name).and_then(Weak::upgrade) {
            return slot;
        }
        let slot = Arc::default();
        slots.insert(name.clone(), Arc::downgrade(&slot));
        slot
    }

    /// Returns the room with this name, if it is open in this server process.
    pub async fn get(&self, name: &RoomName) -> Option<RoomHandle> {
        self.slot(name).lock().await.clone()
    }

    pub fn forget_closed_rooms(&self) {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.retain(|_, slot| slot.strong_count() > 0);
    }
}

/// The outcome of trying to open a room for a client.
pub(super) enum OpenedRoom {
    /// The room was created for this client.
    New(RoomHandle),
    /// The room is open in this server process, but was not created for this client. Either another client opened it
    /// first, or matchmaking arranged it for a quick match.
    Existing(RoomHandle),
    /// Another node (server process) opened the room first.
    Elsewhere,
}

impl ServerNode {
    /// Opens the room that the client at `address` has asked for, after the caller found that no server process was
    /// running it. If `needs_existing_room` is set, the room is opened only if matchmaking has arranged a match in it.
    pub(super) async fn open_room(
        self: &Arc<Self>,
        name: &RoomName,
        address: IpAddr,
        needs_existing_room: bool,
    ) -> Result<OpenedRoom, Refusal> {
        let slot = self.rooms.slot(name);
        let mut handle = slot.lock().await;
        if let Some(handle) = &*handle {
            return Ok(OpenedRoom::Existing(handle.clone()));
        }
        if *self.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        let permit = self.rooms.permits.clone().try_acquire_owned();
        let permit = permit.map_err(|_| Refusal::Busy)?;
        let may_create = !needs_existing_room && self.limits.new_rooms.check(address).is_ok();
        let node_id = self.status.borrow().own.id.clone();
        let claiming = self.database.run("open a room", |database| {
            database.claim_room(name, &node_id, may_create)
        });
        let (claim, pairing) = match claiming.await? {
            ClaimOutcome::Won(claim, pairing) => (claim, pairing),
            ClaimOutcome::Taken => return Ok(OpenedRoom::Elsewhere),
            ClaimOutcome::NoSuchRoom if needs_existing_room => return Err(Refusal::NoSuchRoom),
            ClaimOutcome::NoSuchRoom => return Err(Refusal::TooManyRooms),
        };
        let is_new = pairing.is_empty();
        let room = Room::new(self.services.clone(), pairing, self.now());
        let task = RoomTask {
            node: self.clone(),
            node_id,
            claim,
            slot: slot.clone(),
        };
        let room = handle.insert(task.spawn(room, permit)).clone();
        Ok(if is_new {
            OpenedRoom::New(room)
        } else {
            OpenedRoom::Existing(room)
        })
    }
}
