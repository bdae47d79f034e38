//! Finds the rooms that are at home on this node, and opens new ones.

use std::{
    collections::HashMap,
    net::IpAddr,
    sync::{Arc, Mutex, PoisonError, Weak},
};

use tokio::sync::Semaphore;

use super::{
    ClaimOutcome, Node, Room,
    room_task::{RoomHandle, RoomTask},
};
use crate::protocol::{Refusal, RoomName};

const MAX_ROOMS: usize = 5000;

/// Holds a room while it is open. It stays locked while the room is claimed in the database, so
/// that the node never opens a room twice. Each name has its own, so no room waits for another.
pub(super) type Slot = tokio::sync::Mutex<Option<RoomHandle>>;

pub(super) struct Rooms {
    slots: Mutex<HashMap<RoomName, Weak<Slot>>>,
    permits: Arc<Semaphore>,
}

impl Rooms {
    pub fn new() -> Self {
        Self {
            slots: Mutex::default(),
            permits: Arc::new(Semaphore::new(MAX_ROOMS)),
        }
    }

    fn slot(&self, name: &RoomName) -> Arc<Slot> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(slot) = slots.get(name).and_then(Weak::upgrade) {
            return slot;
        }
        let slot = Arc::default();
        slots.insert(name.clone(), Arc::downgrade(&slot));
        slot
    }

    /// The room, if it is open on this node.
    pub async fn get(&self, name: &RoomName) -> Option<RoomHandle> {
        self.slot(name).lock().await.clone()
    }

    pub fn forget_the_closed(&self) {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        slots.retain(|_, slot| slot.strong_count() > 0);
    }
}

pub(super) enum Opened {
    /// The room was made for this client.
    New(RoomHandle),
    /// Another client of this node was quicker, or the room is a quick match's.
    Existing(RoomHandle),
    /// A client of another node was quicker.
    Elsewhere,
}

impl Node {
    /// Opens a room that no node had a moment ago.
    pub(super) async fn open_room(
        self: &Arc<Self>,
        name: &RoomName,
        by: IpAddr,
        needs_existing_room: bool,
    ) -> Result<Opened, Refusal> {
        let slot = self.rooms.slot(name);
        let mut handle = slot.lock().await;
        if let Some(handle) = &*handle {
            return Ok(Opened::Existing(handle.clone()));
        }
        if *self.is_stopping.borrow() {
            return Err(Refusal::Stopping);
        }
        let permit = self.rooms.permits.clone().try_acquire_owned();
        let permit = permit.map_err(|_| Refusal::Busy)?;
        let may_make = !needs_existing_room && self.limits.rooms.check(by).is_ok();
        let node_id = self.bulletin.borrow().own.id.clone();
        let claiming = self.database.run("open a room", |database| {
            database.claim_room(name, &node_id, may_make)
        });
        let (claim, pairing) = match claiming.await? {
            ClaimOutcome::Won(claim, pairing) => (claim, pairing),
            ClaimOutcome::Taken => return Ok(Opened::Elsewhere),
            ClaimOutcome::NoSuchRoom if needs_existing_room => return Err(Refusal::NoSuchRoom),
            ClaimOutcome::NoSuchRoom => return Err(Refusal::TooManyRooms),
        };
        let is_new = pairing.is_empty();
        let room = Room::new(self.facilities.clone(), pairing, self.now());
        let task = RoomTask {
            node: self.clone(),
            node_id,
            claim,
            slot: slot.clone(),
        };
        let room = handle.insert(task.spawn(room, permit)).clone();
        Ok(if is_new {
            Opened::New(room)
        } else {
            Opened::Existing(room)
        })
    }
}
