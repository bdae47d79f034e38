//! A row as a card: a picture in its own colour, over its words.

use bevy::{color::Mix, prelude::*};

use super::{Pen, boards, plan::cells_of, rows::Colors};
use crate::menus::Look;
use crate::{
    menus::{Card, Layout, Row, Step},
    rules::Medal,
    view::{
        stage::TitleLayout,
        theme::{font_size, space},
        widgets::{centred, column},
    },
};

/// The columns and the rows that most pictures have. All are drawn with cells of one size.
const USUAL_PICTURE: Vec2 = Vec2::new(9.0, 7.0);
/// The height of a card's padding and words, and of any other row with its gap.
const WORDS: f32 = 68.0;
const OTHER_ROW: f32 = 62.0;
/// More cards than this have to scroll anyway, so their pictures need not shrink as far.
const MOST_AT_ONCE: usize = 20;
/// The mean width of a bold letter in a wide word, as a share of the type size.
const LETTER_WIDTH: f32 = 0.6;
const SMALLEST_LABEL: f32 = 11.0;

/// The room for each card's picture, so that the cards fill the page where they can.
pub(super) fn picture_room(pen: &Pen) -> Vec2 {
    let (plan, page) = (pen.plan(), &pen.shown.page);
    let (columns, title) = (plan.columns(page), TitleLayout::new(&pen.screen));
    let height = match plan.layout {
        Layout::Title if title.is_stacked => {
            pen.screen.ui_size().y - title.demo.max.y - space::LARGE
        }
        Layout::Title => plan.body.y - title.logo_width / if plan.is_low { 20.0 } else { 4.0 },
        _ if plan.is_narrow => (pen.screen.ui_size().y - 150.0) * plan.list_share,
        _ => plan.body.y,
    };
    let small = page
        .rows
        .iter()
        .filter(|row| row.look == Look::Small)
        .count();
    let others = (page.rows.len() - page.cards() - small + small.div_ceil(columns.small)).min(3)
        as f32
        * OTHER_ROW;
    let lines = page.cards().div_ceil(columns.cards).max(1) as f32;
    let width = plan.share(columns.cards) - 2.0 * space::MEDIUM;
    Vec2::new(
        width,
        ((height - others) / lines - WORDS - space::SMALL).max(
            if page.cards() > MOST_AT_ONCE && !plan.is_low {
                72.0
            } else {
                42.0
            },
        ),
    )
}

pub(super) fn colors(card: &Card, pen: &Pen) -> Colors {
    let (theme, hue) = (&pen.theme, pen.theme.card_color(card.rgb));
    let tinted = |share| {
        theme.surface.mix(
            &hue,
            if card.step == Some(Step::Ahead) {
                share / 3.0
            } else {
                share
            },
        )
    };
    Colors {
        fill: [tinted(0.1), theme.surface.mix(&hue, 0.24)],
        edge: [
            if card.step == Some(Step::Next) {
                tinted(0.6)
            } else {
                tinted(0.22)
            },
            hue,
        ],
    }
}

pub(super) fn spawn_face(
    face: &mut ChildSpawnerCommands,
    row: &Row,
    card: &Card,
    room: Vec2,
    pen: &mut Pen,
) {
    let diagram = &card.picture;
    let (cells, height) = match diagram.is_board {
        true => (Vec2::new(10.0, 20.0), room.y.max(100.0).min(room.x * 1.8)),
        false => (USUAL_PICTURE, room.y.min(room.x)),
    };
    let side = (Vec2::new(room.x, height) / cells.max(cells_of(std::slice::from_ref(diagram))))
        .min_element();
    face.spawn(Node {
        height: px(height),
        flex_shrink: 0.0,
        margin: UiRect::vertical(px(space::TINY)),
        ..centred()
    })
    .with_children(|frame| boards::spawn_one(frame, diagram, side.min(24.0), pen));
    let theme = &pen.theme;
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
        words.with_child((
            theme.regular_text(
                &row.note,
                font_size::SMALL - 2.0,
                if row.warns {
                    theme.warning
                } else {
                    theme.muted
                },
            ),
            layout,
        ));
    }
    if let Some(medal) = card
        .medal
        .or((card.step == Some(Step::Done)).then_some(Medal::Gold))
    {
        let corner = Node {
            position_type: PositionType::Absolute,
            right: px(space::TINY),
            top: px(space::TINY),
            ..default()
        };
        face.spawn((corner, children![theme.earned_medal(medal, 24.0)]));
    }
}

/// The type size of a label over a picture this wide. It is smaller where a word would otherwise be broken.
fn label_size(label: &str, picture_width: f32) -> f32 {
    let usual = if picture_width > 110.0 {
        font_size::ROW
    } else {
        font_size::BODY - 1.0
    };
    // Chinese may break between any two characters, so only runs of Latin letters have to fit.
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric());
    let letters = words.map(str::len).max().unwrap_or(0).max(1);
    let fitting = (picture_width + space::MEDIUM) / (letters as f32 * LETTER_WIDTH);
    fitting.floor().clamp(SMALLEST_LABEL, usual)
}

/// The piece of a path that leads from a card to the next on its line.
pub(super) fn link(step: Step, pen: &Pen) -> impl Bundle + use<> {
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
            pen.theme.accent
        } else {
            pen.theme.line
        }),
    )
}
