//! An outside program that chooses a bot's moves. Talking to it blocks, so a thread does that.

use std::{
    process::Stdio,
    sync::mpsc::{Receiver, Sender, TryRecvError, channel},
    time::Duration,
};

use bevy::platform::cell::SyncCell;

use super::Dropout;
use crate::bot::{
    Move, MoveLimits, Position,
    tbp::{Client, Fault},
};

const TIME_TO_START: Duration = Duration::from_secs(5);
const TIME_TO_THINK: Duration = Duration::from_millis(60);
const TIME_TO_ANSWER: Duration = Duration::from_secs(2);
/// A program may have no move yet when it is first asked.
const TRIES: u32 = 20;

/// A running program, which ends when this is dropped.
pub(super) struct Program {
    positions: Sender<Position>,
    answers: SyncCell<Receiver<Result<Move, Fault>>>,
    /// The questions that it has yet to answer. Only the last is about the piece in play.
    unanswered: u32,
}

impl Program {
    pub fn launch(command_line: &str) -> Self {
        let ((positions, questions), (reply, answers)) = (channel(), channel());
        let command_line = command_line.to_owned();
        std::thread::spawn(move || {
            let served = serve(&command_line, &questions, &reply);
            served.or_else(|fault| reply.send(Err(fault))).is_ok()
        });
        Self {
            positions,
            answers: SyncCell::new(answers),
            unanswered: 0,
        }
    }

    pub fn ask(&mut self, position: Position) {
        // The protocol knows nothing of gravity. If the thread has ended, `answer` says why.
        let limits = MoveLimits::of_turns(&position.rules);
        self.unanswered += u32::from(self.positions.send(Position { limits, ..position }).is_ok());
    }

    /// The move for the last position, once it has come.
    pub fn answer(&mut self) -> Result<Option<Move>, Dropout> {
        loop {
            let answer = match self.answers.get().try_recv() {
                Ok(answer) => answer,
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => Err(Fault::Crashed),
            };
            let chosen = answer.map_err(|fault| Dropout(fault.to_string()))?;
            self.unanswered -= 1;
            if self.unanswered == 0 {
                return Ok(Some(chosen));
            }
        }
    }
}

fn serve(
    command_line: &str,
    questions: &Receiver<Position>,
    reply: &Sender<Result<Move, Fault>>,
) -> Result<(), Fault> {
    // The game may be on the terminal that the program would write its errors to.
    let mut client = Client::launch(command_line, TIME_TO_START, Stdio::null())?;
    loop {
        // In a pause a program would think on, and some take 100 MB a second to do it.
        let position = questions.recv_timeout(TIME_TO_ANSWER).or_else(|_| {
            client.stop();
            questions.recv()
        });
        let Ok(position) = position else {
            return Ok(());
        };
        client.show(&position);
        let chosen = (0..TRIES).find_map(|_| {
            std::thread::sleep(TIME_TO_THINK);
            client.suggest(&position, TIME_TO_ANSWER).transpose()
        });
        if reply.send(Ok(chosen.ok_or(Fault::Hung)??)).is_err() {
            return Ok(());
        }
    }
}
