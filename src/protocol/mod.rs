//! What a client and a server say to each other: one JSON value in each message of a WebSocket.
//!
//! Nothing is acknowledged or resent. A new connection is told how things stand, whatever came before it.

mod address;
mod clock;
mod messages;
mod results;
mod room;
mod round;
#[cfg(test)]
mod wire_tests;

pub use address::{Address, Link, LinkTarget, RoomName, random_code};
pub use clock::ServerClock;
pub use messages::{
    Greeting, Hello, MAX_MESSAGE_BYTES, MAX_UPLOAD_BYTES, Refusal, Reply, Request, to_json,
};
pub use results::{Leaderboard, Placing, Player, Profile, Rating, RunEnd, RunRequest, Standings};
pub use room::{
    MatchView, MemberView, OutReason, Progress, RoomOptions, RoomView, RoundEnd, SeatState,
    SeatView,
};
pub use round::{Chunk, Lease, RoundPlan, RoundView, SeatOptions, checksum};
