//! Checks the replay of an online round. Such a replay is called "relayed", because the server relayed the attacks
//! between players. Each player's inputs include the garbage that they received.

use super::{FormatError, GameReport, Replay};
use crate::{
    rules::{Goal, IncomingAttack, MAX_SEATS, Mode, OutgoingAttack},
    sim::{ImportedEvent, Input, InputEvent, OnlineSeating, Setup},
};

/// Returns the [`OnlineSeating`] for the replay of an online round, which says how many players the round had. Fails if
/// the file's version, mode or number of players is impossible for an online round.
pub(super) fn seating(
    version: u64,
    mode: Mode,
    seats: usize,
) -> Result<OnlineSeating, FormatError> {
    if version < 2 || mode != Mode::Versus {
        Err(FormatError::at(
            "relayed",
            "it needs version 2 or later and the mode `versus`",
        ))
    } else if !(2..=MAX_SEATS).contains(&seats) {
        Err(FormatError::at(
            "players",
            format!("a relayed game needs 2 to {MAX_SEATS}, and there are {seats}"),
        ))
    } else {
        Ok(OnlineSeating {
            first_seat: 0,
            seats,
        })
    }
}

/// Checks that a player's inputs are allowed in this kind of game. Incoming attacks (`garbage` in the file) and
/// eliminations (`out`) are allowed only in an online round. Imported events (`cue`) are allowed only in an imported
/// game.
///
/// Also checks that the player indices, hole columns and times in those inputs are possible.
pub fn check_inputs(setup: &Setup, seat: usize, inputs: &[Input]) -> Result<(), String> {
    let seats = setup.relayed.map_or(0, |relayed| relayed.seats);
    for (index, input) in inputs.iter().enumerate() {
        let cause = match input.event {
            event if event.is_relayed() && seats == 0 => {
                "`garbage` and `out` need `\"relayed\": true`"
            }
            InputEvent::Imported(_) if !setup.is_imported => "`cue` needs `\"scripted\": true`",
            InputEvent::Out(other) | InputEvent::Garbage(IncomingAttack { from: other, .. })
                if usize::from(other) >= seats =>
            {
                "there is no such seat"
            }
            InputEvent::Garbage(arrival) if usize::from(arrival.from) == seat => {
                "a seat cannot attack itself"
            }
            InputEvent::Garbage(IncomingAttack { hole, .. })
            | InputEvent::Imported(ImportedEvent::Rise(hole))
                if hole >= setup.config.rules.width =>
            {
                "the hole is outside the field"
            }
            InputEvent::Garbage(arrival) if arrival.time >= input.time => {
                "an attack must arrive after it is made"
            }
            _ => continue,
        };
        return Err(format!("inputs[{index}]: {cause}"));
    }
    Ok(())
}

impl Replay {
    /// Plays the replay to its end, and checks the attacks. Each player must have received only attacks that an
    /// opponent really sent, and in the order in which they were sent.
    pub fn verify(&self) -> Result<GameReport, FormatError> {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        let game = simulation.game();
        for (seat, player) in game.players.iter().enumerate() {
            // `unmatched` has one iterator for each sender, over the attacks that they really sent to this player. Each
            // attack that this player received must match the next item from its sender's iterator.
            let mut unmatched: Vec<_> = game
                .players
                .iter()
                .map(|sender| {
                    sender
                        .locks()
                        .iter()
                        .filter_map(|lock| lock.sent)
                        .filter(move |attack| attack.to == seat)
                        .flat_map(OutgoingAttack::to_incoming)
                })
                .collect();
            for (index, input) in player.inputs().iter().enumerate() {
                let InputEvent::Garbage(received) = input.event else {
                    continue;
                };
                let sent = unmatched[usize::from(received.from)].next();
                // The server chooses an attack's hole column, so the sender's game does not know it. Copy the received
                // hole, to leave it out of the comparison.
                let expected = sent.map(|sent| IncomingAttack {
                    hole: received.hole,
                    ..sent
                });
                if expected != Some(received) {
                    let place = format!("players[{seat}].inputs[{index}]");
                    let cause = format!("seat {} made no such attack", received.from);
                    return Err(FormatError::at(place, cause));
                }
            }
        }
        Ok(GameReport::of_replay(self, &simulation.snapshot()))
    }
}
