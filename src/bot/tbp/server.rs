//! Our bot, as a program that speaks the protocol.

use std::{
    io::{self, BufRead, Write},
    sync::{Arc, mpsc},
    thread,
};

use super::{
    game::Mirror,
    messages::{FromBot, ToBot, WireMove, read_messages, write_message},
};
use crate::bot::{Aim, Move, Position, Search, Weights};

/// The nodes between two looks at the input: about a tenth of a millisecond.
const SLICE: u64 = 2000;
/// The moves in a suggestion. A game with other rules may refuse the first.
const SUGGESTED: usize = 4;

/// How the bot thinks.
#[derive(Clone, Debug)]
pub struct Server {
    pub aim: Aim,
    /// In place of the aim's own.
    pub weights: Option<Arc<Weights>>,
    /// The nodes a move on each thread, however long or short the game waits.
    pub nodes: Option<u64>,
    /// The first moves are shared out among so many searches.
    pub threads: usize,
}

#[derive(Default)]
struct Conversation {
    game: Option<Mirror>,
    /// The searches of the game as it stands, once they have begun.
    searches: Option<Vec<Search>>,
}

impl Server {
    /// Plays until `quit` or the end of the input. Each message that is ignored is explained to `complain`.
    pub fn serve(
        &self,
        input: impl BufRead + Send + 'static,
        mut output: impl Write,
        mut complain: impl FnMut(&str),
    ) -> io::Result<()> {
        let (sender, inbox) = mpsc::sync_channel(16);
        thread::spawn(move || {
            read_messages(input).try_for_each(|message| sender.send(message).ok())
        });
        write_message(&mut output, &info("Minofall", "The Minofall authors"))?;
        let mut conversation = Conversation::default();
        loop {
            let message = match inbox.try_recv() {
                Err(mpsc::TryRecvError::Empty) if self.think(&mut conversation) => continue,
                received => received.or_else(|_| inbox.recv()),
            };
            match message {
                Ok(Ok(ToBot::Quit)) | Err(_) => return Ok(()),
                Ok(message) => {
                    match message.and_then(|message| self.obey(&mut conversation, message)) {
                        Ok(Some(answer)) => write_message(&mut output, &answer)?,
                        Ok(None) => {}
                        Err(cause) => complain(&cause),
                    }
                }
            }
        }
    }

    fn obey(
        &self,
        conversation: &mut Conversation,
        message: ToBot,
    ) -> Result<Option<FromBot>, String> {
        match message {
            ToBot::Rules { .. } => Ok(Some(FromBot::Ready)),
            ToBot::Suggest => Ok(Some(self.suggestion(conversation))),
            ToBot::Quit | ToBot::Unknown => Ok(None),
            change => {
                conversation.searches = None;
                follow(&mut conversation.game, change).map(|()| None)
            }
        }
    }

    fn suggestion(&self, conversation: &mut Conversation) -> FromBot {
        // A game that asks at once still gets a move that was looked into.
        while self.think(conversation) && self.nodes.is_some() {}
        let mut ranked: Vec<_> = conversation
            .searches
            .iter()
            .flatten()
            .flat_map(Search::ranked)
            .collect();
        ranked.sort_by_key(|ranked| ranked.order());
        let moves = ranked
            .iter()
            .take(SUGGESTED)
            .map(|ranked| WireMove::new(ranked.first.placement, ranked.first.spin));
        FromBot::Suggestion {
            moves: moves.collect(),
        }
    }

    /// Thinks for one slice. False if there was nothing to think about.
    fn think(&self, conversation: &mut Conversation) -> bool {
        let searches = conversation
            .searches
            .get_or_insert_with(|| self.begin(conversation.game.as_ref()));
        let limit = self.nodes.unwrap_or(u64::MAX);
        let mut busy = searches
            .iter_mut()
            .filter(|search| !search.is_done() && search.nodes() < limit);
        let Some(first) = busy.next() else {
            return false;
        };
        // Starting a thread takes about as long as a slice, so with several the slices are longer.
        let slice = if self.threads > 1 { 10 * SLICE } else { SLICE };
        let think = |search: &mut Search| search.think(slice.min(limit - search.nodes()));
        thread::scope(|scope| {
            for search in busy {
                scope.spawn(|| think(search));
            }
            think(first);
        });
        true
    }

    fn begin(&self, game: Option<&Mirror>) -> Vec<Search> {
        let Some(position) = game.and_then(Mirror::position) else {
            return Vec::new();
        };
        // The book's openers were chosen for the aim's own weights.
        let moves = match (self.aim, &self.weights) {
            (Aim::Attack, None) => position.moves_to_attack(),
            _ => position.moves(),
        };
        let weights = (self.weights.clone()).unwrap_or_else(|| self.aim.weights(&position.rules));
        let share = |first| {
            let share: Vec<_> = moves
                .iter()
                .copied()
                .skip(first)
                .step_by(self.threads)
                .collect();
            Search::among(&position, self.aim, Arc::clone(&weights), &share)
        };
        (0..self.threads).map(share).collect()
    }
}

/// Speaks the protocol for a bot that chooses a move only when it is asked.
pub fn serve_function(
    (name, author): (&str, &str),
    input: impl BufRead,
    mut output: impl Write,
    mut choose: impl FnMut(Position) -> Option<Move>,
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
                    .and_then(Mirror::position)
                    .and_then(&mut choose);
                let moves = Vec::from_iter(
                    chosen.map(|chosen| WireMove::new(chosen.placement, chosen.spin)),
                );
                write_message(&mut output, &FromBot::Suggestion { moves })?;
            }
            change => follow(&mut game, change).map_err(io::Error::other)?,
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

/// Applies a message that tells how the game goes on.
fn follow(game: &mut Option<Mirror>, message: ToBot) -> Result<(), String> {
    let no_game = "no game has been started";
    match message {
        ToBot::Start(start) => {
            *game = None;
            *game = Some(Mirror::started(&start)?);
        }
        ToBot::Play { played, minofall } => game.as_mut().ok_or(no_game)?.play(played, minofall)?,
        ToBot::NewPiece { piece } => game.as_mut().ok_or(no_game)?.deal(piece.0)?,
        ToBot::Stop => *game = None,
        ToBot::Rules { .. } | ToBot::Suggest | ToBot::Quit | ToBot::Unknown => {}
    }
    Ok(())
}
