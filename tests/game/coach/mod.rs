//! The coach: its judgement, and going round from a game to its review, drills and practice.

mod board;
mod drills;
mod finesse;
mod fumen;
mod judge;
mod links;
mod positions;
mod practice;
mod review;
mod undo;

use bevy::{input::keyboard::Key, prelude::*};
use minofall::internals::{Attempt, CurrentPage, KeyPrompt, Reviewing, Rotation, Setup, bot::Move};

pub use review::lost_round;

use crate::harness::{MILLISECOND, TestGame};

/// Two O pieces, the second hanging over the edge of the first.
pub const ONE_MISTAKE: &str = r#"{"version": 1, "mode": "sprint", "rules": {"previews": 1, "hold": false},
    "players": [{"start": {"queue": "OOO"}, "inputs": [[5, "hard_drop"], [8, "left"], [9, "hard_drop"]]}]}"#;

impl TestGame {
    /// Opens a replay, presses the review key, and waits for the whole review.
    pub fn review(&mut self, file: &str) {
        self.open_file("game.json", file);
        self.tap(KeyCode::KeyV);
        self.wait_for(|game| game.get::<Reviewing>().is_finished());
        self.settle();
    }

    /// Makes a move in a drill, and waits to hear about it.
    pub fn answer(&mut self, keys: &[KeyCode]) {
        self.tap_each(keys);
        self.tap(KeyCode::Space);
        while self.get::<Attempt>().verdict.is_none() {
            self.frame(MILLISECOND);
        }
        self.settle();
    }

    /// The turns and shifts that bring the piece in play over a move's cells.
    fn keys_for(&self, wanted: Move) -> Vec<KeyCode> {
        let rules = self.get::<Setup>().config.rules;
        let turn = |from| {
            rules
                .kicks
                .rotate(&rules.empty_field(), from, Rotation::Cw)
                .unwrap()
                .0
        };
        let turns = usize::from(wanted.placement.rotation);
        let turned = (0..turns).fold(self.piece(), |from, _| turn(from));
        let dx = wanted.placement.x - turned.x;
        let shift = [KeyCode::ArrowRight, KeyCode::ArrowLeft][usize::from(dx < 0)];
        [
            vec![KeyCode::KeyX; turns],
            vec![shift; dx.unsigned_abs() as usize],
        ]
        .concat()
    }

    /// Ctrl with the key that the layout gives this letter.
    fn chord(&mut self, position: KeyCode, letter: &str) {
        self.send(KeyCode::ControlLeft, true);
        for is_down in [true, false] {
            self.send_key(position, is_down, |key| {
                key.logical_key = Key::Character(letter.into());
            });
        }
        self.release(KeyCode::ControlLeft);
    }

    fn caption(&self) -> &str {
        let prompts = &self.get::<CurrentPage>().page.prompts;
        &prompts
            .iter()
            .find(|hint| KeyPrompt::is_caption(hint))
            .unwrap()
            .label
    }
}
