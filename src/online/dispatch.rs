//! Reads the server's replies in each frame, and triggers a typed event for each reply.

use bevy::prelude::*;

use super::{
    connection::{Connection, ConnectionState, elapsed_millis},
    replies::{
        AccountDeleted, AnswerReceived, ClosedForGood, CodeRedeemed, ConnectionClosed, Greeted,
        InputLogReceived, InputRelayed, MatchLookedUp, OpponentFound, RenameConfirmed,
        ReplayReceived, ReplayUploaded, RequestRefused, RoomNotFound, RoomUpdated, RoundReceived,
        RunLookedUp, ServerAnswer, TokenRejected, Welcomed,
    },
    socket::{interface::SocketEvent, opener::SocketOpener},
};
use crate::{
    awake::keep_awake,
    players::FollowClocks,
    protocol::{
        AccountReply, ConnectionReply, MatchmakingReply, RecordsReply, Refusal, Reply, RoomReply,
        RoundReply,
    },
    replay::without_control_characters,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SocketOpener>().add_systems(
        PreUpdate,
        (poll_socket, keep_awake)
            .run_if(any_with_component::<Connection>)
            .in_set(PollSocket)
            .before(FollowClocks),
    );
}

/// The system set that reads the server's replies.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PollSocket;

/// The browser tab was hidden, which stops the game's frames. The server has already been told.
#[derive(Event)]
pub(super) struct TabHidden;

fn poll_socket(
    mut commands: Commands,
    time: Res<Time<Real>>,
    opener: Res<SocketOpener>,
    mut connection: Single<&mut Connection>,
) {
    let now = elapsed_millis(&time);
    while let Some(event) = connection.poll() {
        match event {
            SocketEvent::Opened => connection.on_socket_opened(now),
            SocketEvent::Text(text) => {
                // A reply that cannot be decoded most likely comes from another version.
                let reply = serde_json::from_str(&text).unwrap_or(Reply::closed(Refusal::Version));
                dispatch(reply, &mut connection, now, &mut commands);
            }
            SocketEvent::Closed(cause) => {
                let cause = without_control_characters(&cause);
                connection.disconnect(ConnectionState::Lost(cause), now);
            }
            SocketEvent::Hidden => {
                connection.on_tab_hidden();
                commands.trigger(TabHidden);
            }
            SocketEvent::Shown => connection.on_tab_shown(),
        }
    }
    connection.run_timers(&opener, now);
}

/// Updates the connection for one reply, and triggers the reply's event. The observers run after
/// all of the frame's replies have been read.
fn dispatch(reply: Reply, connection: &mut Connection, now: u64, commands: &mut Commands) {
    let waiting_since = connection.on_reply(now);
    match reply {
        Reply::Connection(reply) => {
            dispatch_connection(reply, connection, waiting_since, now, commands);
        }
        Reply::Account(reply) => dispatch_account(reply, connection, commands),
        Reply::Records(reply) => dispatch_records(reply, commands),
        Reply::Matchmaking(MatchmakingReply::Paired(room)) => commands.trigger(OpponentFound(room)),
        Reply::Room(RoomReply::View(view)) => commands.trigger(RoomUpdated(view)),
        Reply::Round(reply) => dispatch_round(reply, commands),
    }
}

fn dispatch_connection(
    reply: ConnectionReply,
    connection: &mut Connection,
    waiting_since: u64,
    now: u64,
    commands: &mut Commands,
) {
    match reply {
        ConnectionReply::Greeting(greeting) => commands.trigger(Greeted(greeting)),
        ConnectionReply::Welcome {
            player,
            token,
            now: server_time,
            is_new_room,
        } => {
            // The server's `Welcome` reply answers the client's `Hello` and carries the server's time. That round trip
            // is recorded as a ping, which gives a first estimate of the server's clock.
            connection.clock.add_ping(waiting_since, server_time, now);
            connection.on_welcome(player, now);
            commands.trigger(Welcomed {
                new_token: token,
                is_new_room,
            });
        }
        ConnectionReply::Pong {
            sent,
            now: server_time,
        } => connection.on_pong(sent, server_time, now),
        ConnectionReply::Refused(reason) => commands.trigger(RequestRefused(reason)),
        ConnectionReply::Closed(reason) => {
            connection.disconnect(ConnectionState::Refused(reason), now);
            dispatch_close_reason(reason, commands);
        }
    }
}

fn dispatch_close_reason(reason: Refusal, commands: &mut Commands) {
    // This event is triggered first, because the events below make the player leave their room, and this event's
    // observers need to know which room that was.
    commands.trigger(ConnectionClosed(reason));
    match reason {
        Refusal::UnknownToken => commands.trigger(TokenRejected),
        Refusal::NoSuchRoom => commands.trigger(RoomNotFound),
        Refusal::Deleted => {
            // `AccountDeleted` must come first, so that the client forgets the account before `ClosedForGood` makes it
            // leave the room. Otherwise leaving the room would reconnect to the server, which would create a new guest
            // account.
            commands.trigger(AccountDeleted);
            commands.trigger(ClosedForGood(reason));
        }
        // The connection tries again by itself.
        _ if reason.is_retryable() => {}
        _ => commands.trigger(ClosedForGood(reason)),
    }
}

fn dispatch_account(reply: AccountReply, connection: &mut Connection, commands: &mut Commands) {
    match reply {
        AccountReply::Renamed(player) => {
            commands.trigger(RenameConfirmed(player.name.clone()));
            connection.me = player;
        }
        AccountReply::Code(code) => {
            commands.trigger(AnswerReceived(ServerAnswer::TransferCode(code)));
        }
        AccountReply::Token(token) => commands.trigger(CodeRedeemed { token }),
    }
}

fn dispatch_records(reply: RecordsReply, commands: &mut Commands) {
    match reply {
        RecordsReply::Profile(profile) => {
            commands.trigger(AnswerReceived(ServerAnswer::Profile(profile)));
        }
        RecordsReply::Standings(standings) => {
            commands.trigger(AnswerReceived(ServerAnswer::Standings(standings)));
        }
        RecordsReply::Replay(text) => commands.trigger(ReplayReceived(text)),
        RecordsReply::Shared(id) => commands.trigger(ReplayUploaded(id)),
        RecordsReply::Match(id, stored) => commands.trigger(MatchLookedUp { id, stored }),
        RecordsReply::RunEnd(start_time, result) => {
            commands.trigger(RunLookedUp { start_time, result });
        }
    }
}

fn dispatch_round(reply: RoundReply, commands: &mut Commands) {
    match reply {
        RoundReply::View(view) => {
            if view.is_valid() {
                commands.trigger(RoundReceived(view));
            }
        }
        RoundReply::InputLog(seat, chunk) => commands.trigger(InputLogReceived { seat, chunk }),
        RoundReply::Input(input) => commands.trigger(InputRelayed(input)),
    }
}
