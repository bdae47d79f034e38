//! Implements both sides of the Tetris Bot Protocol (TBP). It needs threads and processes, so the browser build leaves
//! it out.
//!
//! To let another program play, call [`TbpClient::launch`] once. Then, for each piece, call
//! [`TbpClient::send_position`], wait while the program thinks, and call [`TbpClient::suggest`]. `launch` and `suggest`
//! block, so the game calls them on a separate thread.

mod client;
mod game;
mod illegal;
mod messages;
mod process;
mod server;

pub use client::{BotFault, TbpClient};
pub use illegal::IllegalMove;
pub use messages::MAX_LINE;
pub use process::wait_for_programs;
pub use server::{TbpServer, serve_function};
