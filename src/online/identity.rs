//! Tells a server who the player is, and keeps the tokens and the name that it gives back.

use bevy::prelude::*;

use super::{
    Accounts, Connection, InRoom, PlaysAsBot, ServerReply, account::Identity, links::OpenHub,
};
use crate::{
    notices::Notices,
    protocol::{
        AccountReply, AccountRequest, ConnectionReply, Greeting, Hello, Refusal, Reply, Request,
    },
    storage::{Edit, Stored},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(say_hello)
        .add_observer(keep_identity)
        .add_observer(rename)
        .add_observer(keep_name)
        .add_observer(switch_identity);
}

/// Gives the player a new name. It is kept until the server has answered, so a cut does not lose it.
#[derive(Event, Clone)]
pub(super) struct Rename(pub String);

/// Connects again as another of the player's identities.
#[derive(Event, Clone)]
pub(super) struct SwitchIdentity(pub Identity);

/// On the connection. It holds what has been said about identity since the server's last greeting.
#[derive(Component, Default)]
pub(super) struct Login {
    pub greeting: Option<Greeting>,
    /// The token that the server was sent, or gave a new guest.
    pub token: Option<String>,
    /// The tokens that the server has not known. They stay in the file, since its database may be put right.
    unknown_tokens: Vec<String>,
}

impl Login {
    pub fn database(&self) -> Option<&str> {
        Some(&self.greeting.as_ref()?.database)
    }
}

fn say_hello(
    heard: On<ServerReply>,
    time: Res<Time<Real>>,
    accounts: Res<Stored<Accounts>>,
    bot: Option<Res<PlaysAsBot>>,
    room: Option<Single<&InRoom>>,
    connection: Single<(&mut Connection, &mut Login)>,
) {
    let Reply::Connection(ConnectionReply::Greeting(greeting)) = &heard.0 else {
        return;
    };
    let (mut connection, mut login) = connection.into_inner();
    if login.database() != Some(&greeting.database) {
        login.unknown_tokens.clear();
    }
    let token = accounts
        .identities_for(&connection.server, greeting)
        .map(|identity| identity.token.clone())
        .find(|token| !login.unknown_tokens.contains(token));
    // An identity that the server has lost may have been deleted, and then its name must not come back.
    let name = if login.unknown_tokens.is_empty() {
        accounts.name.clone()
    } else {
        String::new()
    };
    // If the server has lost the room, it is made again with the settings that it had.
    let last_view = room.as_ref().and_then(|room| room.view.as_ref());
    let bots_options = bot.as_ref().and_then(|bot| bot.options);
    let hello = Hello {
        version: Hello::VERSION,
        token: token.clone(),
        name,
        bot_level: bot.map(|bot| bot.level),
        options: last_view.map(|view| view.options).or(bots_options),
        needs_existing_room: room.as_ref().is_some_and(|room| room.must_exist()),
    };
    connection.introduce(hello, &time);
    login.greeting = Some(greeting.clone());
    login.token = token;
}

fn keep_identity(
    heard: On<ServerReply>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&mut Connection, &mut Login)>,
    mut notices: ResMut<Notices>,
) {
    let (mut connection, mut login) = connection.into_inner();
    match &heard.0 {
        Reply::Connection(ConnectionReply::Welcome { token, .. }) => {
            if token.is_some() {
                if accounts
                    .identities
                    .iter()
                    .any(|it| it.server == connection.server)
                {
                    notices.add(Phrase::new("online-other-database"));
                }
                login.token.clone_from(token);
            }
            prefer(&mut commands, &accounts, &connection, &login);
        }
        Reply::Account(AccountReply::Renamed(_)) => {
            prefer(&mut commands, &accounts, &connection, &login)
        }
        Reply::Account(AccountReply::Token(token)) => {
            login.token = Some(token.clone());
            prefer(&mut commands, &accounts, &connection, &login);
            connection.reconnect();
            commands.trigger(OpenHub);
        }
        Reply::Connection(ConnectionReply::Closed(Refusal::UnknownToken)) => {
            let token = login.token.take();
            login.unknown_tokens.extend(token);
            connection.reconnect();
        }
        Reply::Connection(ConnectionReply::Closed(Refusal::Deleted)) => {
            let token = login.token.take();
            commands.trigger(Edit::new(move |accounts: &mut Accounts| {
                accounts
                    .identities
                    .retain(|it| Some(&it.token) != token.as_ref());
                accounts.name.clear();
                accounts.unconfirmed_name = None;
                accounts.playing = None;
                // With no server chosen, the game does not at once make another guest there.
                accounts.server = None;
            }));
            commands.trigger(OpenHub);
        }
        _ => {}
    }
}

/// Stores the connection's identity as the one to use from now on.
fn prefer(commands: &mut Commands, accounts: &Accounts, connection: &Connection, login: &Login) {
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
    let mut changed = accounts.clone();
    changed.prefer(identity.clone());
    if changed != *accounts {
        commands.trigger(Edit::new(move |accounts: &mut Accounts| {
            accounts.prefer(identity.clone())
        }));
    }
}

fn switch_identity(
    switch: On<SwitchIdentity>,
    mut commands: Commands,
    mut connection: Single<&mut Connection>,
) {
    let identity = switch.0.clone();
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.prefer(identity.clone())
    }));
    connection.reconnect();
    commands.trigger(OpenHub);
}

fn rename(rename: On<Rename>, mut commands: Commands, mut connection: Single<&mut Connection>) {
    let name = rename.0.clone();
    connection.send(&Request::Account(AccountRequest::Rename(name.clone())));
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.unconfirmed_name = Some(name.clone());
    }));
}

fn keep_name(
    heard: On<ServerReply>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    mut connection: Single<&mut Connection>,
) {
    match &heard.0 {
        Reply::Connection(ConnectionReply::Welcome { .. }) => {
            if let Some(name) = &accounts.unconfirmed_name {
                connection.send(&Request::Account(AccountRequest::Rename(name.clone())));
            }
        }
        Reply::Account(AccountReply::Renamed(player)) => {
            let name = player.name.clone();
            commands.trigger(Edit::new(move |accounts: &mut Accounts| {
                accounts.name.clone_from(&name);
                accounts.unconfirmed_name = None;
            }));
        }
        Reply::Connection(ConnectionReply::Refused(Refusal::BadName | Refusal::ReservedName)) => {
            commands.trigger(Edit::new(|accounts: &mut Accounts| {
                accounts.unconfirmed_name = None
            }));
        }
        _ => {}
    }
}
