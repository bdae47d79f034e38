//! Tests online play, with whole games on a simulated network and with the real server on the loopback address.

mod accounts;
mod cheats;
mod client;
mod cluster;
mod identities;
mod leaderboards;
mod limits;
mod lobby;
mod network;
#[cfg(unix)]
mod nodes;
#[cfg(unix)]
mod operator;
mod party;
#[cfg(unix)]
mod places;
mod process;
mod properties;
mod reports;
mod results;
mod results_property;
mod rooms;
mod runs;
mod site;
mod tour;

pub use tour::tour;
