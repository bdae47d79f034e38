//! The messages that rename a player's account, move it to another device, or delete it.

use serde::{Deserialize, Serialize};

use super::family::Family;
use crate::protocol::OnlinePlayer;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AccountRequest {
    /// Changes the player's name.
    Rename(String),
    /// Asks for a transfer code, which the player types on another device to use this account there.
    MakeCode,
    /// Exchanges a transfer code or a recovery code for a token that signs in to the code's account.
    Redeem(String),
    /// Deletes the player's account. The server then closes the connection.
    DeleteAccount,
}

impl Family for AccountRequest {
    const NAMES: &[&str] = &["rename", "make_code", "redeem", "delete_account"];
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AccountReply {
    /// The player with their new name, in answer to [`AccountRequest::Rename`].
    Renamed(OnlinePlayer),
    /// The transfer code that [`AccountRequest::MakeCode`] asked for.
    Code(String),
    /// The sign-in token that [`AccountRequest::Redeem`] asked for.
    Token(String),
}

impl Family for AccountReply {
    const NAMES: &[&str] = &["renamed", "code", "token"];
}
