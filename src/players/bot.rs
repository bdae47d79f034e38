//! Makes the bot a player. It looks at the game, searches for a move and presses keys at its own pace, so its games are
//! ordinary replays.

use bevy::prelude::*;

use super::{
    FillSet, SearchTask,
    executor::{MoveExecutor, NextAction},
};
use crate::{
    bot::{BotPosition, Fall, MoveLimits, PieceMove, SearchRequest, Skill},
    rules::{Action, Rng, RngPurpose},
    sim::{
        Board, Clock, FillLogs, Garbage, Input, InputEvent, InputLog, PlayUntil, PlayerOf,
        PlayerStateRef, PlayerStateRefItem, Players, Setup, Simulation,
    },
};

#[cfg(not(target_arch = "wasm32"))]
use super::program::Program;

/// The shortest time between the bot's key presses in milliseconds, which is one NES frame.
const QUICKEST_PRESS: u32 = 17;
/// While the bot is waiting, it checks the state of the game at this interval, in milliseconds.
const POLL_INTERVAL: u32 = 4;
/// When gravity is so fast that the piece must be moved soon, the bot waits only this many milliseconds for its search.
/// A bot that plays in real time then settles for the best move found so far.
const HURRIED_SEARCH_TIME: u32 = 150;
/// The search budget, in boards scored, when there is no time for a full search. It is enough to find a sound move.
const HASTY_NODES: u32 = 200;
/// The bot's time for each piece varies at random by up to this percentage in either direction.
const PACE_VARIATION_PERCENT: u32 = 15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FillLogs, play.in_set(FillSet::Logs));
}

/// Says whether the game's clock waits while a bot searches for its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BotTiming {
    /// The game's clock keeps running while the bot searches for a move, because a person is playing too.
    RealTime,
    /// The clock waits for each search, so the game is the same on every machine. Frames are still drawn meanwhile.
    Patient,
    /// The bot blocks the calling thread until its search is done. This is for games that are simulated without being
    /// displayed.
    #[cfg(not(target_arch = "wasm32"))]
    Blocking,
}

/// The height of the opponent's stack plus their incoming garbage, in rows. Set it on a bot whose opponent plays in a
/// separate game, as happens online.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct OpponentHeight(pub Option<u32>);

impl OpponentHeight {
    pub fn of(board: &Board, garbage: &Garbage) -> Self {
        Self(Some(board.stack_height() as u32 + garbage.incoming()))
    }
}

/// Triggered when an external bot program has failed and can play no further. It holds the reason.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub struct Dropout(pub String);

/// Lets each bot add its inputs for the next millisecond to its log.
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
    for (entity, mut bot, &remote_opponent, mut log, game, player) in &mut bots {
        let (setup, clock, until, players) = games.get(game.0)?;
        let time = clock.upcoming();
        if log.known_until() > time || until.0 <= time || clock.is_stopped() {
            continue;
        }
        if time >= bot.next_look {
            let opponent = boards
                .iter_many(players.iter().filter(|&other| other != entity))
                .next();
            bot.opponent = opponent.map_or(remote_opponent, |(board, garbage)| {
                OpponentHeight::of(board, garbage)
            });
            let mut events = Vec::new();
            match bot.act(&player, setup, time, &mut events) {
                Ok(delay) => bot.next_look = time + delay,
                Err(dropout) => commands.trigger(dropout),
            }
            for event in events {
                log.push(Input { time, event })?;
            }
        }
        // `mark_known_until` promises that no more inputs will be added before the given time. The bot may be idle for
        // longer, but the promise only covers the time that is about to be simulated (`until`). A longer promise would
        // delay attacks that arrive from the network.
        log.mark_known_until(bot.next_look.min(until.0));
    }
    Ok(())
}

/// What the bot is doing with the current piece.
enum Activity {
    Thinking(SearchTask<Option<PieceMove>>),
    #[cfg(not(target_arch = "wasm32"))]
    AskingProgram,
    Moving(MoveExecutor),
    /// The bot found no move for this piece, so it drops the piece where it is.
    Dropping,
}

/// The bot's state while it plays one piece. All times are milliseconds of the game's clock.
struct Turn {
    /// The number of pieces that locked before this piece.
    number: u32,
    /// In some games, garbage rows rise on a timer. This is how many had risen when the bot last adjusted the piece's
    /// target position. If more rows rise, the target is moved up by the difference.
    timed_rows: u32,
    activity: Activity,
    limits: MoveLimits,
    /// The time between the bot's key presses, in milliseconds.
    press_time: u32,
    first_press_at: u32,
    /// The time at which the bot stops waiting for its search to finish. It applies only if the game's clock keeps
    /// running during the search.
    answer_by: u32,
    /// The earliest time at which the bot drops the piece.
    drop_at: u32,
}

/// A player whose inputs come from the bot.
#[derive(Component)]
#[require(OpponentHeight)]
pub struct BotPlayer {
    skill: Skill,
    timing: BotTiming,
    #[cfg(not(target_arch = "wasm32"))]
    program: Option<Program>,
    rng: Rng,
    opponent: OpponentHeight,
    turn: Option<Turn>,
    /// The time on the game's clock, in milliseconds, at which the bot next checks the game and may press a key.
    next_look: u32,
    /// Whether the bot is holding soft drop. It is `None` until the bot has first read the game's held keys, because
    /// soft drop may already be held in a game that is continued from a save.
    is_soft_dropping: Option<bool>,
}

impl BotPlayer {
    /// Creates a bot. The seed decides its deliberate mistakes, so two opponents need different seeds or they would
    /// mirror each other for ever.
    pub fn new(skill: Skill, timing: BotTiming, seed: u64) -> Self {
        Self {
            skill,
            timing,
            #[cfg(not(target_arch = "wasm32"))]
            program: None,
            rng: Rng::new(seed, RngPurpose::External),
            opponent: default(),
            turn: None,
            next_look: 0,
            is_soft_dropping: None,
        }
    }

    /// Returns a simulation, in a separate world, of a one-seat game that this bot plays.
    pub fn into_simulation(self, setup: Setup) -> Simulation {
        Simulation::with_players(setup, plugin, [self])
    }

    /// Lets an external program choose the moves. The bot's skill still sets the pace.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn with_program(self, command_line: &str) -> Self {
        Self {
            program: Some(Program::launch(command_line)),
            ..self
        }
    }

    /// Checks the game, and adds the bot's inputs that are due now to `events`. Returns the milliseconds until the bot
    /// should check again, or 0 if the game's clock must wait for the bot's search.
    fn act(
        &mut self,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
        events: &mut Vec<InputEvent>,
    ) -> Result<u32, Dropout> {
        self.is_soft_dropping
            .get_or_insert(player.keys.contains(Action::SoftDrop));
        let mut turn = self
            .turn
            .take()
            .filter(|turn| turn.number == player.score.pieces);
        if turn.is_none() {
            // Soft drop is released between pieces, because NES rules need a new press for each piece.
            self.set_soft_drop(false, events);
            turn = self.begin_turn(player, setup, now);
        }
        let Some(mut turn) = turn else {
            return Ok(1);
        };
        let has_decided = self.poll_search(&mut turn, player, setup, now)?;
        let delay = if has_decided {
            self.move_piece(&mut turn, player, setup, now, events)
        } else if self.timing == BotTiming::RealTime {
            POLL_INTERVAL
        } else {
            0
        };
        self.turn = Some(turn);
        Ok(delay)
    }

    /// Presses or releases soft drop, unless it is already in the wanted state.
    fn set_soft_drop(&mut self, is_down: bool, events: &mut Vec<InputEvent>) {
        if self.is_soft_dropping == Some(is_down) {
            return;
        }
        self.is_soft_dropping = Some(is_down);
        if is_down {
            events.push(InputEvent::Press(Action::SoftDrop));
        } else {
            events.push(InputEvent::Release(Action::SoftDrop));
        }
    }

    /// Returns the search request for the piece in play, or `None` if no piece is in play.
    fn request(
        &self,
        player: &PlayerStateRefItem,
        setup: &Setup,
        press_time: u32,
    ) -> Option<SearchRequest> {
        let position = player
            .to_state()
            .position_at_pace(setup, press_time * 1000)?;
        Some(SearchRequest {
            position: BotPosition {
                opponent_height: self.opponent.0,
                ..position
            },
            aim: setup.config.aim(),
            skill: self.skill,
            mistake_roll: None,
        })
    }

    /// Starts the search for a new piece and plans the piece's timing. Returns `None` if no piece is in play.
    fn begin_turn(&mut self, player: &PlayerStateRefItem, setup: &Setup, now: u32) -> Option<Turn> {
        player.active.placement()?;
        let row_time = player.gravity.row_time / 1000;
        let lock_delay = player.lock_timer.delay;
        // The bot presses faster as gravity rises, but never faster than `QUICKEST_PRESS`.
        let relaxed_press_time = (self.skill.piece_time / 8).max(QUICKEST_PRESS);
        let press_time = (row_time / 4).clamp(QUICKEST_PRESS, relaxed_press_time);
        let mut request = self.request(player, setup, press_time)?;
        let makes_mistake = self.rng.roll(100) < self.skill.mistake_percent as usize;
        if makes_mistake {
            request.mistake_roll = Some(self.rng.roll(1000));
        }
        let variation = self.rng.roll(2 * PACE_VARIATION_PERCENT as usize + 1) as u32;
        let piece_time = self.skill.piece_time * (100 - PACE_VARIATION_PERCENT + variation) / 100;
        let limits = request.position.limits;
        let (press_time, reaction_time, search_time) = match limits.fall {
            Fall::Free => {
                let reaction_time = (piece_time / 4).min(row_time);
                let search_time = (piece_time / 2).max(HURRIED_SEARCH_TIME).min(row_time * 4);
                (press_time, reaction_time, search_time)
            }
            Fall::Floor { .. } => {
                // The piece rests on the stack, so each press must come well within the lock delay.
                let press_time = relaxed_press_time.min(lock_delay / 2).max(1);
                (press_time, 0, HURRIED_SEARCH_TIME)
            }
            Fall::Timed { .. } => (press_time, 0, HURRIED_SEARCH_TIME),
        };
        Some(Turn {
            number: player.score.pieces,
            timed_rows: player.garbage.timed.risen,
            activity: self.start_search(request),
            limits,
            press_time,
            first_press_at: now + reaction_time,
            answer_by: now + search_time,
            drop_at: now + piece_time,
        })
    }

    fn start_search(&mut self, request: SearchRequest) -> Activity {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(program) = &mut self.program {
            program.ask(request.position);
            return Activity::AskingProgram;
        }
        match self.timing {
            #[cfg(not(target_arch = "wasm32"))]
            BotTiming::Blocking => activity_for(request.answer(), request.position.limits),
            BotTiming::RealTime | BotTiming::Patient => {
                Activity::Thinking(SearchTask::spawn(request))
            }
        }
    }

    /// Checks for the result of the search, and returns whether the bot has decided what to do with the piece. If the
    /// search is overdue, the bot takes the best move found so far. If there is none, it runs a very small search
    /// instead.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(
            clippy::unnecessary_wraps,
            reason = "only an external program can fail"
        )
    )]
    fn poll_search(
        &mut self,
        turn: &mut Turn,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
    ) -> Result<bool, Dropout> {
        let is_overdue = self.timing == BotTiming::RealTime && now >= turn.answer_by;
        let chosen = match &mut turn.activity {
            Activity::Moving(_) | Activity::Dropping => return Ok(true),
            Activity::Thinking(task) => match task.poll() {
                Some(chosen) => chosen,
                None if is_overdue => {
                    let best_so_far = task.latest().copied().flatten();
                    best_so_far.or_else(|| self.hasty_move(turn, player, setup))
                }
                None => return Ok(false),
            },
            #[cfg(not(target_arch = "wasm32"))]
            Activity::AskingProgram => {
                let answer = self.program.as_mut().map_or(Ok(None), Program::answer)?;
                if answer.is_none() {
                    return Ok(false);
                }
                answer
            }
        };
        turn.activity = activity_for(chosen, turn.limits);
        Ok(true)
    }

    /// Returns a move from the piece's current position, found immediately by a small search.
    fn hasty_move(
        &self,
        turn: &Turn,
        player: &PlayerStateRefItem,
        setup: &Setup,
    ) -> Option<PieceMove> {
        let mut request = self.request(player, setup, turn.press_time)?;
        request.skill.nodes = request.skill.nodes.min(HASTY_NODES);
        if !matches!(turn.limits.fall, Fall::Floor { .. }) {
            request.position.limits = turn.limits;
        }
        request.plain_answer()
    }

    /// Makes the next key press of the bot's chosen move. Returns the milliseconds until the bot should check the game
    /// again.
    fn move_piece(
        &mut self,
        turn: &mut Turn,
        player: &PlayerStateRefItem,
        setup: &Setup,
        now: u32,
        events: &mut Vec<InputEvent>,
    ) -> u32 {
        let Some(piece) = player.active.placement() else {
            return POLL_INTERVAL;
        };
        if now < turn.first_press_at {
            return POLL_INTERVAL;
        }
        let rules = &setup.config.rules;
        let next_action = match &mut turn.activity {
            Activity::Moving(executor) => {
                let risen = player.garbage.timed.risen;
                executor.raise(risen - turn.timed_rows);
                turn.timed_rows = risen;
                executor.next(rules, player, piece)
            }
            _ => NextAction::Finish,
        };
        let can_hard_drop = rules.allows(Action::HardDrop);
        let (tap, soft_drops, delay) = match next_action {
            NextAction::Tap(action) => (Some(action), false, turn.press_time),
            NextAction::SoftDrop => (None, true, 1),
            NextAction::Wait => (None, false, 1),
            NextAction::Finish if now < turn.drop_at => (None, false, POLL_INTERVAL),
            NextAction::Finish if can_hard_drop => (Some(Action::HardDrop), false, 1),
            NextAction::Finish => (None, true, POLL_INTERVAL),
            NextAction::GiveUp => {
                turn.activity = activity_for(self.hasty_move(turn, player, setup), turn.limits);
                (None, false, 1)
            }
        };
        self.set_soft_drop(soft_drops, events);
        events.extend(tap.map(InputEvent::Tap));
        delay
    }
}

fn activity_for(answer: Option<PieceMove>, limits: MoveLimits) -> Activity {
    answer.map_or(Activity::Dropping, |goal| {
        Activity::Moving(MoveExecutor::new(goal, limits))
    })
}
