//! Finds a move without costing a frame: on a thread, or in a browser in short slices.

use crate::{
    bot::{Aim, Move, Position, Search},
    rules::Spin,
};

use super::Skill;

/// A position to find a move in.
#[derive(Clone)]
pub struct Question {
    pub position: Position,
    pub aim: Aim,
    pub skill: Skill,
    /// If the move is to go wrong, a random number that says how.
    pub slip: Option<usize>,
}

impl Question {
    /// Thinks it through, here and now.
    pub fn answer(&self) -> Option<Move> {
        let mut search = self.search();
        search.think(self.skill.nodes.into());
        self.choose(&search)
    }

    fn search(&self) -> Search {
        let Skill {
            previews,
            holds,
            is_cunning,
            ..
        } = self.skill;
        let position = self.position.clone().seeing(previews.into());
        let mut moves = position.moves();
        let suits = |it: &Move| (holds || !it.hold) && (is_cunning || self.is_straight_drop(it));
        if moves.iter().any(suits) {
            moves.retain(suits);
        }
        let aim = match self.aim {
            Aim::Attack if !is_cunning => Aim::Sprint,
            aim => aim,
        };
        Search::among(&position, aim, aim.weights(), &moves)
    }

    fn is_straight_drop(&self, candidate: &Move) -> bool {
        let field = &self.position.field;
        let is_open = |(x, y)| (y..field.stack_height()).all(|above| field.is_free(x, above));
        candidate.spin == Spin::None && candidate.placement.cells().into_iter().all(is_open)
    }

    /// The best move; or, in a slip, that move one column off or a worse idea altogether.
    fn choose(&self, search: &Search) -> Option<Move> {
        let best = search.best()?;
        let Some(slip) = self.slip else {
            return Some(best);
        };
        let moves: Vec<_> = search.ranked().iter().map(|ranked| ranked.first).collect();
        let wrong = if slip % 2 == 0 {
            let intended = best.placement;
            moves.iter().find(|other| {
                let at = other.placement;
                (at.piece, at.rotation) == (intended.piece, intended.rotation)
                    && at.x.abs_diff(intended.x) == 1
            })
        } else {
            moves.get(1 + slip / 2 % 4)
        };
        Some(wrong.copied().unwrap_or(best))
    }
}

/// A question that is being worked on. Dropping it gives up on the answer.
#[cfg(not(target_arch = "wasm32"))]
pub struct Thought(bevy::platform::cell::SyncCell<std::sync::mpsc::Receiver<Option<Move>>>);

#[cfg(not(target_arch = "wasm32"))]
impl Thought {
    pub fn begin(question: Question) -> Self {
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(question.answer()).is_ok());
        Self(bevy::platform::cell::SyncCell::new(receiver))
    }

    /// Call it once a frame. Here the thread does the work.
    pub const fn advance(&mut self) {}

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        self.0.get().try_recv().ok()
    }
}

/// A question that is being worked on. Dropping it gives up on the answer.
#[cfg(target_arch = "wasm32")]
pub struct Thought {
    question: Box<Question>,
    search: Option<Box<Search>>,
    nodes_left: u32,
}

#[cfg(target_arch = "wasm32")]
impl Thought {
    const TIME_A_FRAME: std::time::Duration = std::time::Duration::from_millis(3);
    const NODES_A_SLICE: u32 = 250;

    pub fn begin(question: Question) -> Self {
        Self {
            nodes_left: question.skill.nodes,
            question: Box::new(question),
            search: None,
        }
    }

    /// Call it once a frame. It works for a bounded time.
    pub fn advance(&mut self) {
        let started = bevy::platform::time::Instant::now();
        let search = self.search.get_or_insert_with(|| Box::new(self.question.search()));
        while self.nodes_left > 0 && started.elapsed() < Self::TIME_A_FRAME {
            let slice = self.nodes_left.min(Self::NODES_A_SLICE);
            search.think(slice.into());
            self.nodes_left -= slice;
        }
    }

    /// The answer, once there is one: a move, or none if the piece has nowhere to go.
    pub fn answer(&mut self) -> Option<Option<Move>> {
        let search = self.search.as_ref().filter(|_| self.nodes_left == 0)?;
        Some(self.question.choose(search))
    }
}
