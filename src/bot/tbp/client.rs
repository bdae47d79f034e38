//! The game's side of the Tetris Bot Protocol: starts another program as a bot, and asks it for moves.

use std::{
    process::Stdio,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{
    IllegalMove,
    game::TbpGame,
    messages::{FromBot, Letter, ToBot, WireMove},
    process::Process,
};
use crate::{
    bot::{BotPosition, PieceMove},
    rules::Piece,
};

/// The most characters of a bot's name that are shown.
const MAX_NAME_LENGTH: usize = 40;

/// The reason why a bot program cannot go on playing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BotFault {
    #[error("it could not be started: {0}")]
    NotStarted(String),
    #[error("it refused the rules: {0:?}")]
    Refused(String),
    #[error("it ended, or closed its output")]
    Crashed,
    #[error("it did not answer in time")]
    Hung,
    #[error("it sent a line that is not a message: {0:?}")]
    Garbled(String),
    #[error("none of its moves is legal: {0}")]
    Illegal(Box<IllegalMove>),
}

/// A connection to a running bot program. The bot plays on a field of 10 by 20 cells, under the `modern` or the
/// `league` rule set. Dropping the client ends the program.
#[derive(Debug)]
pub struct TbpClient {
    name: String,
    process: Process,
    /// The game as it was last sent to the bot, and the move that the bot has suggested in it, if any.
    last_sent: Option<(TbpGame, Option<WireMove>)>,
}

impl TbpClient {
    /// Runs a command line, and waits at most `timeout` for the bot to be ready. The program's standard error goes to
    /// `errors`.
    pub fn launch(command_line: &str, timeout: Duration, errors: Stdio) -> Result<Self, BotFault> {
        let deadline = Instant::now() + timeout;
        let process = Process::spawn(command_line, errors)
            .map_err(|error| BotFault::NotStarted(error.to_string()))?;
        let name = wait_for_message(&process, deadline, |message| match message {
            FromBot::Info { name, .. } => Some(name),
            _ => None,
        })?;
        process.send(ToBot::Rules {
            randomizer: "seven_bag".into(),
        });
        wait_for_message(&process, deadline, |message| {
            (message == FromBot::Ready).then_some(())
        })?;
        let name = name
            .chars()
            .filter(|letter| !letter.is_control())
            .take(MAX_NAME_LENGTH)
            .collect();
        Ok(Self {
            name,
            process,
            last_sent: None,
        })
    }

    /// Returns the name that the bot gave, shortened and without control characters so that it is safe to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub const fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// Sends a position to the bot, which starts thinking about it.
    ///
    /// If the position follows from the bot's last suggestion, only that move and the new pieces are sent, so that the
    /// bot can reuse its search.
    pub fn send_position(&mut self, position: &BotPosition) {
        let now = TbpGame::from_position(position);
        if let Some((played, pieces)) = self.changes_leading_to(&now) {
            let minofall = now.extension();
            self.process.send(ToBot::Play { played, minofall });
            for &piece in pieces {
                self.process.send(ToBot::NewPiece {
                    piece: Letter(piece),
                });
            }
        } else {
            self.stop();
            self.process.send(ToBot::Start(now.to_start_message()));
        }
        self.last_sent = Some((now, None));
    }

    /// Checks whether `now` follows from the game that was last sent to the bot, just by playing the bot's suggested
    /// move and dealing new pieces. If so, returns that move and those pieces.
    fn changes_leading_to<'a>(&self, now: &'a TbpGame) -> Option<(WireMove, &'a [Piece])> {
        let (mut game, suggested) = self.last_sent.clone()?;
        let suggested = suggested?;
        game.play(suggested, None).ok()?;
        Some((suggested, game.new_pieces_in(now)?))
    }

    /// Tells the bot to stop thinking. Some bots take more and more memory until they are told to stop.
    pub fn stop(&mut self) {
        if self.last_sent.is_some() {
            self.last_sent = None;
            self.process.send(ToBot::Stop);
        }
    }

    /// Asks the bot for its move in the position last sent, and waits at most `timeout` for the answer. Returns `None`
    /// if the bot has no move, because it has not thought yet or because it resigns.
    pub fn suggest(
        &mut self,
        position: &BotPosition,
        timeout: Duration,
    ) -> Result<Option<PieceMove>, BotFault> {
        self.process.send(ToBot::Suggest);
        let suggested =
            wait_for_message(
                &self.process,
                Instant::now() + timeout,
                |message| match message {
                    FromBot::Suggestion { moves } => Some(moves),
                    _ => None,
                },
            )?;
        let Some(&first) = suggested.first() else {
            return Ok(None);
        };
        let legal = position.moves();
        let (wire, chosen) = suggested
            .into_iter()
            .find_map(|wire| Some((wire, matching_legal_move(wire, &legal)?)))
            .ok_or_else(|| BotFault::Illegal(IllegalMove::new(position, first).into()))?;
        if let Some((_, last)) = &mut self.last_sent {
            *last = Some(wire);
        }
        Ok(Some(chosen))
    }
}

/// Finds the legal move that covers the same cells as the bot's suggested move.
///
/// Bots disagree about what counts as a spin. If the rules do not allow the suggested spin, this picks the best spin
/// that they do allow.
fn matching_legal_move(wire: WireMove, legal: &[PieceMove]) -> Option<PieceMove> {
    let cells = wire.placement().sorted_cells();
    let on_those_cells = legal
        .iter()
        .filter(|legal| legal.placement.sorted_cells() == cells);
    on_those_cells
        .max_by_key(|legal| (!legal.hold, legal.spin == wire.spin, legal.spin))
        .copied()
}

/// Waits for the first message for which `pick` returns a value, and ignores the messages before it.
fn wait_for_message<Wanted>(
    process: &Process,
    deadline: Instant,
    pick: impl Fn(FromBot) -> Option<Wanted>,
) -> Result<Wanted, BotFault> {
    loop {
        let wait = deadline
            .checked_duration_since(Instant::now())
            .ok_or(BotFault::Hung)?;
        match process.receive(wait) {
            Ok(Ok(FromBot::Error { reason })) => return Err(BotFault::Refused(reason)),
            Ok(Ok(message)) => {
                if let Some(wanted) = pick(message) {
                    return Ok(wanted);
                }
            }
            Ok(Err(cause)) => return Err(BotFault::Garbled(cause)),
            Err(RecvTimeoutError::Timeout) => return Err(BotFault::Hung),
            Err(RecvTimeoutError::Disconnected) => return Err(BotFault::Crashed),
        }
    }
}
