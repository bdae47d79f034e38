//! Records which device controls which seat when two people play on one machine.

use bevy::prelude::*;

use crate::{
    rules::Action,
    settings::{Button, Control, Settings},
};

/// The device that a button belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonSource {
    Keyboard,
    Gamepad(Entity),
}

/// The device of each of the two seats, or `None` while nobody has taken the seat.
#[derive(Resource, Default)]
pub struct Seating(pub [Option<ButtonSource>; 2]);

/// Triggered when both people have taken a seat.
#[derive(Event, Clone)]
pub struct SeatsTaken;

impl Seating {
    /// Gives a seat in a two-player match to the person who pressed `button`. Pressing one of a seat's own keys takes
    /// that seat. Pressing a gamepad button takes the first free seat.
    pub(super) fn join(&mut self, button: Button, source: ButtonSource, settings: &Settings) {
        let can_take = |seat| match source {
            ButtonSource::Keyboard => settings.player(seat).keys.controls(button).next().is_some(),
            ButtonSource::Gamepad(_) => !self.0.contains(&Some(source)),
        };
        if let Some(seat) = (0..2).find(|&seat| self.0[seat].is_none() && can_take(seat)) {
            self.0[seat] = Some(source);
        }
    }

    pub(super) fn is_full(&self) -> bool {
        !self.0.contains(&None)
    }

    /// Returns the actions that a button performs, each with the seat that it acts for.
    pub(super) fn actions(
        &self,
        button: Button,
        source: ButtonSource,
        settings: &Settings,
    ) -> Vec<(usize, Action)> {
        let seats = (0..2).filter(|&seat| self.0[seat] == Some(source));
        let actions_of = |seat| {
            let controls = settings.player(seat).keys.controls(button);
            controls
                .filter_map(Control::action)
                .map(move |action| (seat, action))
        };
        seats.flat_map(actions_of).collect()
    }
}
