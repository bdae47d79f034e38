//! Tests reading and writing fumens, the text format in which players share boards.

use minofall::internals::{
    Block, Fumen, FumenError, FumenPage, Language, Piece, Placement, RuleSet, Shapes,
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};

use crate::properties::seeded;

/// A fumen of an empty field, with a T piece that points up and has its centre at (2, 0).
const ONE_T: &str = "v115@vhAVPJ";

fn boards(text: &str) -> Vec<Vec<String>> {
    let pages = Fumen::read(text).unwrap().pages;
    pages.iter().map(|page| page.field.to_rows()).collect()
}

#[test]
fn a_piece_is_given_by_its_centre_and_is_on_the_next_pages_board() {
    let fumen = Fumen::read(ONE_T).unwrap();
    assert_eq!(
        fumen.pages[0].piece,
        Some(Placement::new(Shapes::Modern, Piece::T, 2, 0))
    );
    assert_eq!(fumen.write().unwrap(), ONE_T);
    assert_eq!(
        boards("v115@vhBVPJAAA"),
        [&[][..], &["..T.......", ".TTT......"]]
    );
}

#[test]
fn a_page_can_mirror_the_board_and_raise_its_garbage_row() {
    assert_eq!(boards("v115@vhBV/MAAA")[1], [".......T..", "......TTT."]);
    assert_eq!(boards("v115@lhI8AeAYJvhAAAA")[1], ["GGGGGGGGG."]);
}

#[test]
fn version_110_has_two_rows_fewer() {
    assert_eq!(Fumen::read("v110@7eAVdI"), Fumen::read(ONE_T));
}

#[test]
fn a_fumen_is_found_in_a_link_and_across_line_breaks() {
    for text in [
        "https://example.org/?D115@vhAVPJ#top",
        "https://example.org/#?d=v115%40vhA%3FVPJ&lng=en",
        "me@example.org sent:\r\n m115@vh?A\r\nV\u{a0}PJ\r\n",
    ] {
        assert_eq!(Fumen::read(text), Fumen::read(ONE_T), "{text}");
    }
}

#[test]
fn the_text_after_a_fumen_is_ignored() {
    for text in [
        "<https://example.org/?FUMEN>",
        "[a T](https://example.org/?FUMEN), as promised",
        "`FUMEN`",
        "\"FUMEN\"",
        "Try FUMEN.",
        "看FUMEN。好",
        "FUMEN is what I would play",
        "FUMEN v115@vhAAgH",
        "solve FUMEN -p T,*p4",
    ] {
        let read = Fumen::read(&text.replace("FUMEN", ONE_T));
        assert_eq!(read, Fumen::read(ONE_T), "{text}");
    }
    assert_eq!(boards("v115@lhI8AeAYJ\nvhAAAA thanks").len(), 2);
}

#[test]
fn invalid_text_gives_the_right_error_in_each_language() {
    let too_many = format!("v115@{}", format!("vh/{}", "AAA".repeat(64)).repeat(157));
    for (text, cause) in [
        ("", FumenError::NotFound),
        ("日本@", FumenError::NotFound),
        ("v105@vhAVPJ", FumenError::Version("105".into())),
        ("v115@?", FumenError::Empty),
        ("v115@vhA.PJ", FumenError::BadCharacter('.')),
        ("v115@vhBVPJA", FumenError::CutShort { page: 2 }),
        ("v115@AAuhAAA", FumenError::BadField { page: 1 }),
        ("v115@AevhAAA", FumenError::BadField { page: 1 }),
        ("v115@vhABAA", FumenError::PieceOutside { page: 1 }),
        (&too_many, FumenError::TooManyPages),
        (&"A".repeat(1_000_001), FumenError::TooLarge),
    ] {
        assert_eq!(Fumen::read(text).as_ref(), Err(&cause));
        let messages = Language::ALL.map(|language| language.translate(&cause.phrase()));
        assert_ne!(messages[0], messages[1]);
    }
}

#[test]
fn a_board_or_comment_too_large_for_a_fumen_is_refused() {
    let written = |change: fn(&mut FumenPage)| {
        let mut fumen = Fumen::read(ONE_T).unwrap();
        change(&mut fumen.pages[0]);
        fumen.write().unwrap_err()
    };
    let too_high = written(|page| page.field.set(0, 23, Some(Block::Garbage)));
    assert_eq!(too_high, FumenError::FieldDoesNotFit { page: 1 });
    let too_long = written(|page| page.comment = "长".repeat(683));
    assert_eq!(too_long, FumenError::CommentTooLong { page: 1 });
}

#[test]
fn a_long_run_of_unchanged_pages_comes_back_whole() {
    let page = Fumen::read("v115@vhAAgH").unwrap().pages.remove(0);
    let fumen = Fumen {
        pages: vec![page; 130],
    };
    assert_eq!(Fumen::read(&fumen.write().unwrap()), Ok(fumen));
}

prop_compose! {
    fn page()(
        cells in vec((0..10, 0..23, option::of(select(&Piece::ALL))), 0..30),
        piece in option::of((select(&Piece::ALL), 0..4_u8, 2..8, 2..21)),
        locks: bool,
        comment in prop_oneof![
            Just(String::new()),
            Just("#Q=[S](T)IO;%41".to_owned()),
            vec(any::<char>(), 0..12).prop_map(String::from_iter),
        ],
    ) -> FumenPage {
        let mut field = RuleSet::default().empty_field();
        for (x, y, piece) in cells {
            field.set(x, y, Some(piece.map_or(Block::Garbage, Block::Piece)));
        }
        let piece = piece.map(|(piece, rotation, x, y)| Placement {
            rotation,
            ..Placement::new(Shapes::Modern, piece, x, y)
        });
        FumenPage { field, piece, locks, comment }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_pages_come_back_from_their_text(pages in vec(page(), 1..6)) {
        let fumen = Fumen { pages };
        prop_assert_eq!(Fumen::read(&fumen.write().unwrap()), Ok(fumen));
    }

    #[test]
    fn a_changed_text_is_refused_or_read_as_pages_that_can_be_written(
        pages in vec(page(), 1..3),
        changes in vec((any::<Index>(), select(&b"Avh/+9z%@? \xe9"[..])), 1..4),
    ) {
        let mut bytes = Fumen { pages }.write().unwrap().into_bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        match Fumen::read(&String::from_utf8_lossy(&bytes)) {
            Ok(fumen) => prop_assert_eq!(Fumen::read(&fumen.write().unwrap()), Ok(fumen)),
            Err(error) => prop_assert!(!Language::English.translate(&error.phrase()).contains(char::is_control)),
        }
    }
}
