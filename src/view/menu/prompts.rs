//! The keys at the foot of every screen. Those that do something can be clicked or tapped.

use crate::{
    menus::{CurrentPage, Layout},
    view::{camera::Screen, stage::Stage},
};
use bevy::prelude::*;

use super::{Part, Pen, plan::is_narrow};
use crate::{
    input::{Intent, Routed},
    menus::{ClickPrompt, Emphasis, Health, KeyPrompt, Page},
    settings::Control,
    view::{
        theme::{font_size, space},
        touch::TouchButton,
        widgets::{centred, row},
    },
};

#[derive(Component)]
pub struct Footer;

pub(super) fn footer() -> impl Bundle {
    (Footer, at_the_foot())
}

pub(super) fn place_footer(
    (stage, screen, shown): (Res<Stage>, Res<Screen>, Res<CurrentPage>),
    mut footer: Single<&mut Node, With<Footer>>,
) {
    footer.set_if_neq(
        match stage.has_side_footer && shown.page.layout == Layout::Game {
            true => screen.place(
                stage.footer,
                Node {
                    align_content: AlignContent::Center,
                    ..at_the_foot()
                },
            ),
            false => at_the_foot(),
        },
    );
}

fn at_the_foot() -> Node {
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

impl Part for Footer {
    type Item = KeyPrompt;

    fn items(page: &Page) -> &[KeyPrompt] {
        &page.prompts
    }

    fn spawn(footer: &mut ChildSpawnerCommands, prompts: &[KeyPrompt], pen: &mut Pen) {
        for prompt in prompts.iter().filter(|prompt| prompt.is_shown()) {
            if prompt.starts_line {
                footer.spawn(Node {
                    width: percent(100),
                    ..default()
                });
            }
            match prompt.status {
                Some(health) => spawn_status(footer, &prompt.label, health, pen),
                None if prompt.is_caption() => spawn_caption(footer, prompt, pen),
                None => spawn_keys(footer, prompt, pen),
            }
        }
    }
}

fn spawn_status(footer: &mut ChildSpawnerCommands, words: &str, health: Health, pen: &Pen) {
    let theme = &pen.theme;

    // Always one line, so that bad news does not move the field.
    let line = Node {
        width: percent(100),
        height: px(font_size::SMALL * 1.4),
        overflow: Overflow::clip(),
        ..centred()
    };
    let color = if health == Health::Good {
        theme.muted
    } else {
        theme.warning
    };
    let letters = (pen.screen.ui_size().x / (font_size::SMALL * 0.55)) as usize;
    footer.spawn((
        line,
        children![(
            theme.regular_text(
                crate::text::shortened(words, letters),
                font_size::SMALL,
                color
            ),
            TextLayout::no_wrap()
        )],
    ));
}

fn spawn_caption(footer: &mut ChildSpawnerCommands, prompt: &KeyPrompt, pen: &mut Pen) {
    let line = Node {
        width: percent(100),
        // Two lines on a phone, so that a longer sentence does not move the field.
        min_height: px(if is_narrow(pen.screen.ui_size()) {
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
            pen.theme
                .bold_text(&prompt.label, font_size::BODY, pen.theme.accent),
            layout
        )],
    ));
    for &piece in &prompt.pieces {
        line.with_child(pen.tiles.piece_image(piece, 9.0));
    }
}

fn spawn_keys(footer: &mut ChildSpawnerCommands, prompt: &KeyPrompt, pen: &mut Pen) {
    // With no key to name, as on a touch screen, the prompt is a button.
    let is_button = prompt.keys.is_empty();
    let node = Node {
        min_height: px(if is_button { space::TOUCH_TARGET } else { 28.0 }),
        min_width: px(space::TOUCH_TARGET * if prompt.pieces.is_empty() { 1.5 } else { 1.0 }),
        justify_content: JustifyContent::Center,
        padding: UiRect::horizontal(px(if prompt.pieces.is_empty() {
            space::SMALL
        } else {
            0.0
        })),
        border_radius: BorderRadius::all(px(space::SMALL)),
        ..row(space::TINY)
    };
    let theme = &pen.theme;
    let (fill, color) = match prompt.emphasis {
        Emphasis::Chosen => (theme.line, theme.text),
        _ if is_button => (theme.raised, theme.text),
        Emphasis::Plain => (Color::NONE, theme.muted),
        Emphasis::Faint => (Color::NONE, theme.line),
    };
    let mut entity = footer.spawn((node, BackgroundColor(fill)));
    for key in prompt
        .keys
        .split(KeyPrompt::BETWEEN_KEYS)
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
        entity.with_child(pen.tiles.piece_image(piece, 9.0));
    }
    if let Some(Intent::Bound(Control::Piece(action))) = prompt.intent {
        entity.insert(TouchButton(action));
    } else if let Some(intent) = prompt.intent {
        let press = move |_: On<Pointer<Click>>, mut commands: Commands| {
            commands.trigger(Routed::new(ClickPrompt(intent)));
        };
        entity.insert(Pickable::default()).observe(press);
    }
}
