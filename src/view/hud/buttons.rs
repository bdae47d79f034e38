//! The pause button, and the buttons that a finger can play with.

use bevy::prelude::*;

use super::Refresh;
use crate::{
    rules::Action,
    session::{HeldActions, flow},
    text::Language,
    view::{
        camera::Screen,
        stage::Stage,
        theme::{Theme, size, space},
        widgets::centred,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, light_held_buttons.in_set(Refresh));
}

/// Only a picture: `control` reads the fingers, in order with every other input.
#[derive(Component)]
struct TouchButton(Action);

/// The short name of an action, for a button.
pub(super) fn label_of(action: Action, language: Language) -> String {
    match action {
        Action::Left => "←".into(),
        Action::Right => "→".into(),
        Action::SoftDrop => "↓".into(),
        Action::Half => "180°".into(),
        Action::HardDrop => language.text("touch-drop"),
        Action::Cw => language.text("touch-cw"),
        Action::Ccw => language.text("touch-ccw"),
        Action::Hold => language.text("touch-hold"),
    }
}

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    for &(area, action) in &stage.buttons {
        let node = Node {
            border_radius: BorderRadius::all(px(space::SMALL)),
            ..centred()
        };
        let size = screen.type_size(size::BODY);
        hud.spawn((
            TouchButton(action),
            screen.place(area.inflate(-2.0), node),
            children![theme.bold(label_of(action, theme.language), size, theme.text)],
        ));
    }
    if stage.timeline.is_none() {
        spawn_pause(hud, stage, theme, screen);
    }
}

fn spawn_pause(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    let bar = (
        Node {
            width: px(space::HAIR),
            height: px(space::MEDIUM),
            border_radius: BorderRadius::all(px(1)),
            ..default()
        },
        BackgroundColor(theme.muted),
    );
    let node = Node {
        column_gap: px(space::HAIR),
        ..centred()
    };
    hud.spawn((
        screen.place(stage.pause, node),
        Pickable::default(),
        children![bar.clone(), bar],
    ))
    .observe(|_: On<Pointer<Click>>, mut commands: Commands| commands.queue(flow::pause));
}

fn light_held_buttons(
    (held, theme): (Res<HeldActions>, Res<Theme>),
    mut buttons: Query<(&TouchButton, &mut BackgroundColor)>,
) {
    for (button, mut background) in &mut buttons {
        let is_held = held.actions(0).any(|action| action == button.0);
        background.set_if_neq(BackgroundColor(if is_held {
            theme.line.with_alpha(0.6)
        } else {
            theme.raised
        }));
    }
}
