//! Streams the player's own board to the server. The board never waits for it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Connection, ServerReply,
    connection::{Listen, WentAway},
};
use crate::{
    game::{Play, PlaySet},
    players::{FollowClocks, Inbox, InputDisabled, Running, SharedClock},
    protocol::{
        Chunk, ConnectionReply, Lease, Reply, Request, RoundRequest, RoundView, SeatOptions,
        checksum,
    },
    sim::{Clock, GameRef, Games, Input, InputLog, Players, Setup},
};

/// Milliseconds between reports while nothing locks or arrives.
const REPORT_EVERY: u32 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(forget_lease)
        .add_observer(stand_back)
        .add_systems(PreUpdate, set_clock.after(Listen).before(FollowClocks))
        .add_systems(Play, report.in_set(PlaySet::React));
}

/// On the game whose script the server plays too.
#[derive(Component)]
pub(super) struct Streamed {
    /// The server's time at millisecond 0.
    pub zero: u64,
    /// There is none while it is unknown how much the server has.
    lease: Option<u32>,
    /// The entries and the milliseconds that have been reported.
    entries: usize,
    until: u32,
}

impl Streamed {
    fn from_script(view: &RoundView, lease: &Lease) -> Self {
        let script = &view.scripts[lease.seat];
        Self {
            zero: view.plan.zero,
            lease: Some(lease.number),
            entries: script.entries.len(),
            until: script.until,
        }
    }

    /// All that puts a game on the server's clock. It gets the keys once it is in play.
    pub fn bundle(
        view: &RoundView,
        lease: &Lease,
        connection: &Connection,
        time: &Time<Real>,
    ) -> impl Bundle + use<> {
        let streamed = Self::from_script(view, lease);
        (
            streamed.clock(connection, time),
            streamed,
            InputDisabled,
            Running::default(),
        )
    }

    fn clock(&self, connection: &Connection, time: &Time<Real>) -> SharedClock {
        let until_zero = self.zero.wrapping_sub(connection.now(time)) as i64;
        SharedClock {
            zero: time.elapsed().as_millis() as i64
                + until_zero.clamp(i32::MIN.into(), i32::MAX.into()),
        }
    }

    fn unreported(&self, game: &GameRef) -> Option<Request> {
        let lease = self.lease.filter(|_| game.clock.upcoming() > self.until)?;
        Some(Request::Round(RoundRequest::Report {
            lease,
            chunk: Chunk::since(game, self.entries, self.until),
            checksum: checksum(&game.players[0]),
        }))
    }

    fn is_due(&self, game: &GameRef) -> bool {
        let player = &game.players[0];
        game.clock.upcoming() >= self.until + REPORT_EVERY
            || game.clock.is_stopped()
            || player.last_lock.is_some_and(|lock| lock.time >= self.until)
            || (player.inputs().iter().skip(self.entries)).any(|entry| entry.event.is_relayed())
    }
}

impl Inbox {
    /// The entries of a lease that a log does not hold yet.
    pub(super) fn of(lease: &Lease, log: &[Input]) -> Self {
        let written = log.iter().filter(|entry| entry.event.is_relayed()).count();
        Self(lease.inbox.iter().copied().skip(written).collect())
    }
}

#[derive(SystemParam)]
pub(super) struct OwnBoard<'w, 's> {
    game: Query<
        'w,
        's,
        (
            Entity,
            &'static mut Streamed,
            &'static Setup,
            &'static Clock,
            &'static Players,
            Has<SharedClock>,
        ),
    >,
    player: Query<'w, 's, (&'static InputLog, Option<&'static mut Inbox>)>,
}

impl OwnBoard<'_, '_> {
    /// Goes on streaming the game that is being played, if the server's script is the start of its own.
    pub fn carry_on(&mut self, view: &RoundView) -> Option<Entity> {
        let (game, mut streamed, setup, clock, players, is_on_time) =
            self.game.single_mut().ok()?;
        let (lease, (log, inbox)) = (
            view.lease.as_ref()?,
            self.player.get_mut(players.iter().next()?).ok()?,
        );
        let script = &view.scripts[lease.seat];
        let own_part = &log[..log.partition_point(|entry| entry.time < script.until)];
        if !is_on_time
            || streamed.zero != view.plan.zero
            || clock.upcoming() < script.until
            || own_part != script.entries
            || script
                .opening
                .as_ref()
                .is_some_and(|opening| *opening != SeatOptions::of(setup))
        {
            return None;
        }
        *streamed = Streamed::from_script(view, lease);
        inbox
            .into_iter()
            .for_each(|mut inbox| *inbox = Inbox::of(lease, log));
        Some(game)
    }
}

fn forget_lease(heard: On<ServerReply>, mut streamed: Single<&mut Streamed>) {
    if matches!(heard.0, Reply::Connection(ConnectionReply::Welcome { .. })) {
        streamed.lease = None;
    }
}

/// The server writes the script while the page is hidden, so the board waits to be told what became of it.
fn stand_back(_: On<WentAway>, mut commands: Commands, mut game: Single<(Entity, &mut Streamed)>) {
    game.1.lease = None;
    commands.entity(game.0).remove::<(SharedClock, Running)>();
}

fn set_clock(
    time: Res<Time<Real>>,
    connection: Single<&Connection>,
    mut game: Single<(&Streamed, &mut SharedClock)>,
) {
    *game.1 = game.0.clock(&connection, &time);
}

fn report(
    mut connection: Single<&mut Connection>,
    mut streams: Query<(Entity, &mut Streamed)>,
    games: Games,
) {
    let mut own = streams
        .single_mut()
        .ok()
        .and_then(|(game, streamed)| Some((games.get(game)?, streamed)));
    if let Some((game, streamed)) = own
        .as_mut()
        .filter(|(game, streamed)| connection.is_open() && streamed.is_due(game))
        && let Some(report) = streamed.unreported(game)
    {
        connection.send(&report);
        (streamed.entries, streamed.until) =
            (game.players[0].inputs().len(), game.clock.upcoming());
    }
    connection.set_parting(|| {
        own.as_ref()
            .and_then(|(game, streamed)| streamed.unreported(game))
    });
}
