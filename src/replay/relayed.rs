//! Checks for a replay of an online round, in which each board's garbage is among its inputs.

use super::{FormatError, Replay, Report};
use crate::{
    rules::Attack,
    rules::{Arrival, Goal, MAX_SEATS, Mode},
    sim::{ImportedEvent, Input, InputEvent, Relayed, Setup},
};

pub(super) fn seating(version: u64, mode: Mode, seats: usize) -> Result<Relayed, FormatError> {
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
        Ok(Relayed {
            first_seat: 0,
            seats,
        })
    }
}

/// Whether the `garbage`, `out` and `cue` entries of a seat can be played.
pub fn check_entries(setup: &Setup, seat: usize, inputs: &[Input]) -> Result<(), String> {
    let seats = setup.relayed.map_or(0, |relayed| relayed.seats);
    for (index, input) in inputs.iter().enumerate() {
        let cause = match input.event {
            event if event.is_relayed() && seats == 0 => {
                "`garbage` and `out` need `\"relayed\": true`"
            }
            InputEvent::Imported(_) if !setup.is_scripted => "`cue` needs `\"scripted\": true`",
            InputEvent::Out(other) | InputEvent::Garbage(Arrival { from: other, .. })
                if usize::from(other) >= seats =>
            {
                "there is no such seat"
            }
            InputEvent::Garbage(arrival) if usize::from(arrival.from) == seat => {
                "a seat cannot attack itself"
            }
            InputEvent::Garbage(Arrival { hole, .. })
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
    /// Plays it to its end, and checks that each attack which arrived is the next that its sender made.
    pub fn verify(&self) -> Result<Report, FormatError> {
        let mut simulation = self.simulation();
        self.play_towards_end(&mut simulation, Goal::MAX_TIME);
        let game = simulation.game();
        for (seat, player) in game.players.iter().enumerate() {
            let aimed_here = game.players.iter().map(|sender| {
                sender
                    .locks()
                    .iter()
                    .filter_map(|lock| lock.sent)
                    .filter(move |attack| attack.to == seat)
                    .flat_map(Attack::arrivals)
            });
            let mut aimed_here = Vec::from_iter(aimed_here);
            for (index, input) in player.inputs().iter().enumerate() {
                if let InputEvent::Garbage(arrival) = input.event
                    && aimed_here[usize::from(arrival.from)]
                        .next()
                        .is_none_or(|made| {
                            Arrival {
                                hole: arrival.hole,
                                ..made
                            } != arrival
                        })
                {
                    let place = format!("players[{seat}].inputs[{index}]");
                    return Err(FormatError::at(
                        place,
                        format!("seat {} made no such attack", arrival.from),
                    ));
                }
            }
        }
        Ok(Report::of_replay(self, &simulation.snapshot()))
    }
}
