//! Draws the pause button, and the on-screen buttons that control the piece on a touch screen.

use bevy::prelude::*;

use crate::{
    game::Pause,
    hud::action_label,
    input::QueueCommand,
    view::{
        camera::Screen,
        stage::Stage,
        theme::{Theme, font_size, space},
        touch::TouchButton,
        widgets::centred,
    },
};

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    for &(area, action) in &stage.buttons {
        let node = Node {
            border_radius: BorderRadius::all(px(space::SMALL)),
            ..centred()
        };
        let label = action_label(theme.language, action);
        let is_symbol = label.chars().count() == 1;
        let text_height = if is_symbol {
            font_size::TITLE
        } else {
            font_size::BODY
        };
        hud.spawn((
            TouchButton(action),
            screen.place(area.inflate(-2.0), node),
            children![theme.bold_text(label, screen.font_size(text_height), theme.text)],
        ));
    }
    let is_replay_viewer = stage.timeline.is_some() || stage.sidebar.is_some();
    if !is_replay_viewer {
        spawn_pause(hud, stage, theme, screen);
    }
}

fn spawn_pause(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    let bar = (
        Node {
            width: px(space::TINY),
            height: px(space::MEDIUM),
            border_radius: BorderRadius::all(px(1)),
            ..default()
        },
        BackgroundColor(theme.muted),
    );
    let node = Node {
        column_gap: px(space::TINY),
        ..centred()
    };
    hud.spawn((
        screen.place(stage.pause, node),
        Pickable::default(),
        children![bar.clone(), bar],
    ))
    .observe(|_: On<Pointer<Click>>, mut commands: Commands| {
        commands.trigger(QueueCommand::new(Pause));
    });
}
