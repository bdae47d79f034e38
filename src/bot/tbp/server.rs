//! Our bot, as a program that speaks the protocol.

use std::{
    io::{self, BufRead, Write},
    sync::{Arc, mpsc},
    thread,
};

use super::{
    game::Game,
    messages::{FromBot, ToBot, WireMove, read_messages, write_message},
};
use crate::bot::{Aim, Search, Weights};

/// The nodes between two looks at the input: about a tenth of a millisecond.
const SLICE: u64 = 2000;
/// The moves in a suggestion. A game with other rules may refuse the first.
const SUGGESTED: usize = 4;

/// How the bot thinks.
#[derive(Clone, Debug)]
pub struct Server {
    pub aim: Aim,
    pub weights: Arc<Weights>,
    /// The nodes a move on each thread, however long or short the game waits.
    pub nodes: Option<u64>,
    /// The first moves are shared out among so many searches.
    pub threads: usize,
}

#[derive(Default)]
struct Session {
    game: Option<Game>,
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
        let info = FromBot::Info {
            name: "Minofall".into(),
            version: env!("CARGO_PKG_VERSION").into(),
            author: "The Minofall authors".into(),
            features: Vec::new(),
        };
        write_message(&mut output, &info)?;
        let mut session = Session::default();
        loop {
            let message = match inbox.try_recv() {
                Err(mpsc::TryRecvError::Empty) if self.think(&mut session) => continue,
                received => received.or_else(|_| inbox.recv()),
            };
            match message {
                Ok(Ok(ToBot::Quit)) | Err(_) => return Ok(()),
                Ok(message) => match message.and_then(|message| self.obey(&mut session, message)) {
                    Ok(Some(answer)) => write_message(&mut output, &answer)?,
                    Ok(None) => {}
                    Err(cause) => complain(&cause),
                },
            }
        }
    }

    fn obey(&self, session: &mut Session, message: ToBot) -> Result<Option<FromBot>, String> {
        let no_game = "no game has been started";
        match message {
            ToBot::Rules { .. } => return Ok(Some(FromBot::Ready)),
            ToBot::Suggest => return Ok(Some(self.suggestion(session))),
            ToBot::Quit | ToBot::Unknown => return Ok(None),
            ToBot::Start(start) => {
                *session = Session::default();
                session.game = Some(Game::started(&start)?);
            }
            ToBot::Play { played } => session.game.as_mut().ok_or(no_game)?.play(played)?,
            ToBot::NewPiece { piece } => session.game.as_mut().ok_or(no_game)?.deal(piece.0)?,
            ToBot::Stop => session.game = None,
        }
        session.searches = None;
        Ok(None)
    }

    fn suggestion(&self, session: &mut Session) -> FromBot {
        // A game that asks at once still gets a move that was looked into.
        while self.think(session) && self.nodes.is_some() {}
        let mut ranked: Vec<_> = session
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
    fn think(&self, session: &mut Session) -> bool {
        let searches = session
            .searches
            .get_or_insert_with(|| self.begin(session.game.as_ref()));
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

    fn begin(&self, game: Option<&Game>) -> Vec<Search> {
        let Some(position) = game.and_then(Game::position) else {
            return Vec::new();
        };
        let moves = position.moves();
        let share = |first| {
            let share: Vec<_> = moves
                .iter()
                .copied()
                .skip(first)
                .step_by(self.threads)
                .collect();
            Search::among(&position, self.aim, Arc::clone(&self.weights), &share)
        };
        (0..self.threads).map(share).collect()
    }
}
