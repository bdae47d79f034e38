//! The bot as a player: it looks, thinks, and presses keys at its own pace, so its games are ordinary replays.

use crate::sim::Simulation;
use bevy::prelude::*;

use super::{
    FillSet, SearchTask,
    executor::{Maneuver, MoveExecutor},
};
use crate::{
    bot::{Fall, Move, MoveLimits, Position, SearchRequest, Skill},
    rules::{Action, Rng, Stream},
    sim::{
        Board, Clock, FillLogs, Garbage, Input, InputEvent, InputLog, PlayUntil, PlayerOf,
        PlayerStateRef, PlayerStateRefItem, Players, Setup,
    },
};

#[cfg(not(target_arch = "wasm32"))]
use super::program::Program;

/// The quickest presses, in milliseconds: one for each NES frame.
const QUICKEST_PRESS: u32 = 17;
/// How often a waiting bot looks up.
const GLANCE: u32 = 4;
/// How long a piece that cannot be left alone waits for an answer.
const PATIENCE_IN_A_HURRY: u32 = 150;
/// Enough for a sound move, when there is no time for the best.
const HASTY_NODES: u32 = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FillLogs, play.in_set(FillSet::Logs));
}

/// How the game's clock and a bot's thinking share the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// A person is playing, so the clock runs on.
    RealTime,
    /// The clock waits for each answer, so the game is the same on every machine. Frames do not wait.
    Patient,
    /// The bot searches on the calling thread, for runs with no frames.
    #[cfg(not(target_arch = "wasm32"))]
    Blocking,
}

/// What a bot sees of an opponent who plays in another game, as online.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OpponentHeight(pub Option<u32>);

impl OpponentHeight {
    pub fn of(board: &Board, garbage: &Garbage) -> Self {
        Self(Some(board.stack_height() as u32 + garbage.incoming()))
    }
}

/// An outside program is out of the game, for this reason.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct Dropout(pub String);

fn play(
    mut commands: Commands,
    games: Query<(&Setup, &Clock, &PlayUntil, &Players)>,
    mut bots: Query<(
        Entity,
        &mut BotPlayer,
        &OpponentHeight,
        &mut InputLog,
        &PlayerOf,
        PlayerStateRef,
    )>,
    boards: Query<(&Board, &Garbage)>,
) -> Result {
    for (entity, mut bot, &remote, mut log, game, player) in &mut bots {
        let (setup, clock, until, players) = games.get(game.0)?;
        let (time, mut events) = (clock.upcoming(), Vec::new());
        if log.known_until() > time || until.0 <= time || clock.is_stopped() {
            continue;
        }
        if time >= bot.next_look {
            let opponent = boards
                .iter_many(players.iter().filter(|&it| it != entity))
                .next();
            bot.opponent = opponent.map_or(remote, |(board, garbage)| {
                OpponentHeight::of(board, garbage)
            });
            match bot.act(&player, setup, time, &mut events) {
                Ok(delay) => bot.next_look = time + delay,
                Err(dropout) => commands.trigger(dropout),
            }
            events
                .into_iter()
                .try_for_each(|event| log.push(Input { time, event }))?;
        }
        // No further than is played, so that an attack which arrives need not wait for the bot's next look.
        log.mark_known_until(bot.next_look.min(until.0));
    }
    Ok(())
}

enum Activity {
    Thinking(SearchTask<Option<Move>>),
    #[cfg(not(target_arch = "wasm32"))]
    AskingProgram,
    Moving(MoveExecutor),
    /// Nothing can be done with this piece but to let it land.
    Dropping,
}

/// The work on one piece. Times are the game's milliseconds.
struct Turn {
    /// The count of locks before it.
    number: u32,
    /// The timed garbage rows that its move allows for.
    timed_rows: u32,
    activity: Activity,
    limits: MoveLimits,
    press_time: u32,
    first_press_at: u32,
    answer_by: u32,
    drop_at: u32,
}

/// A player whose inputs come from the bot.
#[derive(Component)]
#[require(OpponentHeight)]
pub struct BotPlayer {
    skill: Skill,
    timing: Timing,
    #[cfg(not(target_arch = "wasm32"))]
    program: Option<Program>,
    rng: Rng,
    opponent: OpponentHeight,
    turn: Option<Turn>,
    next_look: u32,
    /// Whether the bot holds soft drop. `None` until its first look, since a saved game may have it held.
    is_soft_dropping: Option<bool>,
}

impl BotPlayer {
    /// The seed decides its slips. Two bots with the same one would mirror each other for ever.
    pub fn new(skill: Skill, timing: Timing, seed: u64) -> Self {
        Self {
            skill,
            timing,
            #[cfg(not(target_arch = "wasm32"))]
            program: None,
            rng: Rng::new(seed, Stream::External),
            opponent: default(),
            turn: None,
            next_look: 0,
            is_soft_dropping: None,
        }
    }

    /// A game of one seat that it plays, in a world of its own.
    pub fn alone_in(self, setup: Setup) -> Simulation {
        Simulation::with_players(setup, plugin, [self])
    }

    /// Lets an outside program choose the moves. The pace stays that of the skill.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn advised_by(self, command_line: &str) -> Self {
        Self {
            program: Some(Program::launch(command_line)),
            ..self
        }
    }

    /// Looks at the game, and adds the inputs that are due now. Gives the milliseconds until its next
    /// look: none while the clock has to wait.
    fn act(
        &mut self,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
        events: &mut Vec<InputEvent>,
    ) -> Result<u32, Dropout> {
        self.is_soft_dropping
            .get_or_insert(player.keys.contains(Action::SoftDrop));
        let turn = self
            .turn
            .take()
            .filter(|turn| turn.number == player.score.pieces)
            .or_else(|| {
                // Under NES rules each piece needs a soft drop of its own.
                events.extend(self.set_soft_drop(false));
                self.begin_turn(player, setup, now)
            });
        let Some(mut turn) = turn else {
            return Ok(1);
        };
        let delay = match self.take_answer(&mut turn, player, setup, now)? {
            true => self.steer(&mut turn, player, setup, now, events),
            false if self.timing == Timing::RealTime => GLANCE,
            false => 0,
        };
        self.turn = Some(turn);
        Ok(delay)
    }

    /// The input, if any, that puts soft drop down or up.
    fn set_soft_drop(&mut self, is_down: bool) -> Option<InputEvent> {
        let event = if is_down {
            InputEvent::Press
        } else {
            InputEvent::Release
        };
        (self.is_soft_dropping.replace(is_down) != Some(is_down)).then(|| event(Action::SoftDrop))
    }

    fn request(
        &self,
        player: &PlayerStateRefItem,
        setup: &Setup,
        press_time: u32,
    ) -> Option<SearchRequest> {
        Some(SearchRequest {
            position: Position {
                opponent_height: self.opponent.0,
                ..player
                    .to_state()
                    .position_at_pace(setup, press_time * 1000)?
            },
            aim: setup.config.aim(),
            skill: self.skill,
            slip: None,
        })
    }

    fn begin_turn(&mut self, player: &PlayerStateRefItem, setup: &Setup, now: u32) -> Option<Turn> {
        player.active.placement()?;
        let (row_time, lock_delay) = (player.gravity.row_time / 1000, player.lock_timer.delay);
        // The bot presses faster as gravity rises, up to `QUICKEST_PRESS`.
        let easy_press = (self.skill.piece_time / 8).max(QUICKEST_PRESS);
        let press_time = (row_time / 4).clamp(QUICKEST_PRESS, easy_press);
        let mut request = self.request(player, setup, press_time)?;
        request.slip =
            (self.rng.roll(100) < self.skill.slips as usize).then(|| self.rng.roll(1000));
        let piece_time = self.skill.piece_time * (85 + self.rng.roll(31) as u32) / 100;
        let limits = request.position.limits;
        let (press_time, reaction, patience) = match limits.fall {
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
            number: player.score.pieces,
            timed_rows: player.garbage.timed.risen,
            activity: self.ask(request),
            limits,
            press_time,
            first_press_at: now + reaction,
            answer_by: now + patience,
            drop_at: now + piece_time,
        })
    }

    fn ask(&mut self, request: SearchRequest) -> Activity {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(program) = &mut self.program {
            program.ask(request.position);
            return Activity::AskingProgram;
        }
        match self.timing {
            #[cfg(not(target_arch = "wasm32"))]
            Timing::Blocking => activity_for(request.answer(), request.position.limits),
            Timing::RealTime | Timing::Patient => Activity::Thinking(SearchTask::spawn(request)),
        }
    }

    /// True once the bot knows what to do.
    fn take_answer(
        &mut self,
        turn: &mut Turn,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
    ) -> Result<bool, Dropout> {
        let is_overdue = self.timing == Timing::RealTime && now >= turn.answer_by;
        let answer = match &mut turn.activity {
            Activity::Moving(_) | Activity::Dropping => return Ok(true),
            Activity::Thinking(task) => match task.poll() {
                None if is_overdue => Some(
                    task.latest()
                        .copied()
                        .flatten()
                        .or_else(|| self.hasty_move(turn, player, setup)),
                ),
                answer => answer,
            },
            #[cfg(not(target_arch = "wasm32"))]
            Activity::AskingProgram => self
                .program
                .as_mut()
                .map_or(Ok(None), Program::answer)?
                .map(Some),
        };
        if let Some(answer) = answer {
            turn.activity = activity_for(answer, turn.limits);
        }
        Ok(answer.is_some())
    }

    /// A move from where the piece is now, found at once.
    fn hasty_move(&self, turn: &Turn, player: &PlayerStateRefItem, setup: &Setup) -> Option<Move> {
        let mut request = self.request(player, setup, turn.press_time)?;
        request.skill.nodes = request.skill.nodes.min(HASTY_NODES);
        if !matches!(turn.limits.fall, Fall::Floor { .. }) {
            request.position.limits = turn.limits;
        }
        request.plain_answer()
    }

    /// Makes the next maneuver, and gives the milliseconds until the one after.
    fn steer(
        &mut self,
        turn: &mut Turn,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
        events: &mut Vec<InputEvent>,
    ) -> u32 {
        let Some(piece) = player
            .active
            .placement()
            .filter(|_| now >= turn.first_press_at)
        else {
            return GLANCE;
        };
        let rules = &setup.config.rules;
        let maneuver = match &mut turn.activity {
            Activity::Moving(executor) => {
                let risen = player.garbage.timed.risen;
                executor.raise(risen - std::mem::replace(&mut turn.timed_rows, risen));
                executor.next(rules, player, piece)
            }
            _ => Maneuver::Finish,
        };
        let can_hard_drop = rules.allows(Action::HardDrop);
        let (tap, lowers, delay) = match maneuver {
            Maneuver::Tap(action) => (Some(action), false, turn.press_time),
            Maneuver::Lower => (None, true, 1),
            Maneuver::Wait => (None, false, 1),
            Maneuver::Finish if now < turn.drop_at => (None, false, GLANCE),
            Maneuver::Finish if can_hard_drop => (Some(Action::HardDrop), false, 1),
            Maneuver::Finish => (None, true, GLANCE),
            Maneuver::GiveUp => {
                turn.activity = activity_for(self.hasty_move(turn, player, setup), turn.limits);
                (None, false, 1)
            }
        };
        events.extend(self.set_soft_drop(lowers));
        events.extend(tap.map(InputEvent::Tap));
        delay
    }
}

fn activity_for(answer: Option<Move>, limits: MoveLimits) -> Activity {
    answer.map_or(Activity::Dropping, |goal| {
        Activity::Moving(MoveExecutor::new(goal, limits))
    })
}
