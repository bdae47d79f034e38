//! Any program that speaks the protocol, as a player.

use std::{
    process::Stdio,
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use super::{
    IllegalMove,
    game::Mirror,
    messages::{FromBot, Letter, ToBot, WireMove},
    process::Process,
};
use crate::bot::{Move, Position};

/// Why a program is out of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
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

/// A running bot. It plays on a field of 10 by 20 under `modern` or `league`, and ends when this is dropped.
#[derive(Debug)]
pub struct Client {
    name: String,
    process: Process,
    /// The game as the bot knows it, and the move that it last suggested there.
    told: Option<(Mirror, Option<WireMove>)>,
}

impl Client {
    /// Starts a command line, and waits until the bot is ready, for `patience` at most.
    /// Its standard error goes to `errors`.
    pub fn launch(command_line: &str, patience: Duration, errors: Stdio) -> Result<Self, Fault> {
        let deadline = Instant::now() + patience;
        let process = Process::spawn(command_line, errors)
            .map_err(|error| Fault::NotStarted(error.to_string()))?;
        let name = expect(&process, deadline, |message| match message {
            FromBot::Info { name, .. } => Some(name),
            _ => None,
        })?;
        process.send(ToBot::Rules {
            randomizer: "seven_bag".into(),
        });
        expect(&process, deadline, |message| {
            (message == FromBot::Ready).then_some(())
        })?;
        let name = name
            .chars()
            .filter(|letter| !letter.is_control())
            .take(40)
            .collect();
        Ok(Self {
            name,
            process,
            told: None,
        })
    }

    /// What the bot calls itself, made safe to show.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub const fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// Sets the bot thinking. If the position follows from its last suggestion it is told only that,
    /// and can keep what it has worked out.
    pub fn show(&mut self, position: &Position) {
        let now = Mirror::of(position);
        let sequel = self.told.clone().and_then(|(mut game, suggested)| {
            game.play(suggested?, None).ok()?;
            suggested.zip(game.pieces_until(&now))
        });
        if let Some((played, pieces)) = sequel {
            let minofall = now.extension();
            self.process.send(ToBot::Play { played, minofall });
            for &piece in pieces {
                self.process.send(ToBot::NewPiece {
                    piece: Letter(piece),
                });
            }
        } else {
            self.stop();
            self.process.send(ToBot::Start(now.start()));
        }
        self.told = Some((now, None));
    }

    /// Ends the bot's thinking. Some bots take more and more memory until they are told this.
    pub fn stop(&mut self) {
        if self.told.take().is_some() {
            self.process.send(ToBot::Stop);
        }
    }

    /// Asks for a move in the position last shown, and waits for `patience` at most. A bot may have none,
    /// because it has not thought yet or because it gives up.
    pub fn suggest(
        &mut self,
        position: &Position,
        patience: Duration,
    ) -> Result<Option<Move>, Fault> {
        self.process.send(ToBot::Suggest);
        let suggested = expect(
            &self.process,
            Instant::now() + patience,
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
            .find_map(|wire| Some((wire, matching(wire, &legal)?)))
            .ok_or_else(|| Fault::Illegal(IllegalMove::new(position, first).into()))?;
        if let Some((_, last)) = &mut self.told {
            *last = Some(wire);
        }
        Ok(Some(chosen))
    }
}

/// The legal move onto the same cells. Bots differ on what is a spin, so a label that the rules do not
/// allow gives way to the best that they do.
fn matching(wire: WireMove, legal: &[Move]) -> Option<Move> {
    let cells = wire.placement().sorted_cells();
    let on_those_cells = legal
        .iter()
        .filter(|legal| legal.placement.sorted_cells() == cells);
    on_those_cells
        .max_by_key(|legal| (!legal.hold, legal.spin == wire.spin, legal.spin))
        .copied()
}

/// Waits for the first message that `pick` wants.
fn expect<Wanted>(
    process: &Process,
    deadline: Instant,
    pick: impl Fn(FromBot) -> Option<Wanted>,
) -> Result<Wanted, Fault> {
    loop {
        let wait = deadline
            .checked_duration_since(Instant::now())
            .ok_or(Fault::Hung)?;
        match process.receive(wait) {
            Ok(Ok(FromBot::Error { reason })) => return Err(Fault::Refused(reason)),
            Ok(Ok(message)) => {
                if let Some(wanted) = pick(message) {
                    return Ok(wanted);
                }
            }
            Ok(Err(cause)) => return Err(Fault::Garbled(cause)),
            Err(RecvTimeoutError::Timeout) => return Err(Fault::Hung),
            Err(RecvTimeoutError::Disconnected) => return Err(Fault::Crashed),
        }
    }
}
