//! Builds the page on which the player chooses each piece's colour, from a list or by typing a hex code.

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

/// The colours that Left and Right cycle through, in order of hue. They include the pieces' default colours.
const PALETTE: [u32; 16] = [
    0xdb2e48, 0xff6b5b, 0xf5891f, 0xffd633, 0xb5e04a, 0x3fbf4f, 0x5fe0a0, 0x1fb5a8, 0x38d0f2,
    0x5c9dff, 0x2f62f0, 0x8250e8, 0xc47dff, 0xe040c0, 0xff9ccb, 0xe8ecf4,
];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply_typed_color)
        .add_page(COLORS_MENU, page);
}

/// Carries the text that the player typed as the colour of the piece whose row has the focus.
#[derive(Event, Clone)]
struct TypedColor(String);

fn set_color(piece: Piece, color: Rgb) -> ChangeSettings {
    ChangeSettings::new(move |settings| *settings.colors.of_piece(piece) = color)
}

fn apply_typed_color(
    typed: On<TypedColor>,
    mut commands: Commands,
    stack: MenuStack,
    mut notices: ResMut<Notices>,
) {
    let focused_piece = stack.top().and_then(|top| Piece::ALL.get(top.focus));
    if let Some(&piece) = focused_piece
        && let Ok(color) = Rgb::try_from(typed.0.clone())
    {
        commands.trigger(set_color(piece, color));
    } else {
        notices.add(Phrase::new("colors-type-how"));
    }
}

/// Returns the event that opens a text field for typing a colour.
fn ask_for_color() -> BoxedEvent {
    let field = TextField {
        title: "colors-type",
        text: String::new(),
        limit: "#rrggbb".len(),
        on_submit: |text| TypedColor(text).into(),
    };
    field.open()
}

fn page(cx: Context) -> Page {
    let row = |piece: Piece| {
        let color = *cx.settings.colors.clone().of_piece(piece);
        let event_for = move |intent: Intent| {
            if intent == Intent::Confirm {
                return ask_for_color();
            }
            let next_color = Rgb(cycle(&PALETTE, color.0, intent.step()));
            set_color(piece, next_color).into()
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
