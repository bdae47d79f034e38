//! The bot's search: a beam search that keeps widening for as long as it is given time.
//!
//! The search makes repeated sweeps from the first piece to the last. At each depth, a sweep expands the best moves
//! that have not been expanded yet, which means that it lists and scores the moves that can follow them. Later sweeps
//! expand more moves. So the first answer comes after a few hundred boards, and no work is done twice.

mod layer;
mod scorer;
mod state;
#[cfg(not(target_arch = "wasm32"))]
mod training;
mod upcoming;

use std::{cmp::Reverse, sync::Arc};

use layer::{Candidate, Layer, MAX_WIDTH};
use scorer::Scorer;
pub use scorer::{LOSS, WIN};
use state::{Counters, PackedMove, SearchState};
use upcoming::UpcomingPieces;

use super::{Aim, Bitboard, BotPosition, PieceMove, Weights, perfect_clear::perfect_clear_line};
use crate::rules::Piece;

/// A first move, with the score of the best line of play that the search has found after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub first: PieceMove,
    /// The number of pieces ahead at which the score was taken. Scores are comparable only at the same depth.
    pub depth: usize,
    pub score: i32,
}

impl RankedMove {
    /// Returns a key that sorts better moves first.
    pub const fn sort_key(self) -> Reverse<(usize, i32)> {
        Reverse((self.depth, self.score))
    }
}

/// One of the first moves that the search chooses between.
#[derive(Clone, Copy, Debug)]
struct Root {
    ranked: RankedMove,
    /// The index of the last node in the best line of play after this move.
    leaf: Option<u32>,
}

/// A move that the search has expanded, with the state that it leads to.
#[derive(Clone, Debug)]
struct SearchNode {
    state: SearchState,
    packed_move: PackedMove,
    parent: Option<u32>,
    /// The index of the first move that this node descends from.
    root: u32,
}

/// A search for the best move in one position. The same total budget gives the same answer, however it is split between
/// calls to [`Self::think`].
#[derive(Clone, Debug)]
pub struct BeamSearch {
    scorer: Scorer,
    upcoming: UpcomingPieces,
    /// The chance, in 256ths, that the bot abandons a plan at each piece. It is copied from [`Weights::doubt`].
    doubt: i64,
    start: SearchState,
    /// The piece in play at the start of the search. The nodes do not record presses of hold, so those are worked out
    /// afterwards from this piece, `held` and `previews`.
    in_play: Piece,
    held: Option<Piece>,
    previews: Vec<Piece>,
    roots: Vec<Root>,
    nodes: Vec<SearchNode>,
    layers: Vec<Layer>,
    sweep: Sweep,
    /// The number of boards scored so far.
    spent: u64,
    /// The total number of boards that the caller has allowed so far.
    budget: u64,
}

/// The progress of the current sweep, which is one pass from the first piece to the last.
#[derive(Clone, Copy, Debug)]
struct Sweep {
    depth: usize,
    /// The number of moves that the sweep has yet to expand at the current depth.
    left: usize,
    /// The number of moves that this sweep expands at each depth.
    width: usize,
    /// The sum of the widths of this sweep and all earlier sweeps.
    total_width: usize,
}

impl BeamSearch {
    /// Creates a search over every move that the player can reach.
    pub fn new(position: &BotPosition, aim: Aim) -> Self {
        Self::with_first_moves(
            position,
            aim,
            aim.weights(&position.rules),
            &position.moves(),
        )
    }

    /// Creates a search over only these first moves. They need not be reachable, but a move that overlaps the stack is
    /// left out.
    pub fn with_first_moves(
        position: &BotPosition,
        aim: Aim,
        weights: Arc<Weights>,
        moves: &[PieceMove],
    ) -> Self {
        let weights = aim.or_plain_weights(weights, &position.rules);
        let upcoming = UpcomingPieces::new(position, &weights);
        let doubt = weights.doubt.into();
        let mut scorer = Scorer::new(position, aim, weights);
        let start = SearchState {
            board: Bitboard::from_field(&position.field),
            counters: Counters::new(position, aim),
            spare: upcoming.spare,
            total_reward: 0,
        };
        let moves: Vec<_> = moves
            .iter()
            .filter(|first| position.field.fits(first.placement))
            .collect();
        let packed_move = |first: &&PieceMove| start.pack_move(**first, position.current.piece);
        scorer.moves.extend(moves.iter().map(packed_move));
        scorer.score(&start, upcoming.ply(0, None));
        let mut layers = vec![Layer::new(LOSS); upcoming.known_pieces.len() + 1];
        let mut roots = Vec::new();
        for (index, (&score, &packed_move)) in scorer.scores.iter().zip(&scorer.moves).enumerate() {
            let ranked = RankedMove {
                first: *moves[index],
                depth: usize::from(score > LOSS),
                score,
            };
            roots.push(Root { ranked, leaf: None });
            layers[0].offer(Candidate {
                score,
                parent: Reverse(index as u32),
                packed_move,
            });
        }
        let mut search = Self {
            scorer,
            upcoming,
            doubt,
            start,
            in_play: position.current.piece,
            held: position.hold,
            previews: position.queue.clone(),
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
        // The boards on the way to a perfect clear score poorly, so the search would seldom expand them and would miss
        // the perfect clear. The perfect-clear solver is therefore asked, and its moves are added to the search.
        if aim == Aim::Attack
            && position.rules.scoring.has_bonuses()
            && let Some(line) = perfect_clear_line(position)
        {
            search.add_line(&line);
        }
        search
    }

    /// Expands every move of `line` at once, however poorly the boards along it score. The line then competes with the
    /// others by its final score. Call this before [`Self::think`], with a line whose later moves are reachable.
    ///
    /// Returns `None` if it stopped early: the first move is not in the search, the line goes past the known pieces, or
    /// it reaches a state that has already been expanded.
    pub fn add_line(&mut self, line: &[PieceMove]) -> Option<()> {
        let first = *line.first()?;
        let mut index = self
            .roots
            .iter()
            .position(|root| root.ranked.first.locks_like(first))? as u32;
        let mut state = self.start;
        let mut in_play = self.in_play;
        for (depth, next) in line.iter().enumerate().take(self.layers.len()) {
            let piece = next.placement.piece;
            let is_available = piece == in_play || Some(piece) == state.spare;
            if !is_available {
                return None;
            }
            let packed_move = state.pack_move(*next, in_play);
            self.scorer.moves = vec![packed_move];
            self.scorer.score(&state, self.upcoming.ply(depth, None));
            let candidate = Candidate {
                score: self.scorer.scores[0],
                parent: Reverse(index),
                packed_move,
            };
            index = self.expand_candidate(depth, candidate)?;
            state = self.nodes[index as usize].state;
            in_play = *self.upcoming.known_pieces.get(depth)?;
        }
        Some(())
    }

    /// Continues the search until it has scored `nodes` more boards. A call may score a few hundred too many, and the
    /// next call then scores that many fewer.
    pub fn think(&mut self, nodes: u64) {
        self.budget = self.budget.saturating_add(nodes);
        while self.spent < self.budget && !self.is_done() {
            match self.next_candidate() {
                Some(candidate) => {
                    let new_node = self.expand_candidate(self.sweep.depth, candidate);
                    self.sweep.left -= usize::from(new_node.is_some());
                }
                None => self.go_deeper(),
            }
        }
    }

    /// Returns whether the search has finished, so that more thinking would change nothing.
    pub fn is_done(&self) -> bool {
        self.sweep.total_width > MAX_WIDTH || self.layers.iter().all(Layer::is_empty)
    }

    /// Returns the number of boards scored so far.
    pub const fn nodes(&self) -> u64 {
        self.spent
    }

    /// Returns the number of moves in a fully searched line of play: one for each known piece, and one for a guess at
    /// the piece after those.
    pub fn full_depth(&self) -> usize {
        self.layers.len() + 1
    }

    /// Returns the best move so far. There is one even before any thinking, unless the piece has no legal move at all.
    pub fn best(&self) -> Option<PieceMove> {
        self.best_root().map(|root| root.ranked.first)
    }

    /// Returns every first move, the best first. Poor moves are not searched deeply, so moves are ranked by depth first
    /// and by score second.
    pub fn ranked(&self) -> Vec<RankedMove> {
        let mut ranked: Vec<_> = self.roots.iter().map(|root| root.ranked).collect();
        ranked.sort_by_key(|ranked| ranked.sort_key());
        ranked
    }

    /// Returns the best move, followed by the moves that the bot plans after it. Each move is for the field that the
    /// previous move leaves.
    pub fn line(&self) -> Vec<PieceMove> {
        self.best_root()
            .map_or(Vec::new(), |root| self.line_of(root))
    }

    /// Returns the planned [`line`](Self::line) for each first move, the best first.
    pub fn lines(&self) -> impl Iterator<Item = Vec<PieceMove>> {
        let mut roots: Vec<_> = self.roots.iter().collect();
        roots.sort_by_key(|root| root.ranked.sort_key());
        roots.into_iter().map(|root| self.line_of(root))
    }

    /// Returns the best line of play that starts with this first move.
    fn line_of(&self, root: &Root) -> Vec<PieceMove> {
        let node = |index: Option<u32>| index.map(|index| &self.nodes[index as usize]);
        let mut nodes_from_leaf: Vec<_> =
            std::iter::successors(node(root.leaf), |last| node(last.parent)).collect();
        // The first move is returned exactly as the caller gave it, so its node is not needed.
        nodes_from_leaf.pop();
        let first = root.ranked.first;

        // The nodes do not record presses of hold, so this replays the queue to find them. Holding into an empty slot
        // takes one extra piece from the queue.
        let mut queue = self.previews.iter().copied();
        let mut is_hold_empty = self.held.is_none();
        if first.hold && is_hold_empty {
            is_hold_empty = false;
            queue.next();
        }
        let mut line = vec![first];
        for &SearchNode { packed_move, .. } in nodes_from_leaf.into_iter().rev() {
            let Some(in_play) = queue.next() else {
                break;
            };
            let hold = packed_move.piece != in_play;
            if hold && is_hold_empty {
                is_hold_empty = false;
                queue.next();
            }
            line.push(PieceMove {
                placement: packed_move.placement(first.placement.shapes),
                spin: packed_move.spin,
                hold,
            });
        }
        line
    }

    fn best_root(&self) -> Option<&Root> {
        self.roots.iter().min_by_key(|root| root.ranked.sort_key())
    }

    /// Takes the best candidate at the sweep's depth. Returns `None` if the sweep has finished with that depth.
    fn next_candidate(&mut self) -> Option<Candidate> {
        if self.sweep.left == 0 {
            return None;
        }
        self.layers[self.sweep.depth].take_best()
    }

    /// Moves the sweep (one pass from the first piece to the last) to the next depth. After the last depth it starts a
    /// new sweep, which raises the total number of moves expanded at each depth by about a third.
    fn go_deeper(&mut self) {
        let sweep = &mut self.sweep;
        sweep.depth = (sweep.depth + 1) % self.layers.len();
        if sweep.depth == 0 {
            sweep.width = sweep.total_width / 3 + 1;
            sweep.total_width += sweep.width;
        }
        // At the last depth each move is followed by every piece that might come next. That takes several times the
        // work, so the sweep expands only an eighth as many moves there.
        let is_last_depth = sweep.depth + 1 == self.layers.len();
        sweep.left = if is_last_depth {
            sweep.width.div_ceil(8)
        } else {
            sweep.width
        };
    }

    /// Plays a candidate, scores the moves that can follow it, and updates the rank of its first move.
    ///
    /// Returns the index of the new node, or `None` if the same state was already reached with at least the same
    /// reward.
    fn expand_candidate(&mut self, depth: usize, candidate: Candidate) -> Option<u32> {
        let Candidate {
            score,
            parent: Reverse(index),
            packed_move,
        } = candidate;
        let (before, parent, root) = if depth == 0 {
            (&self.start, None, index)
        } else {
            let parent = &self.nodes[index as usize];
            (&parent.state, Some(index), parent.root)
        };
        let mut state = self
            .scorer
            .play(before, packed_move, self.upcoming.ply(depth, None));
        // The bot may change its plan after this move, and then the later boards never happen. So a share of this
        // board's own value (`doubt` / 256) is counted as a reward already earned, whatever follows.
        state.total_reward += ((i64::from(score - state.total_reward) * self.doubt) >> 8) as i32;
        self.spent += 1;
        let is_worth_expanding = self.layers[depth].record_visit(&state);
        if !is_worth_expanding {
            return None;
        }
        let leaf = self.nodes.len() as u32;
        self.nodes.push(SearchNode {
            state,
            packed_move,
            parent,
            root,
        });
        let (depth, score) = if state.counters.has_won() {
            (self.full_depth(), score)
        } else if let Some(&piece) = self.upcoming.known_pieces.get(depth) {
            self.add_candidates(depth + 1, leaf, &state, piece);
            (depth + 1, score)
        } else {
            (self.full_depth(), self.average_over_next_piece(&state))
        };
        let root = &mut self.roots[root as usize];
        if (depth, score) > (root.ranked.depth, root.ranked.score) || root.leaf.is_none() {
            root.ranked.depth = depth;
            root.ranked.score = score;
            root.leaf = Some(leaf);
        }
        Some(leaf)
    }

    /// Scores every move that can follow `node` when `piece` comes next, and adds them as candidates at `depth`.
    fn add_candidates(&mut self, depth: usize, node: u32, state: &SearchState, piece: Piece) {
        self.scorer
            .expand(state, piece, self.upcoming.ply(depth, None));
        self.spent += self.scorer.scores.len() as u64;
        for (&score, &packed_move) in self.scorer.scores.iter().zip(&self.scorer.moves) {
            self.layers[depth].offer(Candidate {
                score,
                parent: Reverse(node),
                packed_move,
            });
        }
    }

    /// Scores a state at the end of the known queue. Returns the average, over the pieces that might come next, of the
    /// best score with that piece.
    fn average_over_next_piece(&mut self, state: &SearchState) -> i32 {
        let possible_next = self.upcoming.possible_next();
        let mut sum = 0;
        for piece in possible_next.pieces() {
            self.scorer.expand(
                state,
                piece,
                self.upcoming.ply(self.layers.len(), Some(piece)),
            );
            self.spent += self.scorer.scores.len() as u64;
            sum += self.scorer.scores.iter().copied().max().unwrap_or(LOSS);
        }
        sum / possible_next.count() as i32
    }
}
