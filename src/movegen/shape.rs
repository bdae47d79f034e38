//! Converts a piece's cells and wall kicks from the rules into the offsets that the move generator reads.

use super::{MoveLimits, plane::Offset};
use crate::rules::{Piece, Placement, RuleSet, Spin};

/// One wall kick of a rotation. Its offsets are relative to the position where the kick puts the piece.
#[derive(Clone, Copy, Debug)]
pub struct KickOffsets {
    /// The offset to the piece's position before the rotation.
    pub back: Offset,
    /// The offsets to where each of the rotation's first five wall kicks would put the piece. A kick is used only if
    /// all the earlier kicks fail, and these offsets are for checking that. The entries for this kick and later kicks
    /// are never read.
    pub earlier: [Offset; 5],
    /// Whether this kick makes any T-spin a full spin instead of a mini.
    pub makes_full: bool,
}

/// One way to rotate into a rotation state: the state that it starts from, and its wall kicks in the order tried.
#[derive(Clone, Debug)]
pub struct IncomingRotation {
    pub from: usize,
    pub kicks: Vec<KickOffsets>,
}

/// One of the four ways in which a piece can face. Offsets are relative to the piece's centre.
#[derive(Clone, Debug)]
pub struct RotationState {
    pub cells: [Offset; 4],
    /// The four corner cells that decide a T-spin. The two corners that the T points towards come first.
    pub corners: [Offset; 4],
    /// The rotations that end in this state.
    pub rotations_in: Vec<IncomingRotation>,
    /// The largest number of columns by which one key press can move the piece's centre.
    pub reach: u32,
    /// I, S and Z have pairs of rotation states with the same outline. For those, this holds the index of the other
    /// state in the pair. It also holds the offset to that state's centre when both cover the same cells.
    pub twin: Option<(usize, Offset)>,
}

/// Everything that the move generator needs to know about one piece.
#[derive(Clone, Debug)]
pub struct PieceShape {
    pub spawn: Placement,
    pub states: Vec<RotationState>,
}

impl PieceShape {
    pub fn new(rules: &RuleSet, limits: MoveLimits, piece: Piece) -> Self {
        let in_state = |rotation| Placement {
            rotation,
            ..Placement::new(rules.shapes(), piece, 0, 0)
        };
        let all_states = [0, 1, 2, 3].map(in_state);
        let offset = |(dx, dy)| Offset::new(dx, dy);
        // Rotating an O never changes its cells, so one state is enough.
        let state_count = if piece == Piece::O { 1 } else { 4 };
        let all_states = &all_states[..state_count];
        let states = all_states.iter().map(|&state| RotationState {
            cells: state.cells().map(offset),
            corners: Spin::corners(state).map(offset),
            rotations_in: rotations_into(state.rotation, all_states, rules, limits),
            reach: sideways_reach(state, rules, limits),
            twin: all_states
                .iter()
                .filter(|&&other| other != state)
                .find_map(|&other| twin(state, other)),
        });
        Self {
            spawn: rules.spawn_position(piece),
            states: states.collect(),
        }
    }
}

/// Returns the most columns that one shift or one wall kick can move the piece. `state` must have its centre in column
/// 0.
fn sideways_reach(state: Placement, rules: &RuleSet, limits: MoveLimits) -> u32 {
    let mut reach = 1;
    for &rotation in limits.rotations() {
        for (to, _) in rules.kicks.candidates(state, rotation) {
            reach = reach.max(to.x.unsigned_abs());
        }
    }
    reach
}

/// Lists the rotations that end in rotation state `state`. A piece with a single state has none.
fn rotations_into(
    state: u8,
    states: &[Placement],
    rules: &RuleSet,
    limits: MoveLimits,
) -> Vec<IncomingRotation> {
    if states.len() == 1 {
        return Vec::new();
    }
    let turns = limits.rotations().iter().map(|&rotation| {
        let from = usize::from((state + 4 - rotation as u8) % 4);
        let tries: Vec<_> = rules.kicks.candidates(states[from], rotation).collect();
        let kicks = tries.iter().map(|&(to, last_move)| KickOffsets {
            back: Offset::new(-to.x, -to.y),
            earlier: std::array::from_fn(|index| {
                let earlier = tries.get(index).map_or(to, |&(earlier, _)| earlier);
                Offset::new(earlier.x - to.x, earlier.y - to.y)
            }),
            makes_full: rules.spins.is_full_after(last_move),
        });
        IncomingRotation {
            from,
            kicks: kicks.collect(),
        }
    });
    turns.collect()
}

/// Checks whether two rotation states have the same outline. If so, returns the rotation index of `other`, and the
/// offset that moves `other` onto the cells of `state`.
fn twin(state: Placement, other: Placement) -> Option<(usize, Offset)> {
    let (left, bottom) = state.bottom_left();
    let (other_left, other_bottom) = other.bottom_left();
    let dx = left - other_left;
    let dy = bottom - other_bottom;
    let is_same_outline = other.moved(dx, dy).sorted_cells() == state.sorted_cells();
    is_same_outline.then(|| (other.rotation.into(), Offset::new(dx, dy)))
}
