//! Tests lessons, openers, puzzles and perfect clears by playing them with keys. This file has the helpers that those
//! tests share.

mod lessons;
mod openers;
mod perfect_clears;
mod puzzles;

use minofall::internals::{
    Challenge, Control, InputEvent, Learning, Menu, Setup, Stored, bot::PieceMove, inputs_for,
};

use crate::harness::{MILLISECOND, TestGame};

impl TestGame {
    pub fn challenge(&self) -> &Challenge {
        self.get()
    }

    pub fn learning(&self) -> &Learning {
        self.get::<Stored<Learning>>()
    }

    /// Presses the keys that make these moves in the current puzzle or exercise. The exercise's `Task` keeps its own
    /// copy of the board, and this asserts that the copy still matches the game's board.
    pub fn play_moves(&mut self, moves: &[PieceMove]) {
        let inputs = inputs_for(
            self.challenge().current_task(),
            moves,
            &self.get::<Setup>().config.rules,
        );
        for input in inputs {
            let (InputEvent::Tap(action) | InputEvent::Press(action) | InputEvent::Release(action)) =
                input.event
            else {
                unreachable!()
            };
            let button = self
                .settings()
                .keys
                .buttons(Control::Piece(action), true)
                .next();
            let Some(minofall::internals::Button::Key(key)) = button else {
                unreachable!()
            };
            match input.event {
                InputEvent::Press(_) => {
                    self.press(key);
                    self.wait(500);
                }
                InputEvent::Release(_) => self.release(key),
                _ => self.send_tap(key),
            }
        }
        self.frame(20 * MILLISECOND);
        if self.challenge().current_task().incoming == 0 {
            assert_eq!(
                self.board(),
                self.challenge().current_task().field.to_rows()
            );
        }
    }

    /// Plays the stored solution of the current challenge, such as a puzzle or a step of a lesson.
    pub fn solve(&mut self) {
        self.play_moves(&self.challenge().solution.clone());
    }

    /// After a puzzle or a step of a lesson has ended, waits until its result page opens or the lesson's next step
    /// begins.
    pub fn wait_out_ending(&mut self) {
        assert!(self.challenge().ending.is_some());
        while self.menu() == Menu::NONE && self.challenge().ending.is_some() {
            self.frame(200 * MILLISECOND);
        }
        self.settle();
    }
}
