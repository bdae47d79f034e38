//! Finesse: placing each piece with as few key presses as possible.

use super::{Action, Field, Piece, Placement, RuleSet};

/// Returns how many key presses an action counts as for finesse. A 180° rotation counts as two, and drops and holds
/// count as none.
pub fn cost(action: Action) -> u32 {
    match action {
        Action::Left | Action::Right | Action::Cw | Action::Ccw => 1,
        Action::Rotate180 => 2,
        Action::SoftDrop | Action::HardDrop | Action::Hold => 0,
    }
}

/// Returns how many more presses the player used than the placement needed. A placement that a straight drop cannot
/// reach, such as a tuck or a spin, never has faults.
pub fn faults(rules: &RuleSet, field: &Field, placed: Placement, presses: u32) -> u32 {
    if field.is_open_above(placed) {
        fewest_presses(rules, placed).map_or(0, |fewest| presses.saturating_sub(fewest))
    } else {
        0
    }
}

/// Returns the finesse cost, in key presses, of a series of taps on a device that cannot hold keys down. If repeated
/// taps in one direction bring the piece to the wall, they count as one press. Holding a key would have done the same.
pub fn cost_of_taps(rules: &RuleSet, piece: Piece, taps: &[Action]) -> u32 {
    let field = rules.empty_field();
    let mut placement = rules.spawn_position(piece);
    let mut total = 0;
    for run in taps.chunk_by(Action::eq) {
        let action = run[0];
        for _ in run {
            if let Some(moved) = Keystroke::Tap(action).apply(rules, &field, placement)
                && field.fits(moved)
            {
                placement = moved;
            }
        }
        let is_at_wall = action
            .shift()
            .is_some_and(|dx| !field.fits(placement.moved(dx, 0)));
        if is_at_wall {
            total += 1;
        } else {
            total += cost(action) * run.len() as u32;
        }
    }
    total
}

fn fewest_presses(rules: &RuleSet, target: Placement) -> Option<u32> {
    shortest_keystrokes(rules, target).map(|strokes| strokes.len() as u32)
}

/// One key press on the way to a placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keystroke {
    Tap(Action),
    /// A direction key that is held until the piece reaches the wall.
    ToWall(Action),
}

impl Keystroke {
    const ALL: [Self; 6] = [
        Self::Tap(Action::Left),
        Self::Tap(Action::Right),
        Self::ToWall(Action::Left),
        Self::ToWall(Action::Right),
        Self::Tap(Action::Cw),
        Self::Tap(Action::Ccw),
    ];

    fn apply(self, rules: &RuleSet, field: &Field, from: Placement) -> Option<Placement> {
        match self {
            Self::ToWall(action) => Some(field.slide(from, action.shift()?, 0)),
            Self::Tap(action) => match action.rotation() {
                Some(rotation) => Some(rules.kicks.rotate(field, from, rotation)?.0),
                None => Some(from.moved(action.shift()?, 0)),
            },
        }
    }
}

/// Returns the fewest key presses that bring a new piece above `target`, or `None` if no presses do. This is a
/// breadth-first search on an empty field, so it works for any width and any kick table.
pub fn shortest_keystrokes(rules: &RuleSet, target: Placement) -> Option<Vec<Keystroke>> {
    let field = rules.empty_field();
    let in_mid_air = |placement| Placement {
        y: field.height(),
        ..placement
    };
    let wanted = footprint(target);
    // Each entry is a placement, with the index of the entry that led to it and the key that was pressed.
    let mut reached = vec![(in_mid_air(rules.spawn_position(target.piece)), None)];
    let mut at = 0;
    while footprint(reached.get(at)?.0) != wanted {
        for stroke in Keystroke::ALL {
            if let Some(to) = stroke.apply(rules, &field, reached[at].0).map(in_mid_air)
                && field.fits(to)
                && reached.iter().all(|&(seen, _)| seen != to)
            {
                reached.push((to, Some((at, stroke))));
            }
        }
        at += 1;
    }
    let mut strokes = Vec::new();
    while let Some((before, stroke)) = reached[at].1 {
        strokes.insert(0, stroke);
        at = before;
    }
    Some(strokes)
}

/// Returns the cells that the piece would cover if it were dropped to the floor of an empty field. Two rotation states
/// with the same outline give the same cells.
fn footprint(placement: Placement) -> [(i32, i32); 4] {
    let mut cells = placement.moved(0, -placement.bottom_left().1).cells();
    cells.sort_unstable();
    cells
}

#[cfg(test)]
mod tests {
    use super::{super::Piece, *};

    fn by_column(letter: char, rotation: u8) -> String {
        let rules = RuleSet::default();
        let placement = Placement {
            rotation,
            ..rules.spawn_position(Piece::from_letter(letter).unwrap())
        };
        (0..10)
            .map(|column| placement.moved(column - placement.bottom_left().0, 0))
            .filter(|&target| rules.empty_field().fits(target))
            .map(|target| fewest_presses(&rules, target).unwrap().to_string())
            .collect()
    }

    #[test]
    fn the_search_gives_the_known_table() {
        let table: [(&str, &[u8], &str); 9] = [
            ("TJL", &[0], "12101221"),
            ("TJL", &[1], "223212332"),
            ("TJL", &[2], "34323443"),
            ("TJL", &[3], "232123322"),
            ("SZ", &[0, 2], "12101221"),
            ("SZ", &[1, 3], "222112322"),
            ("I", &[0, 2], "1210121"),
            ("I", &[1, 3], "2222112222"),
            ("O", &[0, 1, 2, 3], "122101221"),
        ];
        for (letters, states, presses) in table {
            for (letter, &state) in letters
                .chars()
                .flat_map(|letter| states.iter().map(move |state| (letter, state)))
            {
                assert_eq!(
                    by_column(letter, state),
                    presses,
                    "{letter} in state {state}"
                );
            }
        }
    }

    #[test]
    fn the_second_column_is_reached_by_way_of_the_wall() {
        let rules = RuleSet::default();
        assert_eq!(
            shortest_keystrokes(&rules, rules.spawn_position(Piece::O).moved(-3, 0)).unwrap(),
            [
                Keystroke::ToWall(Action::Left),
                Keystroke::Tap(Action::Right)
            ]
        );
    }

    #[test]
    fn a_tuck_is_not_judged() {
        let rules = RuleSet::default();
        let placed = Placement {
            x: 1,
            y: 0,
            ..rules.spawn_position(Piece::I)
        };
        let roofed = rules
            .empty_field()
            .with_rows(&["G.........", ".........."])
            .unwrap();
        assert_eq!(faults(&rules, &rules.empty_field(), placed, 3), 2);
        assert_eq!(faults(&rules, &roofed, placed, 3), 0);
    }
}
