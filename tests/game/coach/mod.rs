//! Tests the coach: its grades, game reviews, drills and Practice. This file has the helpers that those tests share.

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
use minofall::internals::{
    Attempt, CurrentPage, KeyPrompt, Reviewing, Rotation, Setup, bot::PieceMove,
};

pub use review::lost_round;

use crate::harness::{MILLISECOND, TestGame};

/// A replay in which two O pieces are placed. The second piece is a mistake: it hangs over the edge of the first, and
/// leaves a hole.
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

    /// Answers a drill by tapping `keys` and hard-dropping, and waits for the move's grade.
    pub fn answer(&mut self, keys: &[KeyCode]) {
        self.tap_each(keys);
        self.tap(KeyCode::Space);
        while self.get::<Attempt>().verdict.is_none() {
            self.frame(MILLISECOND);
        }
        self.settle();
    }

    /// Returns the keys that rotate and shift the active piece until it is above the placement of `wanted`.
    fn keys_for(&self, wanted: PieceMove) -> Vec<KeyCode> {
        let rules = self.get::<Setup>().config.rules;
        let field = rules.empty_field();
        let mut keys = Vec::new();
        let mut piece = self.piece();
        for _ in 0..wanted.placement.rotation {
            piece = rules.kicks.rotate(&field, piece, Rotation::Cw).unwrap().0;
            keys.push(KeyCode::KeyX);
        }
        let dx = wanted.placement.x - piece.x;
        let shift = if dx < 0 {
            KeyCode::ArrowLeft
        } else {
            KeyCode::ArrowRight
        };
        keys.extend(std::iter::repeat_n(shift, dx.unsigned_abs() as usize));
        keys
    }

    /// Taps the physical key at `position` while Ctrl is held. `letter` is what the keyboard layout types on that key.
    fn tap_with_ctrl(&mut self, position: KeyCode, letter: &str) {
        self.send(KeyCode::ControlLeft, true);
        for is_down in [true, false] {
            self.send_key(position, is_down, |key| {
                key.logical_key = Key::Character(letter.into());
            });
        }
        self.release(KeyCode::ControlLeft);
    }

    /// Returns the line of text that is shown among the key prompts, such as an exercise's feedback.
    fn caption(&self) -> &str {
        let prompts = &self.get::<CurrentPage>().page.prompts;
        &prompts
            .iter()
            .find(|prompt| KeyPrompt::is_caption(prompt))
            .unwrap()
            .label
    }
}
