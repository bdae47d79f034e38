//! The pause button, and the buttons that a finger can play with.

use bevy::prelude::*;

use crate::{
    game::Pause,
    hud::action_label,
    input::Routed,
    view::{
        camera::Screen,
        stage::Stage,
        theme::{Theme, size, space},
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
        let size = screen.type_size(if label.chars().count() == 1 {
            size::TITLE
        } else {
            size::BODY
        });
        hud.spawn((
            TouchButton(action),
            screen.place(area.inflate(-2.0), node),
            children![theme.bold(label, size, theme.text)],
        ));
    }
    if stage.timeline.or(stage.sidebar).is_none() {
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
    .observe(|_: On<Pointer<Click>>, mut commands: Commands| commands.trigger(Routed::new(Pause)));
}
