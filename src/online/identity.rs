//! Signs the player in to a server, and saves the tokens that the server issues.

use bevy::prelude::*;

use super::{
    account::{Accounts, Identity},
    bot_client::PlaysAsBot,
    connection::Connection,
    login::Login,
    navigation::OpenHub,
    replies::{AccountDeleted, CodeRedeemed, Greeted, RenameConfirmed, TokenRejected, Welcomed},
    room::InRoom,
};
use crate::{
    notices::Notices,
    protocol::Hello,
    storage::{Edit, Stored},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(sign_in)
        .add_observer(save_welcomed_identity)
        .add_observer(save_renamed_identity)
        .add_observer(sign_in_with_redeemed_token)
        .add_observer(try_next_token)
        .add_observer(forget_deleted_identity)
        .add_observer(switch_identity);
}

/// Reconnects and signs in with another of the player's saved accounts.
#[derive(Event, Clone)]
pub(super) struct SwitchIdentity(pub Identity);

/// Answers the server's greeting by signing in. It uses the first saved token that the server's database may recognise.
fn sign_in(
    greeted: On<Greeted>,
    time: Res<Time<Real>>,
    accounts: Res<Stored<Accounts>>,
    bot: Option<Res<PlaysAsBot>>,
    room: Option<Single<&InRoom>>,
    connection: Single<(&mut Connection, &mut Login)>,
) {
    let greeting = &greeted.0;
    let (mut connection, mut login) = connection.into_inner();
    if login.database() != Some(&greeting.database) {
        login.rejected_tokens.clear();
    }
    let token = accounts
        .identities_for(&connection.server, greeting)
        .map(|identity| identity.token.clone())
        .find(|token| !login.rejected_tokens.contains(token));
    // When the client has no usable token, the server creates a guest account with this name. If a token was rejected,
    // its account may have been deleted. The client then sends no name, so that the deleted account's name does not
    // reappear on the server.
    let name = if login.rejected_tokens.is_empty() {
        accounts.name.clone()
    } else {
        String::new()
    };
    // If the server has lost the room, it creates the room again with these options.
    let last_view = room.as_ref().and_then(|room| room.view.as_ref());
    let last_options = last_view.map(|view| view.options);
    let bot_options = bot.as_ref().and_then(|bot| bot.options);
    let hello = Hello {
        version: Hello::VERSION,
        token: token.clone(),
        name,
        bot_level: bot.map(|bot| bot.level),
        options: last_options.or(bot_options),
        needs_existing_room: room.as_ref().is_some_and(|room| room.must_exist()),
    };
    connection.send_hello(hello, &time);
    login.greeting = Some(greeting.clone());
    login.token = token;
}

fn save_welcomed_identity(
    welcome: On<Welcomed>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&Connection, &mut Login)>,
    mut notices: ResMut<Notices>,
) {
    let (connection, mut login) = connection.into_inner();
    if let Some(token) = &welcome.new_token {
        let had_account_here = accounts
            .identities
            .iter()
            .any(|identity| identity.server == connection.server);
        if had_account_here {
            notices.add(Phrase::new("online-other-database"));
        }
        login.token = Some(token.clone());
    }
    save_current_identity(&mut commands, &accounts, connection, &login);
}

fn save_renamed_identity(
    _: On<RenameConfirmed>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&Connection, &Login)>,
) {
    let (connection, login) = *connection;
    save_current_identity(&mut commands, &accounts, connection, login);
}

fn sign_in_with_redeemed_token(
    redeemed: On<CodeRedeemed>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&mut Connection, &mut Login)>,
) {
    let (mut connection, mut login) = connection.into_inner();
    login.token = Some(redeemed.token.clone());
    save_current_identity(&mut commands, &accounts, &connection, &login);
    connection.reconnect();
    commands.trigger(OpenHub);
}

/// Reconnects with the next saved token, or as a new guest if every token has been rejected.
fn try_next_token(_: On<TokenRejected>, connection: Single<(&mut Connection, &mut Login)>) {
    let (mut connection, mut login) = connection.into_inner();
    let rejected = login.token.take();
    login.rejected_tokens.extend(rejected);
    connection.reconnect();
}

fn forget_deleted_identity(
    _: On<AccountDeleted>,
    mut commands: Commands,
    mut login: Single<&mut Login>,
) {
    let deleted_token = login.token.take();
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts
            .identities
            .retain(|identity| Some(&identity.token) != deleted_token.as_ref());
        accounts.name.clear();
        accounts.unconfirmed_name = None;
        accounts.playing = None;
        // Deselect the server. Otherwise the game would reconnect at once, and get a new guest account in place of the
        // deleted account.
        accounts.server = None;
    }));
    commands.trigger(OpenHub);
}

fn switch_identity(
    switch: On<SwitchIdentity>,
    mut commands: Commands,
    mut connection: Single<&mut Connection>,
) {
    save_as_preferred(&mut commands, switch.0.clone());
    connection.reconnect();
    commands.trigger(OpenHub);
}

/// Saves the connection's token and name as the account to use at the next sign-in. The file is written only if its
/// contents change.
fn save_current_identity(
    commands: &mut Commands,
    accounts: &Accounts,
    connection: &Connection,
    login: &Login,
) {
    let Some(token) = login.token.clone() else {
        return;
    };
    let identity = Identity {
        server: connection.server.clone(),
        database: login.database().map(String::from),
        is_older_than_ids: false,
        token,
        name: connection.me.name.clone(),
    };
    let mut updated = accounts.clone();
    updated.prefer(identity.clone());
    if updated != *accounts {
        save_as_preferred(commands, identity);
    }
}

fn save_as_preferred(commands: &mut Commands, identity: Identity) {
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.prefer(identity.clone());
    }));
}
