//! Tests the perfect-clear solver, its patterns, and `minofall solve`.

mod command;
mod patterns;
mod search;

use minofall::internals::{
    Field, RuleSet,
    solver::{HoldSlot, Problem},
};

const OPENER: &str = "GGG.....GG/GGG....GGG/GGG...GGGG/GGG....GGG";

fn field(rows: &str) -> Field {
    let rows: Vec<_> = rows.split_terminator('/').collect();
    RuleSet::default().empty_field().with_rows(&rows).unwrap()
}

fn problem(field: &Field, height: u32, hold: HoldSlot) -> Problem {
    Problem::new(field, height, &RuleSet::default(), hold).unwrap()
}
