//! Draws the footer, which lists the key prompts at the bottom of every screen. A prompt that triggers something can
//! also be clicked or tapped.

use bevy::prelude::*;

use super::{DrawContext, PagePart, plan::is_narrow};
use crate::{
    input::{Intent, QueueCommand},
    menus::{ClickPrompt, CurrentPage, Emphasis, KeyPrompt, Layout, Page, StatusTone},
    settings::Control,
    text::shortened,
    view::{
        camera::Screen,
        stage::Stage,
        theme::{font_size, space},
        touch::TouchButton,
        widgets::{centred, row},
    },
};

/// The size of one cell of a piece that is drawn in a prompt, in UI pixels.
const PIECE_CELL_SIZE: f32 = 9.0;
/// The approximate width of a letter in a status line, as a fraction of the font size.
const STATUS_LETTER_WIDTH: f32 = 0.55;

/// Marks the node that holds the page's key prompts.
#[derive(Component)]
pub struct Footer;

pub(super) fn footer() -> impl Bundle {
    (Footer, bottom_footer_node())
}

/// Moves the footer to the right of the game if the game's layout (`Stage`) has put it there, and otherwise to the
/// bottom of the page.
pub(super) fn place_footer(
    stage: Res<Stage>,
    screen: Res<Screen>,
    current: Res<CurrentPage>,
    mut footer: Single<&mut Node, With<Footer>>,
) {
    let mut node = bottom_footer_node();
    if stage.has_side_footer && current.page.layout == Layout::Game {
        node.align_content = AlignContent::Center;
        node = screen.place(stage.footer, node);
    }
    footer.set_if_neq(node);
}

fn bottom_footer_node() -> Node {
    Node {
        width: percent(100),
        flex_shrink: 0.0,
        flex_wrap: FlexWrap::Wrap,
        padding: UiRect::axes(px(space::SMALL), px(space::TINY)),
        column_gap: px(space::TINY),
        row_gap: px(space::TINY),
        ..centred()
    }
}

impl PagePart for Footer {
    type Item = KeyPrompt;

    fn items(page: &Page) -> &[KeyPrompt] {
        &page.prompts
    }

    fn spawn(footer: &mut ChildSpawnerCommands, prompts: &[KeyPrompt], draw: &mut DrawContext) {
        for prompt in prompts.iter().filter(|prompt| prompt.is_shown()) {
            if prompt.starts_line {
                // An empty node of full width forces the next prompt onto a new line.
                footer.spawn(Node {
                    width: percent(100),
                    ..default()
                });
            }
            match prompt.status {
                Some(health) => spawn_status(footer, &prompt.label, health, draw),
                None if prompt.is_caption() => spawn_caption(footer, prompt, draw),
                None => spawn_keys(footer, prompt, draw),
            }
        }
    }
}

fn spawn_status(
    footer: &mut ChildSpawnerCommands,
    text: &str,
    health: StatusTone,
    draw: &DrawContext,
) {
    let theme = &draw.theme;

    // A status message, such as the state of the connection, is always exactly one line tall. A long warning therefore
    // cannot make the footer taller and move the field.
    let line = Node {
        width: percent(100),
        height: px(font_size::SMALL * 1.4),
        overflow: Overflow::clip(),
        ..centred()
    };
    let color = if health == StatusTone::Good {
        theme.muted
    } else {
        theme.warning
    };
    let max_letters = (draw.screen.ui_size().x / (font_size::SMALL * STATUS_LETTER_WIDTH)) as usize;
    let text = theme.regular_text(shortened(text, max_letters), font_size::SMALL, color);
    footer.spawn((line, children![(text, TextLayout::no_wrap())]));
}

fn spawn_caption(footer: &mut ChildSpawnerCommands, prompt: &KeyPrompt, draw: &mut DrawContext) {
    let line = Node {
        width: percent(100),
        // In a narrow window, a long caption wraps onto a second line. The height of two lines is always reserved
        // there, so that the field does not move when that happens.
        min_height: px(if is_narrow(draw.screen.ui_size()) {
            space::TOUCH_TARGET
        } else {
            22.0
        }),
        flex_wrap: FlexWrap::Wrap,
        column_gap: px(space::SMALL),
        align_content: AlignContent::Center,
        ..centred()
    };
    let layout = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
    let mut line = footer.spawn((
        line,
        children![(
            draw.theme
                .bold_text(&prompt.label, font_size::BODY, draw.theme.accent),
            layout
        )],
    ));
    for &piece in &prompt.pieces {
        line.with_child(draw.tiles.piece_image(piece, PIECE_CELL_SIZE));
    }
}

fn spawn_keys(footer: &mut ChildSpawnerCommands, prompt: &KeyPrompt, draw: &mut DrawContext) {
    // A prompt that names no key, as on a touch screen, is drawn as a button.
    let is_button = prompt.keys.is_empty();
    let (min_width, padding) = if prompt.pieces.is_empty() {
        (space::TOUCH_TARGET * 1.5, space::SMALL)
    } else {
        (space::TOUCH_TARGET, 0.0)
    };
    let node = Node {
        min_height: px(if is_button { space::TOUCH_TARGET } else { 28.0 }),
        min_width: px(min_width),
        justify_content: JustifyContent::Center,
        padding: UiRect::horizontal(px(padding)),
        border_radius: BorderRadius::all(px(space::SMALL)),
        ..row(space::TINY)
    };
    let theme = &draw.theme;
    let (fill, color) = match prompt.emphasis {
        Emphasis::Chosen => (theme.line, theme.text),
        _ if is_button => (theme.raised, theme.text),
        Emphasis::Plain => (Color::NONE, theme.muted),
        Emphasis::Faint => (Color::NONE, theme.line),
    };
    let mut entity = footer.spawn((node, BackgroundColor(fill)));
    for key in prompt
        .keys
        .split(KeyPrompt::KEY_SEPARATOR)
        .filter(|key| !key.is_empty())
    {
        entity.with_child(theme.key_cap(key, prompt.emphasis));
    }
    if !prompt.label.is_empty() {
        entity.with_child((
            theme.regular_text(&prompt.label, font_size::SMALL, color),
            TextLayout::no_wrap(),
        ));
    }
    for &piece in &prompt.pieces {
        entity.with_child(draw.tiles.piece_image(piece, PIECE_CELL_SIZE));
    }
    if let Some(Intent::Bound(Control::Piece(action))) = prompt.intent {
        entity.insert(TouchButton(action));
    } else if let Some(intent) = prompt.intent {
        let press = move |_: On<Pointer<Click>>, mut commands: Commands| {
            commands.trigger(QueueCommand::new(ClickPrompt(intent)));
        };
        entity.insert(Pickable::default()).observe(press);
    }
}
