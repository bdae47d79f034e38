//! The bot's search: a beam search that keeps widening for as long as it is given time.
//!
//! The search makes repeated passes, called sweeps, from the first piece to the last. At each depth, a sweep takes the
//! best moves that are still unexplored and expands them: it lists and scores the moves that can follow. Later sweeps
//! expand more moves.
//!
//! The first sweep is narrow, so it gives an answer after scoring only a few hundred boards. No move is ever expanded
//! twice.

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

/// A move that the bot could play now, with the score of the best plan found so far that starts with this move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    pub first: PieceMove,
    /// How many pieces ahead the search had looked when it found `score`. Two scores can be compared only if their
    /// depths are equal.
    pub depth: usize,
    pub score: i32,
}

impl RankedMove {
    /// Returns a key that sorts better moves first.
    pub const fn sort_key(self) -> Reverse<(usize, i32)> {
        Reverse((self.depth, self.score))
    }
}

/// One of the moves that the bot could play now. Every plan in the search starts with one of these.
#[derive(Clone, Copy, Debug)]
struct Root {
    ranked: RankedMove,
    /// The search node at the end of the best plan that starts with this move, as an index into the list of nodes.
    leaf: Option<u32>,
}

/// A node of the search tree: a move that the search has explored, and the game state after it.
#[derive(Clone, Debug)]
struct SearchNode {
    state: SearchState,
    packed_move: PackedMove,
    parent: Option<u32>,
    /// The index of the first move in the plan that leads to this node.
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
    /// The piece in play at the start of the search. The search tree does not record when hold is pressed. That is
    /// worked out afterwards from this field, `held` and `previews`.
    in_play: Piece,
    held: Option<Piece>,
    previews: Vec<Piece>,
    roots: Vec<Root>,
    nodes: Vec<SearchNode>,
    layers: Vec<Layer>,
    sweep: Sweep,
    /// The number of boards scored so far.
    spent: u64,
    /// The total number of boards that the search may score. Each call to [`Self::think`] raises it.
    budget: u64,
}

/// The progress of the current sweep, which is one pass from the first piece to the last.
#[derive(Clone, Copy, Debug)]
struct Sweep {
    depth: usize,
    /// The number of moves that this pass of the search has yet to explore at the current depth.
    left: usize,
    /// The number of moves that this pass of the search explores at each depth.
    width: usize,
    /// The search makes repeated passes (sweeps) through the queue, and each pass tries `width` more moves at every
    /// depth. This is the sum of `width` over all passes so far, including the current one.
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

    /// Creates a search that chooses its first move only from `moves`. It does not check that the piece can reach them,
    /// but it leaves out any move that overlaps the stack.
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
        // The boards on the way to a perfect clear score poorly, so the search would seldom follow them. The perfect
        // clear solver is therefore run separately, and its moves are added to the search.
        if aim == Aim::Attack
            && position.rules.scoring.has_bonuses()
            && let Some(line) = perfect_clear_line(position)
        {
            search.add_line(&line);
        }
        search
    }

    /// Forces the search to explore a given sequence of moves, however poorly the boards along it score. The sequence
    /// then competes with other plans by its final score. Call this before [`Self::think`]. The caller must ensure that
    /// the moves after the first are reachable.
    ///
    /// Returns `None` if it stops early. That happens if the first move is not one of the search's options, if `line`
    /// goes past the known pieces, or if it reaches a state that was already explored.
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

    /// Returns the number of moves in a fully searched plan. It has one move for each known piece, and one more for a
    /// guess at the next piece.
    pub fn full_depth(&self) -> usize {
        self.layers.len() + 1
    }

    /// Returns the best move so far. There is one even before any thinking, unless the piece has no legal move at all.
    pub fn best(&self) -> Option<PieceMove> {
        self.best_root().map(|root| root.ranked.first)
    }

    /// Returns every move that the bot could play now, with the best first. The search gives up early on poor moves, so
    /// moves are ranked first by how deeply they were searched, and then by score.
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

    /// Returns one plan for each move that the bot could play now, with the best plan first. Each plan is a sequence of
    /// moves, as in [`Self::line`].
    pub fn lines(&self) -> impl Iterator<Item = Vec<PieceMove>> {
        let mut roots: Vec<_> = self.roots.iter().collect();
        roots.sort_by_key(|root| root.ranked.sort_key());
        roots.into_iter().map(|root| self.line_of(root))
    }

    /// Returns the best sequence of moves found so far that starts with the move in `root`.
    fn line_of(&self, root: &Root) -> Vec<PieceMove> {
        let node = |index: Option<u32>| index.map(|index| &self.nodes[index as usize]);
        let mut nodes_from_leaf: Vec<_> =
            std::iter::successors(node(root.leaf), |last| node(last.parent)).collect();
        // The last node in the list is the plan's first move. It is dropped, because `root` already holds that move
        // exactly as the caller gave it.
        nodes_from_leaf.pop();
        let first = root.ranked.first;

        // The search tree does not record when hold is pressed, so this replays the queue to work that out. Holding
        // into an empty slot takes one extra piece from the queue.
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

    /// Takes the best unexplored move at the search's current depth. Returns `None` if the current pass has finished
    /// with that depth.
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
        // The last depth is the end of the previews, so each move there must be tried with every piece that might come
        // next. That is several times as much work, so only an eighth as many moves are explored.
        let is_last_depth = sweep.depth + 1 == self.layers.len();
        sweep.left = if is_last_depth {
            sweep.width.div_ceil(8)
        } else {
            sweep.width
        };
    }

    /// Plays a candidate move, and scores the moves that can follow it. Then updates the rank of the first move in the
    /// plan that led here.
    ///
    /// Returns the index of the new node in the search tree. Returns `None` if the search has already reached the same
    /// state with at least the same reward.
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
        // The bot may change its plan after this move, and then the plan's later boards never happen. To allow for
        // that, a fraction (`doubt` / 256) of this board's value is counted as a reward that is already earned.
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

    /// Scores every move that can follow the search tree's node `node` when `piece` comes next. Each move becomes a
    /// candidate for further search at `depth`.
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

    /// Scores a state in which all the previews have been played, so the next piece is unknown. It finds the best score
    /// for each piece that might come next, and returns the average of those scores.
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
