//! Changes the player's name on the server.
//!
//! The new name is saved until the server accepts or refuses it, so a dropped connection cannot lose it.

use bevy::prelude::*;

use super::{
    account::Accounts,
    connection::Connection,
    replies::{RenameConfirmed, RequestRefused, Welcomed},
};
use crate::{
    protocol::{AccountRequest, Refusal},
    storage::{Edit, Stored},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(request_name)
        .add_observer(resend_unconfirmed_name)
        .add_observer(save_confirmed_name)
        .add_observer(discard_refused_name);
}

/// Asks the server to give the player this name.
#[derive(Event, Clone)]
pub(super) struct Rename(pub String);

fn request_name(
    rename: On<Rename>,
    mut commands: Commands,
    mut connection: Single<&mut Connection>,
) {
    let name = rename.0.clone();
    connection.send(AccountRequest::Rename(name.clone()));
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.unconfirmed_name = Some(name.clone());
    }));
}

fn resend_unconfirmed_name(
    _: On<Welcomed>,
    accounts: Res<Stored<Accounts>>,
    mut connection: Single<&mut Connection>,
) {
    if let Some(name) = &accounts.unconfirmed_name {
        connection.send(AccountRequest::Rename(name.clone()));
    }
}

fn save_confirmed_name(confirmed: On<RenameConfirmed>, mut commands: Commands) {
    let name = confirmed.0.clone();
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.name.clone_from(&name);
        accounts.unconfirmed_name = None;
    }));
}

fn discard_refused_name(refused: On<RequestRefused>, mut commands: Commands) {
    if matches!(refused.0, Refusal::BadName | Refusal::ReservedName) {
        commands.trigger(Edit::new(|accounts: &mut Accounts| {
            accounts.unconfirmed_name = None;
        }));
    }
}
