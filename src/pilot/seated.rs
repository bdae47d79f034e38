//! One bot in its seat: it looks, thinks, and moves the piece at its own pace.

use bevy::prelude::*;

#[cfg(not(target_arch = "wasm32"))]
use super::program::Program;
use super::{
    Dropout, Question, Skill, Thought, Timing,
    hands::{Gesture, Hands, Sight, SoftDrop},
};
use crate::{
    bot::{Aim, Fall, Move, Reach},
    rules::{Action, Dice, Stream},
    sim::{
        self, ActivePiece, Board, Clock, GravityTimer, Hold, Input, InputEvent, LockTimer,
        PlayerState, Score, Script, Setup,
    },
};

/// The quickest presses, in milliseconds: one for each NES frame.
const QUICKEST_PRESS: u32 = 17;
/// How often a waiting bot looks up.
const GLANCE: u32 = 4;
/// How long a piece that cannot be left alone waits for an answer.
const PATIENCE_IN_A_HURRY: u32 = 150;
/// Enough for a sound move, when there is no time for the best.
const HASTY_NODES: u32 = 200;

enum Task {
    Thinking(Thought),
    #[cfg(not(target_arch = "wasm32"))]
    AskingProgram,
    Moving(Hands),
    /// Nothing can be done with this piece but to let it land.
    Dropping,
}

/// The work on one piece. Times are the game's milliseconds.
struct Turn {
    /// The count of locks before it.
    number: u32,
    task: Task,
    reach: Reach,
    press_time: u32,
    first_press_at: u32,
    answer_by: u32,
    drop_at: u32,
}

pub struct Pilot {
    seat: usize,
    skill: Skill,
    #[cfg(not(target_arch = "wasm32"))]
    program: Option<Program>,
    dice: Dice,
    turn: Option<Turn>,
    soft_drop: SoftDrop,
    /// The millisecond of its next look at the game. It stays put while the clock has to wait.
    pub(super) wake_at: u32,
}

impl Pilot {
    pub fn new(seat: usize, skill: Skill, seed: u64) -> Self {
        Self {
            seat,
            skill,
            #[cfg(not(target_arch = "wasm32"))]
            program: None,
            // Two bots with the same whims would mirror each other for ever.
            dice: Dice::new(seed ^ seat as u64, Stream::Whims),
            turn: None,
            soft_drop: default(),
            wake_at: 0,
        }
    }

    /// Lets an outside program choose the moves. The pace stays that of the skill.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn advised_by(self, command_line: &str) -> Self {
        Self {
            program: Some(Program::launch(command_line)),
            ..self
        }
    }

    pub(super) fn think_a_little(&mut self) {
        if let Some(Task::Thinking(thought)) = self.turn.as_mut().map(|turn| &mut turn.task) {
            thought.advance();
        }
    }

    /// Looks at the game, and presses what is due in the coming millisecond.
    pub(super) fn act(&mut self, world: &mut World, timing: Timing) -> Result<(), Dropout> {
        let (entity, time) = (
            sim::players(world)[self.seat],
            world.resource::<Clock>().upcoming(),
        );
        let (player, setup) = (world.entity(entity), world.resource::<Setup>());
        let number = player.components::<&Score>().pieces;
        let mut events = Vec::new();
        let turn = self
            .turn
            .take()
            .filter(|turn| turn.number == number)
            .or_else(|| {
                // Under NES rules each piece needs a soft drop of its own.
                events.extend(self.soft_drop.set(false));
                self.begin_turn(player, setup, time, timing)
            });
        let mut pause = 1;
        if let Some(mut turn) = turn {
            pause = match self.take_answer(&mut turn, player, setup, time, timing)? {
                true => self.steer(&mut turn, player, setup, time, &mut events),
                false if timing == Timing::Live => GLANCE,
                false => 0,
            };
            self.turn = Some(turn);
        }
        self.wake_at = time + pause;
        if let Some(mut script) = world.get_mut::<Script>(entity) {
            script.extend(events.into_iter().map(|event| Input { time, event }));
        }
        Ok(())
    }

    fn question(&self, player: EntityRef, setup: &Setup, press_time: u32) -> Option<Question> {
        Some(Question {
            position: PlayerState::copy_of(player)?.position_at_pace(setup, press_time * 1000)?,
            aim: Aim::of(&setup.course),
            skill: self.skill,
            slip: None,
        })
    }

    fn begin_turn(
        &mut self,
        player: EntityRef,
        setup: &Setup,
        now: u32,
        timing: Timing,
    ) -> Option<Turn> {
        let (score, gravity, active) = player.components::<(&Score, &GravityTimer, &ActivePiece)>();
        active.placement()?;
        let (row_time, lock_delay) = (gravity.row_time / 1000, setup.course.rules.lock_delay);
        // Its fingers quicken as the pieces fall faster, until those are on the floor anyway.
        let easy_press = (self.skill.piece_time / 8).max(QUICKEST_PRESS);
        let press_time = (row_time / 4).clamp(QUICKEST_PRESS, easy_press);
        let mut question = self.question(player, setup, press_time)?;
        question.slip =
            (self.dice.roll(100) < self.skill.slips as usize).then(|| self.dice.roll(1000));
        let piece_time = self.skill.piece_time * (85 + self.dice.roll(31) as u32) / 100;
        let reach = question.position.reach;
        let (press_time, reaction, patience) = match reach.fall {
            Fall::Free => (
                press_time,
                (piece_time / 4).min(row_time),
                (piece_time / 2).max(PATIENCE_IN_A_HURRY).min(row_time * 4),
            ),
            Fall::Floor { .. } => (
                easy_press.min(lock_delay / 2).max(1),
                0,
                PATIENCE_IN_A_HURRY,
            ),
            Fall::Timed { .. } => (press_time, 0, PATIENCE_IN_A_HURRY),
        };
        Some(Turn {
            number: score.pieces,
            task: self.ask(question, timing),
            reach,
            press_time,
            first_press_at: now + reaction,
            answer_by: now + patience,
            drop_at: now + piece_time,
        })
    }

    fn ask(&mut self, question: Question, timing: Timing) -> Task {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(program) = &mut self.program {
            program.ask(question.position);
            return Task::AskingProgram;
        }
        match timing {
            Timing::Blocking => task_for(question.answer(), question.position.reach),
            Timing::Live | Timing::Patient => Task::Thinking(Thought::begin(question)),
        }
    }

    /// True once the bot knows what to do.
    fn take_answer(
        &mut self,
        turn: &mut Turn,
        player: EntityRef,
        setup: &Setup,
        now: u32,
        timing: Timing,
    ) -> Result<bool, Dropout> {
        let is_overdue = timing == Timing::Live && now >= turn.answer_by;
        let answer = match &mut turn.task {
            Task::Moving(_) | Task::Dropping => return Ok(true),
            Task::Thinking(thought) => match thought.answer() {
                None if is_overdue => Some(
                    thought
                        .best_so_far()
                        .or_else(|| self.hasty_move(turn, player, setup)),
                ),
                answer => answer,
            },
            #[cfg(not(target_arch = "wasm32"))]
            Task::AskingProgram => self
                .program
                .as_mut()
                .map_or(Ok(None), Program::answer)?
                .map(Some),
        };
        if let Some(answer) = answer {
            turn.task = task_for(answer, turn.reach);
        }
        Ok(answer.is_some())
    }

    /// A move from where the piece is now, found at once.
    fn hasty_move(&self, turn: &Turn, player: EntityRef, setup: &Setup) -> Option<Move> {
        let mut question = self.question(player, setup, turn.press_time)?;
        question.skill.nodes = question.skill.nodes.min(HASTY_NODES);
        if !matches!(turn.reach.fall, Fall::Floor { .. }) {
            question.position.reach = turn.reach;
        }
        question.answer()
    }

    /// Makes the next gesture, and gives the milliseconds until the one after.
    fn steer(
        &mut self,
        turn: &mut Turn,
        player: EntityRef,
        setup: &Setup,
        now: u32,
        events: &mut Vec<InputEvent>,
    ) -> u32 {
        let (board, active, hold, lock_timer) =
            player.components::<(&Board, &ActivePiece, &Hold, &LockTimer)>();
        let Some(piece) = active.placement().filter(|_| now >= turn.first_press_at) else {
            return GLANCE;
        };
        let sight = Sight {
            rules: &setup.course.rules,
            field: board,
            piece,
            hold_is_spent: hold.spent,
            resets_used: lock_timer.resets_used,
        };
        let gesture = match &mut turn.task {
            Task::Moving(hands) => hands.next(&sight),
            _ => Gesture::Finish,
        };
        let can_hard_drop = sight.rules.allows(Action::HardDrop);
        let (tap, lowers, pause) = match gesture {
            Gesture::Tap(action) => (Some(action), false, turn.press_time),
            Gesture::Lower => (None, true, 1),
            Gesture::Wait => (None, false, 1),
            Gesture::Finish if now < turn.drop_at => (None, false, GLANCE),
            Gesture::Finish if can_hard_drop => (Some(Action::HardDrop), false, 1),
            Gesture::Finish => (None, true, GLANCE),
            Gesture::GiveUp => {
                turn.task = task_for(self.hasty_move(turn, player, setup), turn.reach);
                (None, false, 1)
            }
        };
        events.extend(self.soft_drop.set(lowers));
        events.extend(tap.map(InputEvent::Tap));
        pause
    }
}

fn task_for(answer: Option<Move>, reach: Reach) -> Task {
    answer.map_or(Task::Dropping, |goal| Task::Moving(Hands::new(goal, reach)))
}
