//! The messages that a client and a server exchange, the data inside them, and links to servers.
//!
//! Each WebSocket message holds one JSON value. No message is acknowledged or sent again. Instead,
//! the server sends every new connection the current state of its room and round, so reconnecting
//! works just like joining. See docs/reference/online.md.

mod address;
mod clock;
mod messages;
mod refusal;
mod results;
mod room;
mod round;

pub use address::{Link, LinkTarget, RoomName, ServerAddress, random_code};
pub use clock::ServerClock;
pub use messages::{
    AccountReply, AccountRequest, ConnectionReply, ConnectionRequest, Greeting, Hello,
    MAX_MESSAGE_BYTES, MAX_UPLOAD_BYTES, MatchmakingReply, MatchmakingRequest, RecordsReply,
    RecordsRequest, Reply, Request, RoomReply, RoomRequest, RoundReply, RoundRequest, to_json,
};
pub use refusal::Refusal;
pub use results::{
    Leaderboard, OnlinePlayer, Placing, Profile, Rating, RunEnd, RunRequest, Standings,
};
pub use room::{
    MatchProgress, MatchView, MemberView, OutReason, RoomOptions, RoomView, RoundEnd, SeatState,
    SeatView,
};
pub use round::{Lease, LogChunk, RoundPlan, RoundView, SeatOptions, board_checksum};
