//! The bot's side of the Tetris Bot Protocol: lets another game use Minofall's bot as a program.

use std::{
    io::{self, BufRead, Write},
    sync::{Arc, mpsc},
    thread,
};

use super::{
    game::TbpGame,
    messages::{FromBot, ToBot, WireMove, read_messages, write_message},
};
use crate::bot::{Aim, BeamSearch, BotPosition, PieceMove, Weights};

/// The number of boards that the bot scores between two checks for new messages, which takes about a tenth of a
/// millisecond.
const SLICE: u64 = 2000;
/// The number of moves in a suggestion. There are several, because a game with other rules may reject the first.
const SUGGESTED: usize = 4;

/// Minofall's bot as a protocol server, with the settings for its search.
#[derive(Clone, Debug)]
pub struct TbpServer {
    pub aim: Aim,
    /// Weights to use instead of the aim's built-in weights.
    pub weights: Option<Arc<Weights>>,
    /// If set, each thread scores this many boards for every move, no matter when the game asks for the move. With
    /// `None`, the bot thinks until it is asked.
    pub nodes: Option<u64>,
    /// The number of threads. Each thread runs its own search on a share of the moves that the bot could play now.
    pub threads: usize,
}

/// The state of the server's exchange with one game.
#[derive(Default)]
struct TbpSession {
    game: Option<TbpGame>,
    /// One search of the current position for each thread, or `None` until thinking starts.
    searches: Option<Vec<BeamSearch>>,
}

impl TbpServer {
    /// Answers messages until `quit` or the end of the input. If a message is invalid, it is ignored and
    /// `report_invalid` is called with the reason.
    pub fn serve(
        &self,
        input: impl BufRead + Send + 'static,
        mut output: impl Write,
        mut report_invalid: impl FnMut(&str),
    ) -> io::Result<()> {
        let (sender, inbox) = mpsc::sync_channel(16);
        thread::spawn(move || {
            for message in read_messages(input) {
                if sender.send(message).is_err() {
                    break;
                }
            }
        });
        write_message(&mut output, &info("Minofall", "The Minofall authors"))?;
        let mut session = TbpSession::default();
        while let Some(message) = self.think_until_message(&mut session, &inbox) {
            if matches!(message, Ok(ToBot::Quit)) {
                break;
            }
            match message.and_then(|message| self.handle_message(&mut session, message)) {
                Ok(Some(answer)) => write_message(&mut output, &answer)?,
                Ok(None) => {}
                Err(cause) => report_invalid(&cause),
            }
        }
        Ok(())
    }

    /// Searches until the next message arrives, and returns that message. Returns `None` when the input has ended.
    fn think_until_message(
        &self,
        session: &mut TbpSession,
        inbox: &mpsc::Receiver<Result<ToBot, String>>,
    ) -> Option<Result<ToBot, String>> {
        loop {
            match inbox.try_recv() {
                Ok(message) => return Some(message),
                Err(mpsc::TryRecvError::Disconnected) => return None,
                Err(mpsc::TryRecvError::Empty) => {}
            }
            let has_thought = self.think(session);
            if !has_thought {
                return inbox.recv().ok();
            }
        }
    }

    /// Handles one message, and returns the answer if the message needs one.
    fn handle_message(
        &self,
        session: &mut TbpSession,
        message: ToBot,
    ) -> Result<Option<FromBot>, String> {
        match message {
            ToBot::Rules { .. } => Ok(Some(FromBot::Ready)),
            ToBot::Suggest => Ok(Some(self.suggestion(session))),
            ToBot::Quit | ToBot::Unknown => Ok(None),
            change => {
                session.searches = None;
                update_game(&mut session.game, change).map(|()| None)
            }
        }
    }

    fn suggestion(&self, session: &mut TbpSession) -> FromBot {
        // The game may ask for a move before the bot has thought at all, so the search always runs at least once here.
        // If `self.nodes` sets a fixed number of boards to score, the search continues until it reaches that number.
        loop {
            let has_thought = self.think(session);
            if !has_thought || self.nodes.is_none() {
                break;
            }
        }
        let mut ranked: Vec<_> = session
            .searches
            .iter()
            .flatten()
            .flat_map(BeamSearch::ranked)
            .collect();
        ranked.sort_by_key(|ranked| ranked.sort_key());
        let moves = ranked
            .iter()
            .take(SUGGESTED)
            .map(|ranked| WireMove::new(ranked.first.placement, ranked.first.spin));
        FromBot::Suggestion {
            moves: moves.collect(),
        }
    }

    /// Lets each thread's search score a small, fixed number of further boards. Returns false if there was nothing left
    /// to search.
    fn think(&self, session: &mut TbpSession) -> bool {
        let searches = session
            .searches
            .get_or_insert_with(|| self.start_searches(session.game.as_ref()));
        let limit = self.nodes.unwrap_or(u64::MAX);
        let mut busy = searches
            .iter_mut()
            .filter(|search| !search.is_done() && search.nodes() < limit);
        let Some(first) = busy.next() else {
            return false;
        };
        // Each call starts new threads, and that takes about as long as scoring `SLICE` boards. So when there are
        // several threads, a call scores ten times as many boards to keep this overhead small.
        let slice = if self.threads > 1 { 10 * SLICE } else { SLICE };
        let think = |search: &mut BeamSearch| search.think(slice.min(limit - search.nodes()));
        thread::scope(|scope| {
            for search in busy {
                scope.spawn(|| think(search));
            }
            think(first);
        });
        true
    }

    /// Creates one search for each thread. The moves that the bot could play now are divided among the searches.
    fn start_searches(&self, game: Option<&TbpGame>) -> Vec<BeamSearch> {
        let Some(position) = game.and_then(TbpGame::position) else {
            return Vec::new();
        };
        // The book's openers were chosen for the built-in weights, so custom weights play without the book.
        let moves = match (self.aim, &self.weights) {
            (Aim::Attack, None) => position.moves_to_attack(),
            _ => position.moves(),
        };
        let weights = self
            .weights
            .clone()
            .unwrap_or_else(|| self.aim.weights(&position.rules));
        let share = |first| {
            let share: Vec<_> = moves
                .iter()
                .copied()
                .skip(first)
                .step_by(self.threads)
                .collect();
            BeamSearch::with_first_moves(&position, self.aim, Arc::clone(&weights), &share)
        };
        (0..self.threads).map(share).collect()
    }
}

/// Serves the protocol for a bot that is a plain function. `choose` is called only when the game asks for a move.
pub fn serve_function(
    (name, author): (&str, &str),
    input: impl BufRead,
    mut output: impl Write,
    mut choose: impl FnMut(BotPosition) -> Option<PieceMove>,
) -> io::Result<()> {
    write_message(&mut output, &info(name, author))?;
    let mut game = None;
    for message in read_messages(input) {
        match message.map_err(io::Error::other)? {
            ToBot::Quit => break,
            ToBot::Rules { .. } => write_message(&mut output, &FromBot::Ready)?,
            ToBot::Suggest => {
                let chosen = game
                    .as_ref()
                    .and_then(TbpGame::position)
                    .and_then(&mut choose);
                let moves = chosen
                    .iter()
                    .map(|chosen| WireMove::new(chosen.placement, chosen.spin))
                    .collect();
                write_message(&mut output, &FromBot::Suggestion { moves })?;
            }
            change => update_game(&mut game, change).map_err(io::Error::other)?,
        }
    }
    Ok(())
}

fn info(name: &str, author: &str) -> FromBot {
    FromBot::Info {
        name: name.into(),
        version: env!("CARGO_PKG_VERSION").into(),
        author: author.into(),
        features: Vec::new(),
    }
}

/// Applies a `start`, `play`, `new_piece` or `stop` message to the game.
fn update_game(game: &mut Option<TbpGame>, message: ToBot) -> Result<(), String> {
    let no_game = "no game has been started";
    match message {
        ToBot::Start(start) => {
            // The old game ends even if the new one turns out to be invalid.
            *game = None;
            *game = Some(TbpGame::from_start_message(&start)?);
        }
        ToBot::Play { played, minofall } => game.as_mut().ok_or(no_game)?.play(played, minofall)?,
        ToBot::NewPiece { piece } => game.as_mut().ok_or(no_game)?.deal(piece.0)?,
        ToBot::Stop => *game = None,
        ToBot::Rules { .. } | ToBot::Suggest | ToBot::Quit | ToBot::Unknown => {}
    }
    Ok(())
}
