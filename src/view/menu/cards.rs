//! Draws a row as a card: a tinted box with a picture above the row's label. Lengths are in UI pixels.

use bevy::{color::Mix, prelude::*};

use super::{
    DrawContext, boards,
    plan::size_in_cells,
    rows::{ColorPair, RowColors},
};
use crate::{
    menus::{Card, Layout, Look, Row, Step},
    rules::Medal,
    view::{
        stage::TitleLayout,
        theme::{font_size, space},
        widgets::{centred, column},
    },
};

/// Menu cards show small pictures made of blocks. This is the number of columns and rows in a typical picture. A
/// smaller picture is scaled as if it had this size, so that the blocks on neighbouring cards are equally large.
const TYPICAL_ART_CELLS: Vec2 = Vec2::new(9.0, 7.0);
/// The number of columns and rows in a standard board.
const TYPICAL_BOARD_CELLS: Vec2 = Vec2::new(10.0, 20.0);
const MIN_BOARD_HEIGHT: f32 = 100.0;
const MAX_CELL_SIZE: f32 = 24.0;
const MEDAL_WIDTH: f32 = 24.0;
/// The height of a menu card without its picture. This covers the card's text and padding.
const TEXT_HEIGHT: f32 = 68.0;
/// The height of an ordinary menu row, including the gap below it. Rows that are drawn as picture cards have a
/// different height.
const OTHER_ROW_HEIGHT: f32 = 62.0;
/// On a page of picture cards, the pictures shrink so that the page's other rows fit on screen too. They make room for
/// at most this many lines of other rows. The player must scroll to reach any more.
const MAX_OTHER_LINES: usize = 3;
/// The approximate height of the heading and the footer on a narrow page.
const NARROW_HEADING_AND_FOOTER: f32 = 150.0;
const MIN_PICTURE_HEIGHT: f32 = 42.0;
/// A page with more picture cards than this has to scroll anyway. Its pictures therefore never shrink below
/// [`SCROLLING_PICTURE_HEIGHT`].
const MAX_CARDS_IN_VIEW: usize = 20;
const SCROLLING_PICTURE_HEIGHT: f32 = 72.0;
/// The average width of a bold letter, as a fraction of the font size. The estimate is high enough for a word with wide
/// letters.
const LETTER_WIDTH: f32 = 0.6;
const MIN_LABEL_SIZE: f32 = 11.0;
/// A picture must be wider than this for its card to have a label in the normal font size.
const WIDTH_FOR_LARGE_LABEL: f32 = 110.0;

/// Returns the size that is available for the picture on each menu card. The height is chosen so that the cards fill
/// the page.
pub(super) fn picture_room(draw: &DrawContext) -> Vec2 {
    let plan = draw.plan();
    let page = &draw.current.page;
    let columns = plan.columns(page);

    let small_rows = page
        .rows
        .iter()
        .filter(|row| row.look == Look::Small)
        .count();
    let full_width_rows = page.rows.len() - page.card_count() - small_rows;
    let other_lines = full_width_rows + small_rows.div_ceil(columns.small);
    let other_rows_height = other_lines.min(MAX_OTHER_LINES) as f32 * OTHER_ROW_HEIGHT;
    let card_lines = page.card_count().div_ceil(columns.cards).max(1) as f32;
    let height = (list_height(draw) - other_rows_height) / card_lines - TEXT_HEIGHT - space::SMALL;
    let min_height = if page.card_count() > MAX_CARDS_IN_VIEW && !plan.is_short {
        SCROLLING_PICTURE_HEIGHT
    } else {
        MIN_PICTURE_HEIGHT
    };
    let width = plan.column_width(columns.cards) - 2.0 * space::MEDIUM;
    Vec2::new(width, height.max(min_height))
}

/// Estimates the height that is available for the page's list of rows.
fn list_height(draw: &DrawContext) -> f32 {
    let plan = draw.plan();
    let window_height = draw.screen.ui_size().y;
    let title = TitleLayout::new(&draw.screen);
    match plan.layout {
        Layout::Title if title.is_stacked => window_height - title.demo.max.y - space::LARGE,
        Layout::Title => {
            // This estimates the height of the logo and the motto under it from the logo's width. A short window shows
            // no motto, and reserves less height.
            let logo_height = title.logo_width / if plan.is_short { 20.0 } else { 4.0 };
            plan.body.y - logo_height
        }
        _ if plan.is_narrow => (window_height - NARROW_HEADING_AND_FOOTER) * plan.max_list_fraction,
        _ => plan.body.y,
    }
}

/// Returns a menu card's colours, which are the theme's `surface` colour tinted with the card's own colour. Some pages
/// show cards that are played in order. There, the next card to play has a stronger border, and the cards after it are
/// dimmed.
pub(super) fn colors(card: &Card, draw: &DrawContext) -> RowColors {
    let card_color = draw.theme.card_color(card.rgb);
    let tinted = |strength| draw.theme.surface.mix(&card_color, strength);
    let (fill_strength, border_strength) = match card.step {
        Some(Step::Ahead) => (0.1 / 3.0, 0.22 / 3.0),
        Some(Step::Next) => (0.1, 0.6),
        Some(Step::Done) | None => (0.1, 0.22),
    };
    RowColors {
        normal: ColorPair {
            fill: tinted(fill_strength),
            border: tinted(border_strength),
        },
        focused: ColorPair {
            fill: tinted(0.24),
            border: card_color,
        },
    }
}

/// Spawns a card's picture, text and medal. `room` is the size that is available for the picture.
pub(super) fn spawn_face(
    face: &mut ChildSpawnerCommands,
    row: &Row,
    card: &Card,
    room: Vec2,
    draw: &mut DrawContext,
) {
    let diagram = &card.picture;
    let (typical_cells, height) = if diagram.is_board {
        (
            TYPICAL_BOARD_CELLS,
            room.y.max(MIN_BOARD_HEIGHT).min(room.x * 1.8),
        )
    } else {
        (TYPICAL_ART_CELLS, room.y.min(room.x))
    };
    let cells = typical_cells.max(size_in_cells(std::slice::from_ref(diagram)));
    let cell_size = (Vec2::new(room.x, height) / cells)
        .min_element()
        .min(MAX_CELL_SIZE);
    face.spawn(Node {
        height: px(height),
        flex_shrink: 0.0,
        margin: UiRect::vertical(px(space::TINY)),
        ..centred()
    })
    .with_children(|frame| boards::spawn_diagram(frame, diagram, cell_size, draw));
    let theme = &draw.theme;
    let layout = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    let mut words = face.spawn(Node {
        align_items: AlignItems::Center,
        ..column(0.0)
    });
    let label_size = label_size(&row.label, room.x);
    words.with_child((theme.bold_text(&row.label, label_size, theme.text), layout));
    if !row.value.is_empty() {
        words.with_child((
            theme.bold_text(&row.value, font_size::SMALL, theme.card_color(card.rgb)),
            layout,
        ));
    }
    if !row.note.is_empty() {
        let color = if row.warns {
            theme.warning
        } else {
            theme.muted
        };
        words.with_child((
            theme.regular_text(&row.note, font_size::TINY, color),
            layout,
        ));
    }

    let completion_medal = (card.step == Some(Step::Done)).then_some(Medal::Gold);
    if let Some(medal) = card.medal.or(completion_medal) {
        let corner = Node {
            position_type: PositionType::Absolute,
            right: px(space::TINY),
            top: px(space::TINY),
            ..default()
        };
        face.spawn((corner, children![theme.earned_medal(medal, MEDAL_WIDTH)]));
    }
}

/// Returns the font size of a card's label. The size shrinks if the label's longest word would not fit on one line.
fn label_size(label: &str, picture_width: f32) -> f32 {
    let default_size = if picture_width > WIDTH_FOR_LARGE_LABEL {
        font_size::ROW
    } else {
        font_size::BODY - 1.0
    };
    // Chinese text can wrap between any two characters, so only words of Latin letters must fit.
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric());
    let letters = words.map(str::len).max().unwrap_or(0).max(1);
    let fitting = (picture_width + space::MEDIUM) / (letters as f32 * LETTER_WIDTH);
    fitting.floor().clamp(MIN_LABEL_SIZE, default_size)
}

/// Returns the short line that joins a card to the card at its right, for cards that are meant to be played in order.
/// The line has the accent colour if the player has completed the left card.
pub(super) fn path_link(step: Step, draw: &DrawContext) -> impl Bundle + use<> {
    let node = Node {
        position_type: PositionType::Absolute,
        right: px(-space::SMALL - 2.0),
        top: percent(40),
        width: px(space::SMALL),
        height: px(space::SMALL),
        ..default()
    };
    (
        node,
        BackgroundColor(if step == Step::Done {
            draw.theme.accent
        } else {
            draw.theme.line
        }),
    )
}
