//! Runs an external program that chooses a bot's moves. Talking to the program blocks, so it is done on a separate
//! thread.

use std::{
    process::Stdio,
    sync::mpsc::{Receiver, Sender, TryRecvError, channel},
    time::Duration,
};

use bevy::platform::cell::SyncCell;

use super::Dropout;
use crate::bot::{
    BotPosition, MoveLimits, PieceMove,
    tbp::{BotFault, TbpClient},
};

const TIME_TO_START: Duration = Duration::from_secs(5);
const TIME_TO_THINK: Duration = Duration::from_millis(60);
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
/// How many times a program is asked for its move. It may have no move yet when it is first asked.
const TRIES: u32 = 20;

/// A running external bot program. The program is ended when this value is dropped.
pub(super) struct Program {
    positions: Sender<BotPosition>,
    answers: SyncCell<Receiver<Result<PieceMove, BotFault>>>,
    /// The number of positions that were sent to the program and that it has not answered yet. Only the answer to the
    /// latest position is for the piece in play, so earlier answers are discarded.
    unanswered: u32,
}

impl Program {
    pub fn launch(command_line: &str) -> Self {
        let (positions, position_receiver) = channel();
        let (answer_sender, answers) = channel();
        let command_line = command_line.to_owned();
        std::thread::spawn(move || {
            if let Err(fault) = serve(&command_line, &position_receiver, &answer_sender) {
                // Sending fails only if the game has ended, and then nobody needs the error.
                _ = answer_sender.send(Err(fault));
            }
        });
        Self {
            positions,
            answers: SyncCell::new(answers),
            unanswered: 0,
        }
    }

    /// Asks the program for its move in `position`. The move is collected with [`Self::answer`].
    pub fn ask(&mut self, position: BotPosition) {
        // External programs speak the Tetris Bot Protocol, which has no gravity. So `position.limits`, which restricts
        // how the piece can move, is replaced with the limits of a turn-based game.
        let limits = MoveLimits::for_turn_based(&position.rules);
        let sent = self.positions.send(BotPosition { limits, ..position });
        // Sending fails if the thread that talks to the external program has ended. The `answer` method then reports
        // the reason.
        if sent.is_ok() {
            self.unanswered += 1;
        }
    }

    /// Returns the external program's move for the last position that was sent to it, or `None` if the move has not
    /// arrived yet.
    pub fn answer(&mut self) -> Result<Option<PieceMove>, Dropout> {
        loop {
            let answer = match self.answers.get().try_recv() {
                Ok(answer) => answer,
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => Err(BotFault::Crashed),
            };
            let chosen = answer.map_err(|fault| Dropout(fault.to_string()))?;
            self.unanswered -= 1;
            if self.unanswered == 0 {
                return Ok(Some(chosen));
            }
        }
    }
}

/// Launches the external bot program. Then sends it each position from `positions`, and forwards its moves to
/// `answers`, until the game closes either channel.
fn serve(
    command_line: &str,
    positions: &Receiver<BotPosition>,
    answers: &Sender<Result<PieceMove, BotFault>>,
) -> Result<(), BotFault> {
    // The program's error output is discarded, because the game may be drawn on the same terminal.
    let mut client = TbpClient::launch(command_line, TIME_TO_START, Stdio::null())?;
    loop {
        let mut position = positions.recv_timeout(TIME_TO_ANSWER).ok();
        if position.is_none() {
            // The game is probably paused. The program is told to stop searching, because some programs use another 100
            // MB of memory for every second that they search.
            client.stop();
            position = positions.recv().ok();
        }
        let Some(position) = position else {
            return Ok(());
        };
        client.send_position(&position);
        let chosen = wait_for_move(&mut client, &position)?;
        let sent = answers.send(Ok(chosen));
        if sent.is_err() {
            return Ok(());
        }
    }
}

fn wait_for_move(client: &mut TbpClient, position: &BotPosition) -> Result<PieceMove, BotFault> {
    for _ in 0..TRIES {
        std::thread::sleep(TIME_TO_THINK);
        if let Some(chosen) = client.suggest(position, TIME_TO_ANSWER)? {
            return Ok(chosen);
        }
    }
    Err(BotFault::Hung)
}
