//! A menu's questions to the server. They are asked again after each new connection, so none is lost to a cut.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Connection, ServerReply, connection::NeedsServer};
use crate::{
    game::BoxedEvent,
    menus::{Close, Open},
    notices::Notices,
    online::menu_ids::WAITING_MENU,
    protocol::{
        AccountReply, AccountRequest, ConnectionReply, RecordsReply, RecordsRequest, Refusal,
        Reply, Request,
    },
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_observer(take_reply);
}

/// On a menu. Its last request is the one that has an [`Answer`].
#[derive(Component, Clone)]
#[require(NeedsServer)]
pub(super) struct Asking(pub Arc<[Request]>);

impl Asking {
    pub fn one(request: Request) -> Self {
        Self([request].into())
    }

    /// Opens a page that waits for the server, and can be left.
    pub fn wait(self) -> BoxedEvent {
        BoxedEvent::from(Close(WAITING_MENU)).then(Open(WAITING_MENU).with(self))
    }

    fn is_answered_by(&self, reply: &Reply) -> bool {
        matches!(
            (self.0.last(), reply),
            (
                Some(Request::Records(RecordsRequest::Profile(_))),
                Reply::Records(RecordsReply::Profile(_))
            ) | (
                Some(Request::Records(RecordsRequest::Standings(_))),
                Reply::Records(RecordsReply::Standings(_))
            ) | (
                Some(Request::Account(AccountRequest::MakeCode)),
                Reply::Account(AccountReply::Code(_))
            )
        )
    }
}

#[derive(Component)]
pub(super) struct Answer(pub Reply);

impl Refusal {
    pub fn phrase(self) -> Phrase {
        Phrase::named("refusal", self)
    }
}

fn ask(
    insert: On<Insert, Asking>,
    menus: Query<&Asking>,
    mut connection: Single<&mut Connection>,
) -> Result {
    menus
        .get(insert.entity)?
        .0
        .iter()
        .for_each(|request| connection.send(request));
    Ok(())
}

fn take_reply(
    heard: On<ServerReply>,
    mut commands: Commands,
    menus: Query<(Entity, &Asking)>,
    mut connection: Single<&mut Connection>,
    mut notices: ResMut<Notices>,
) {
    match &heard.0 {
        Reply::Connection(ConnectionReply::Welcome { .. }) => menus
            .iter()
            .flat_map(|(_, asking)| asking.0.iter())
            .for_each(|request| connection.send(request)),
        Reply::Connection(ConnectionReply::Closed(reason)) if reason.is_retryable() => {}
        // The room's own menu knows better what to say.
        Reply::Connection(ConnectionReply::Closed(Refusal::NoSuchRoom)) => {}
        Reply::Connection(ConnectionReply::Refused(reason))
        | Reply::Connection(ConnectionReply::Closed(reason)) => {
            notices.add(reason.phrase());
            commands.trigger(Close(WAITING_MENU));
        }
        reply => {
            for (menu, _) in menus
                .iter()
                .filter(|(_, asking)| asking.is_answered_by(reply))
            {
                commands.entity(menu).try_insert(Answer(reply.clone()));
            }
        }
    }
}
