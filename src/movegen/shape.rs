//! A piece's cells and kicks, read once from the rules and kept as offsets.

use super::{MoveLimits, plane::Offset};
use crate::rules::{Piece, Placement, RuleSet, Spin};

/// One place that a rotation tries. Its offsets are from that place.
#[derive(Clone, Copy, Debug)]
pub struct Kick {
    /// Where the piece was.
    pub back: Offset,
    /// The places that are tried first. Only so many count as there are kicks before it.
    pub earlier: [Offset; 5],
    /// Whether it makes any T-spin a full one.
    pub makes_full: bool,
}

/// A rotation into some state.
#[derive(Clone, Debug)]
pub struct Turning {
    pub from: usize,
    pub kicks: Vec<Kick>,
}

#[derive(Clone, Debug)]
pub struct Orientation {
    pub cells: [Offset; 4],
    /// The cells that make a T-spin, the two in front first.
    pub corners: [Offset; 4],
    pub turns_in: Vec<Turning>,
    /// The most columns that one press moves its centre.
    pub reach: u32,
    /// Another state with the same outline, and the offset from this one's centre to its.
    pub twin: Option<(usize, Offset)>,
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub spawn: Placement,
    pub states: Vec<Orientation>,
}

impl Shape {
    pub fn new(rules: &RuleSet, limits: MoveLimits, piece: Piece) -> Self {
        let in_state = |rotation| Placement {
            rotation,
            ..Placement::new(rules.shapes(), piece, 0, 0)
        };
        let all = [0, 1, 2, 3].map(in_state);
        let offset = |(dx, dy)| Offset::new(dx, dy);
        // An O keeps its cells when it rotates, so rotating takes it nowhere.
        let all = &all[..if piece == Piece::O { 1 } else { 4 }];
        let states = all.iter().map(|&state| Orientation {
            cells: state.cells().map(offset),
            corners: Spin::corners(state).map(offset),
            turns_in: turns_into(state.rotation, all, rules, limits),
            reach: (limits.rotations().iter())
                .flat_map(|&rotation| rules.kicks.tries(state, rotation))
                .fold(1, |reach, (to, _)| to.x.unsigned_abs().max(reach)),
            twin: (all.iter().filter(|&&other| other != state))
                .find_map(|&other| twin(state, other)),
        });
        Self {
            spawn: rules.spawn_position(piece),
            states: states.collect(),
        }
    }
}

fn turns_into(
    state: u8,
    states: &[Placement],
    rules: &RuleSet,
    limits: MoveLimits,
) -> Vec<Turning> {
    let useful = limits.rotations().iter().filter(|_| states.len() > 1);
    let turns = useful.map(|&rotation| {
        let from = usize::from((state + 4 - rotation as u8) % 4);
        let tries = Vec::from_iter(rules.kicks.tries(states[from], rotation));
        let kicks = tries.iter().map(|&(to, last_move)| Kick {
            back: Offset::new(-to.x, -to.y),
            earlier: std::array::from_fn(|index| {
                let earlier = tries.get(index).map_or(to, |&(earlier, _)| earlier);
                Offset::new(earlier.x - to.x, earlier.y - to.y)
            }),
            makes_full: rules.spins.is_full_after(last_move),
        });
        Turning {
            from,
            kicks: kicks.collect(),
        }
    });
    turns.collect()
}

fn twin(state: Placement, other: Placement) -> Option<(usize, Offset)> {
    let (target, corner) = (state.bottom_left(), other.bottom_left());
    let (dx, dy) = (target.0 - corner.0, target.1 - corner.1);
    (other.moved(dx, dy).sorted_cells() == state.sorted_cells())
        .then(|| (other.rotation.into(), Offset::new(dx, dy)))
}
