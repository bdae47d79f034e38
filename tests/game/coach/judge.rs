//! Tests the grade and the reason that the coach gives for a single move.

use minofall::internals::{
    Decision, Effort, Grade, Judge, Language, MoveVerdict, Piece, Placement, RuleSet, Shapes, Spin,
    bot::{Aim, BotPosition, PieceMove},
};

/// Places the first piece of `pieces` with this rotation and with its centre at `(x, y)`, and returns the coach's
/// verdict on that move. The other pieces are the queue, and hold is off.
fn judge(aim: Aim, board: &str, pieces: &str, (rotation, x, y): (u8, i32, i32)) -> MoveVerdict {
    let rules = RuleSet {
        hold: false,
        ..RuleSet::default()
    };
    let rows: Vec<_> = board.split_whitespace().collect();
    let field = rules.empty_field().with_rows(&rows).unwrap();
    let pieces = Piece::parse_all(pieces).unwrap();
    let placement = Placement {
        rotation,
        ..Placement::new(Shapes::Modern, pieces[0], x, y)
    };
    assert!(field.fits(placement) && field.is_grounded(placement));
    let position = BotPosition {
        queue: pieces[1..].to_vec(),
        ..BotPosition::new(rules, field, pieces[0])
    };
    let played = PieceMove {
        placement,
        spin: Spin::None,
        hold: false,
    };
    Judge::new(Decision { position, aim }, played, Effort(6000)).finish()
}

fn why(verdict: &MoveVerdict) -> String {
    Language::English.translate(&verdict.explanation())
}

/// A board with a slot for a T-spin double.
const SLOT: &str = "GG........
                    G...GGGGGG
                    GG.GGGGGGG";

#[test]
fn a_needless_hole_is_a_mistake_and_its_column_is_named() {
    for aim in Aim::ALL {
        let verdict = judge(aim, "...G...... ...GG.....", "OL", (0, 2, 2));
        assert!(verdict.grade().is_mistake(), "{aim:?}");
        assert_eq!(why(&verdict), "covers a hole in column 3");
    }
}

#[test]
fn the_bots_own_move_is_the_best_and_loses_nothing() {
    let verdict = judge(Aim::Survive, "GGGGGGGG.. GGGGGGGG..", "OL", (0, 8, 0));
    assert_eq!(verdict.grade(), Grade::Best);
    assert_eq!(verdict.loss.0, 0);
    assert_eq!(verdict.best(), verdict.played);
}

#[test]
fn a_missed_perfect_clear_is_named_as_the_reason() {
    let verdict = judge(Aim::Attack, "GGGGGGGG.. GGGGGGGG..", "OS", (0, 0, 2));
    assert_eq!(why(&verdict), "misses a perfect clear");
    assert_eq!(verdict.best().placement.bottom_left(), (8, 0));
}

#[test]
fn a_blocked_t_spin_is_the_reason_when_attacking_but_not_in_a_sprint() {
    let reason = |aim| why(&judge(aim, SLOT, "OT", (0, 2, 1)));
    assert_eq!(reason(Aim::Attack), "blocks the T-spin");
    assert!(!reason(Aim::Sprint).contains("T-spin"));
}

#[test]
fn a_move_that_blocks_the_next_piece_is_a_blunder() {
    let verdict = judge(Aim::Survive, &"....GG.... ".repeat(19), "OO", (0, 4, 19));
    assert_eq!(verdict.grade(), Grade::Blunder);
    assert_eq!(why(&verdict), "risks topping out");
}
