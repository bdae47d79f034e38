//! Sends the requests of open menus, and gives each menu the server's answer.
//!
//! The requests are sent again after every reconnection, so a dropped connection loses none of them.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    connection::{Connection, NeedsServer},
    menu_ids::WAITING_MENU,
    replies::{AnswerReceived, ClosedForGood, RequestRefused, ServerAnswer, Welcomed},
};
use crate::{
    game::BoxedEvent,
    menus::{Close, OpenMenu},
    notices::Notices,
    protocol::{AccountRequest, RecordsRequest, Refusal, Request},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(send_new_requests)
        .add_observer(resend_requests)
        .add_observer(attach_answer)
        .add_observer(report_refused_request)
        .add_observer(report_closed_connection);
}

/// Holds the requests that a menu (or a game) makes of the server. Inserting the component sends
/// them. If the last request asks for data to show, the entity then receives a [`ServerAnswer`].
#[derive(Component, Clone)]
#[require(NeedsServer)]
pub(super) struct Requests(pub Arc<[Request]>);

impl Requests {
    pub fn one(request: impl Into<Request>) -> Self {
        Self([request.into()].into())
    }

    /// Returns an event that sends the requests, and opens a page that says "Waiting for the
    /// server". The player can cancel the wait by closing the page.
    pub fn with_waiting_page(self) -> BoxedEvent {
        BoxedEvent::from(Close(WAITING_MENU)).then(OpenMenu(WAITING_MENU).with(self))
    }

    fn send_all(&self, connection: &mut Connection) {
        for request in self.0.iter() {
            connection.send(request.clone());
        }
    }

    /// Returns whether `answer` is the kind of data that the last request asks for.
    fn is_answered_by(&self, answer: &ServerAnswer) -> bool {
        let Some(request) = self.0.last() else {
            return false;
        };
        match answer {
            ServerAnswer::Profile(_) => {
                matches!(request, Request::Records(RecordsRequest::Profile(_)))
            }
            ServerAnswer::Standings(_) => {
                matches!(request, Request::Records(RecordsRequest::Standings(_)))
            }
            ServerAnswer::TransferCode(_) => {
                matches!(request, Request::Account(AccountRequest::MakeCode))
            }
        }
    }
}

fn send_new_requests(
    insert: On<Insert, Requests>,
    menus: Query<&Requests>,
    mut connection: Single<&mut Connection>,
) -> Result {
    menus.get(insert.entity)?.send_all(&mut connection);
    Ok(())
}

fn resend_requests(
    _: On<Welcomed>,
    menus: Query<&Requests>,
    mut connection: Single<&mut Connection>,
) {
    for requests in &menus {
        requests.send_all(&mut connection);
    }
}

fn attach_answer(
    answer: On<AnswerReceived>,
    mut commands: Commands,
    menus: Query<(Entity, &Requests)>,
) {
    for (menu, requests) in &menus {
        if requests.is_answered_by(&answer.0) {
            commands.entity(menu).try_insert(answer.0.clone());
        }
    }
}

fn report_refused_request(
    refused: On<RequestRefused>,
    mut commands: Commands,
    mut notices: ResMut<Notices>,
) {
    stop_waiting(refused.0, &mut commands, &mut notices);
}

fn report_closed_connection(
    closed: On<ClosedForGood>,
    mut commands: Commands,
    mut notices: ResMut<Notices>,
) {
    stop_waiting(closed.0, &mut commands, &mut notices);
}

/// Tells the player why the server refused, and closes the waiting page if it is open.
fn stop_waiting(reason: Refusal, commands: &mut Commands, notices: &mut Notices) {
    notices.add(reason.phrase());
    commands.trigger(Close(WAITING_MENU));
}
