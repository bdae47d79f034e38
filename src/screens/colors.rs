//! The player's own colours for the pieces: picked from a wheel, or typed.

use bevy::prelude::*;

use crate::{
    game::BoxedEvent,
    input::Intent,
    menus::{AddPage, Context, Look, MenuStack, Page, Panel, Row, RowKind, TextField, cycle},
    notices::Notices,
    rules::Piece,
    screens::menu_ids::COLORS_MENU,
    settings::{ChangeSettings, PieceColors, Rgb},
    text::Phrase,
};

/// Round the hues, with the usual colours among them.
const WHEEL: [u32; 16] = [
    0xdb2e48, 0xff6b5b, 0xf5891f, 0xffd633, 0xb5e04a, 0x3fbf4f, 0x5fe0a0, 0x1fb5a8, 0x38d0f2,
    0x5c9dff, 0x2f62f0, 0x8250e8, 0xc47dff, 0xe040c0, 0xff9ccb, 0xe8ecf4,
];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_typed).add_page(COLORS_MENU, page);
}

/// What was typed for the piece whose row has the focus.
#[derive(Event, Clone)]
struct TypedColor(String);

fn paint(piece: Piece, color: Rgb) -> ChangeSettings {
    ChangeSettings::new(move |settings| *settings.colors.of_piece(piece) = color)
}

fn take_typed(
    typed: On<TypedColor>,
    mut commands: Commands,
    stack: MenuStack,
    mut notices: ResMut<Notices>,
) {
    match (
        stack.top().and_then(|top| Piece::ALL.get(top.focus)),
        Rgb::try_from(typed.0.clone()),
    ) {
        (Some(&piece), Ok(color)) => commands.trigger(paint(piece, color)),
        _ => notices.add(Phrase::new("colors-type-how")),
    }
}

fn page(cx: Context) -> Page {
    let row = |piece: Piece| {
        let color = *cx.settings.colors.clone().of_piece(piece);
        let event_for = move |intent| match intent {
            Intent::Confirm => TextField {
                title: "colors-type",
                text: String::new(),
                limit: 7,
                then: |text| TypedColor(text).into(),
            }
            .open(),
            _ => BoxedEvent::from(paint(piece, Rgb(cycle(&WHEEL, color.0, intent.step())))),
        };
        Row::new(RowKind::Choice, piece.letter().into(), event_for)
            .value(color.into())
            .look(Look::Piece(piece))
    };
    let reset = cx.button(
        "colors-reset",
        ChangeSettings::new(|settings| settings.colors = PieceColors::default()),
    );
    Page {
        panel: vec![Panel::Text(cx.text("help-colors")), Panel::Tryout],
        ..cx.list(
            "look-colors",
            Piece::ALL.map(row).into_iter().chain([reset]),
        )
    }
}
