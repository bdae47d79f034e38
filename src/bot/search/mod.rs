//! A beam search that widens for as long as it is given.
//!
//! It sweeps from the first piece to the last. At each depth it looks into the best locks that it has
//! not looked into yet, and each sweep takes more than the one before. So the first answer comes after
//! a few hundred nodes, and no work is done twice.

mod layer;
mod outlook;
mod scorer;
mod state;

use std::{cmp::Reverse, sync::Arc};

use layer::{Candidate, Layer, MAX_WIDTH};
use outlook::Outlook;
use scorer::Scorer;
pub use scorer::{LOSS, WIN};
use state::{Choice, Counters, State};

use super::{
    Aim, Bitboard, Move, Position, Weights, eval::Inputs, perfect_clear::perfect_clear_line,
};
use crate::rules::{Piece, RuleSet};

/// A first move, and the best that the search has found after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    pub first: Move,
    /// How many locks ahead the score was taken. Only scores of one depth compare.
    pub depth: usize,
    pub score: i32,
}

impl Ranked {
    /// Sorts the better move first.
    pub const fn order(self) -> Reverse<(usize, i32)> {
        Reverse((self.depth, self.score))
    }
}

#[derive(Clone, Copy, Debug)]
struct Root {
    ranked: Ranked,
    /// The end of its best line.
    leaf: Option<u32>,
}

/// A lock that has been looked into.
#[derive(Clone, Debug)]
struct Node {
    state: State,
    choice: Choice,
    parent: Option<u32>,
    root: u32,
}

/// A search of one position. The same budget gives the same answers, however it is sliced.
#[derive(Clone, Debug)]
pub struct Search {
    scorer: Scorer,
    outlook: Outlook,
    doubt: i64,
    start: State,
    /// The piece in play, the hold slot and the previews, to tell where a line presses hold.
    pieces: (Piece, Option<Piece>, Vec<Piece>),
    roots: Vec<Root>,
    nodes: Vec<Node>,
    layers: Vec<Layer>,
    sweep: Sweep,
    spent: u64,
    budget: u64,
}

#[derive(Clone, Copy, Debug)]
struct Sweep {
    depth: usize,
    /// How many more to take at this depth.
    left: usize,
    /// How many it takes at each depth, and how many all sweeps up to it do.
    width: usize,
    total_width: usize,
}

impl Search {
    /// A search of every move that can be reached.
    pub fn new(position: &Position, aim: Aim) -> Self {
        Self::among(
            position,
            aim,
            aim.weights(&position.rules),
            &position.moves(),
        )
    }

    /// A search of just these first moves. They need not be reachable; any that does not fit is left out.
    pub fn among(position: &Position, aim: Aim, weights: Arc<Weights>, moves: &[Move]) -> Self {
        let weights = aim.suited(weights, &position.rules);
        let outlook = Outlook::new(position, &weights);
        let doubt = weights.doubt.into();
        let mut scorer = Scorer::new(position, aim, weights);
        let start = State {
            board: Bitboard::of(&position.field),
            counters: Counters::of(position, aim),
            spare: outlook.spare,
            gained: 0,
        };
        let moves: Vec<_> = moves
            .iter()
            .filter(|first| position.field.fits(first.placement))
            .collect();
        let choice = |first: &&Move| start.choice(**first, position.current.piece);
        scorer.choices.extend(moves.iter().map(choice));
        scorer.score(&start, outlook.ply(0, None));
        let mut layers = vec![Layer::new(LOSS); outlook.stream.len() + 1];
        let mut roots = Vec::new();
        for (index, (&score, &choice)) in scorer.scores.iter().zip(&scorer.choices).enumerate() {
            let ranked = Ranked {
                first: *moves[index],
                depth: usize::from(score > LOSS),
                score,
            };
            roots.push(Root { ranked, leaf: None });
            layers[0].offer(Candidate {
                score,
                parent: Reverse(index as u32),
                choice,
            });
        }
        let mut search = Self {
            scorer,
            outlook,
            doubt,
            start,
            pieces: (
                position.current.piece,
                position.hold,
                position.queue.clone(),
            ),
            roots,
            nodes: Vec::new(),
            layers,
            sweep: Sweep {
                depth: 0,
                left: 1,
                width: 1,
                total_width: 1,
            },
            spent: 0,
            budget: 0,
        };
        // The boards on the way to a perfect clear look poor, so a beam seldom keeps them.
        if aim == Aim::Attack
            && position.rules.scoring.has_bonuses()
            && let Some(line) = perfect_clear_line(position)
        {
            search.consider(&line);
        }
        search
    }

    /// Follows a line to its end before any thinking, however poor the boards on its way look. It then
    /// stands against the others by its score. Its later moves must be reachable.
    pub fn consider(&mut self, line: &[Move]) -> Option<()> {
        let first = *line.first()?;
        let mut index =
            (self.roots.iter()).position(|root| root.ranked.first.locks_as(first))? as u32;
        let (mut state, mut in_play) = (self.start, self.pieces.0);
        for (depth, next) in line.iter().enumerate().take(self.layers.len()) {
            // The search has only so many pieces in sight.
            (next.placement.piece == in_play || Some(next.placement.piece) == state.spare)
                .then_some(())?;
            let choice = state.choice(*next, in_play);
            self.scorer.choices = vec![choice];
            self.scorer.score(&state, self.outlook.ply(depth, None));
            let (score, parent) = (self.scorer.scores[0], Reverse(index));
            index = self.look_into(
                depth,
                Candidate {
                    score,
                    parent,
                    choice,
                },
            )?;
            (state, in_play) = (
                self.nodes[index as usize].state,
                *self.outlook.stream.get(depth)?,
            );
        }
        Some(())
    }

    /// Thinks on for so many nodes. A node is one board scored; a slice may run over by a few hundred,
    /// which the next one makes up for.
    pub fn think(&mut self, nodes: u64) {
        self.budget = self.budget.saturating_add(nodes);
        while self.spent < self.budget && !self.is_done() {
            if self.sweep.left > 0
                && let Some(candidate) = self.layers[self.sweep.depth].take_best()
            {
                let is_news = self.look_into(self.sweep.depth, candidate).is_some();
                self.sweep.left -= usize::from(is_news);
            } else {
                self.go_deeper();
            }
        }
    }

    /// Whether more thought would change nothing.
    pub fn is_done(&self) -> bool {
        self.sweep.total_width > MAX_WIDTH || self.layers.iter().all(Layer::is_empty)
    }

    /// The boards scored so far.
    pub const fn nodes(&self) -> u64 {
        self.spent
    }

    /// The depth of a line that has been followed to its end: the known pieces, and a guess at one more.
    pub fn full_depth(&self) -> usize {
        self.layers.len() + 1
    }

    /// There is one from the start, unless the piece cannot move or lock at all.
    pub fn best(&self) -> Option<Move> {
        self.best_root().map(|root| root.ranked.first)
    }

    /// Every first move, the best first. A poor one is not followed far, so it ranks by its depth.
    pub fn ranked(&self) -> Vec<Ranked> {
        let mut ranked: Vec<_> = self.roots.iter().map(|root| root.ranked).collect();
        ranked.sort_by_key(|ranked| ranked.order());
        ranked
    }

    /// The best move and those meant to follow it, each on the field that the one before leaves.
    pub fn line(&self) -> Vec<Move> {
        self.best_root()
            .map_or(Vec::new(), |root| self.line_of(root))
    }

    /// The [`line`](Self::line) of each first move, the best first.
    pub fn lines(&self) -> impl Iterator<Item = Vec<Move>> {
        let mut roots = Vec::from_iter(&self.roots);
        roots.sort_by_key(|root| root.ranked.order());
        roots.into_iter().map(|root| self.line_of(root))
    }

    fn line_of(&self, root: &Root) -> Vec<Move> {
        let node = |index: Option<u32>| index.map(|index| &self.nodes[index as usize]);
        let mut choices: Vec<_> =
            std::iter::successors(node(root.leaf), |last| node(last.parent)).collect();
        // The first move is known as it was given.
        choices.pop();
        let first = root.ranked.first;
        let (in_play, mut held, queue) = self.pieces.clone();
        let mut queue = queue.into_iter();
        if first.hold && held.replace(in_play).is_none() {
            queue.next();
        }
        let later = choices.iter().rev().map_while(|&&Node { choice, .. }| {
            let in_play = queue.next()?;
            let hold = choice.piece != in_play;
            if hold && held.replace(in_play).is_none() {
                queue.next();
            }
            Some(Move {
                placement: choice.placement(first.placement.shapes),
                spin: choice.spin,
                hold,
            })
        });
        std::iter::once(first).chain(later).collect()
    }

    /// What a network is told of the board after a move and of its mirror image, for the tuner to learn from.
    pub(super) fn inputs_after(&mut self, first: Move) -> [Inputs<u16>; 2] {
        let (choice, ply) = (
            self.start.choice(first, self.pieces.0),
            self.outlook.ply(0, None),
        );
        let state = self.scorer.play(&self.start, choice, ply);
        let mut mirrored = State {
            spare: choice.spare.map(Piece::mirrored),
            ..state
        };
        mirrored.board.columns.0[..RuleSet::default().width.into()].reverse();
        [state, mirrored].map(|state| self.scorer.inputs(&state, ply))
    }

    fn best_root(&self) -> Option<&Root> {
        self.roots.iter().min_by_key(|root| root.ranked.order())
    }

    fn go_deeper(&mut self) {
        let sweep = &mut self.sweep;
        sweep.depth = (sweep.depth + 1) % self.layers.len();
        if sweep.depth == 0 {
            sweep.width = sweep.total_width / 3 + 1;
            sweep.total_width += sweep.width;
        }
        // Guessing takes several times the work of a known piece.
        let guesses = sweep.depth + 1 == self.layers.len();
        sweep.left = if guesses {
            sweep.width.div_ceil(8)
        } else {
            sweep.width
        };
    }

    /// Gives the lock's node, unless its state has been reached before.
    fn look_into(
        &mut self,
        depth: usize,
        Candidate {
            score,
            parent: Reverse(index),
            choice,
        }: Candidate,
    ) -> Option<u32> {
        let (before, parent, root) = if depth == 0 {
            (&self.start, None, index)
        } else {
            let parent = &self.nodes[index as usize];
            (&parent.state, Some(index), parent.root)
        };
        let mut state = self
            .scorer
            .play(before, choice, self.outlook.ply(depth, None));
        state.gained += ((i64::from(score - state.gained) * self.doubt) >> 8) as i32;
        self.spent += 1;
        if !self.layers[depth].is_news(&state) {
            return None;
        }
        let leaf = self.nodes.len() as u32;
        self.nodes.push(Node {
            state,
            choice,
            parent,
            root,
        });
        let (depth, score) = if state.counters.has_won() {
            (self.full_depth(), score)
        } else if let Some(&piece) = self.outlook.stream.get(depth) {
            self.branch(depth + 1, leaf, &state, piece);
            (depth + 1, score)
        } else {
            (self.full_depth(), self.guess(&state))
        };
        let root = &mut self.roots[root as usize];
        if (depth, score) > (root.ranked.depth, root.ranked.score) || root.leaf.is_none() {
            (root.ranked.depth, root.ranked.score, root.leaf) = (depth, score, Some(leaf));
        }
        Some(leaf)
    }

    fn branch(&mut self, depth: usize, node: u32, state: &State, piece: Piece) {
        self.scorer
            .expand(state, piece, self.outlook.ply(depth, None));
        self.spent += self.scorer.scores.len() as u64;
        for (&score, &choice) in self.scorer.scores.iter().zip(&self.scorer.choices) {
            self.layers[depth].offer(Candidate {
                score,
                parent: Reverse(node),
                choice,
            });
        }
    }

    /// The mean, over the pieces that may come next, of the best score with that piece.
    fn guess(&mut self, state: &State) -> i32 {
        let guesses = self.outlook.guesses();
        let mut sum = 0;
        for piece in guesses.pieces() {
            self.scorer.expand(
                state,
                piece,
                self.outlook.ply(self.layers.len(), Some(piece)),
            );
            self.spent += self.scorer.scores.len() as u64;
            sum += self.scorer.scores.iter().copied().max().unwrap_or(LOSS);
        }
        sum / guesses.count() as i32
    }
}
