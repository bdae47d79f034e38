//! Draws the replay viewer's timeline: a bar that can be dragged to seek, the time, the playback
//! speed, and a row of labels that light up as the player presses keys.

use bevy::{
    picking::pointer::{PointerAction, PointerId, PointerInput},
    prelude::*,
};

use super::UpdateHud;
use crate::{
    game::{Play, PlaySet, Seek, ShownGame, Side, Viewer},
    hud::action_label,
    players::Speed,
    rules::Action,
    sim::{Clock, HeldKeys, InputCursor, InputLog},
    text,
    view::{
        camera::Screen,
        stage::Stage,
        theme::{Theme, font_size, space},
        widgets::{column, row, set_text, spread_row},
    },
};

/// The shortest time for which a key's label lights up, in milliseconds. Without it, a key that was
/// pressed and released in the same instant would never be seen.
const MIN_KEY_LIGHT_MILLIS: u32 = 80;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TimelineDrag>()
        .add_systems(Play, seek_while_dragging.in_set(PlaySet::React))
        .add_systems(Update, (update_position, light_keys).in_set(UpdateHud));
}

/// Marks the coloured part of the bar, which shows how much of the replay has been played.
#[derive(Component)]
struct PlayedBar;

/// Marks the text that shows the current time, the replay's length and the playback speed.
#[derive(Component)]
struct PositionText;

/// Marks the label that lights up while the player in the replay holds this action's key.
#[derive(Component)]
struct KeyLight(Action);

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    let Some(area) = stage.timeline else { return };
    // The text grows with the timeline's height. Its size is capped so that the playback time and all the key labels
    // fit on one line.
    let preferred_height = font_size::TINY.max(area.height() * 0.3);
    let size = screen.font_size(preferred_height.min(area.width() / 32.0));

    let position_text = (
        PositionText,
        theme.bold_text("", size, theme.text),
        TextLayout::no_wrap(),
    );
    let key_lights = Action::ALL.map(|action| {
        let label = action_label(theme.language, action);
        (
            KeyLight(action),
            theme.bold_text(label, size, theme.line),
            TextLayout::no_wrap(),
        )
    });
    let key_row = (row(size * 0.6), Children::spawn(Vec::from(key_lights)));
    let text_line = (spread_row(space::SMALL), children![position_text, key_row]);
    let seek_bar = (
        bar(percent(100), theme.raised),
        children![(PlayedBar, bar(percent(0), theme.accent))],
    );
    let node = Node {
        justify_content: JustifyContent::Center,
        ..column(space::SMALL)
    };
    hud.spawn((
        screen.place(area, node),
        Pickable::default(),
        children![text_line, seek_bar],
    ))
    .observe(
        |press: On<Pointer<Press>>, mut drag: ResMut<TimelineDrag>| {
            drag.pointer = Some(press.pointer_id);
        },
    );
}

fn bar(width: Val, color: Color) -> impl Bundle {
    let node = Node {
        width,
        height: px(6),
        border_radius: BorderRadius::MAX,
        ..default()
    };
    (node, BackgroundColor(color))
}

/// Remembers which pointer is dragging the timeline.
///
/// Bevy's drag events cannot be used, because they belong to one node. Seeking can change the key
/// prompts in the footer, which respawns the HUD and destroys that node in the middle of the drag.
#[derive(Resource, Default)]
struct TimelineDrag {
    pointer: Option<PointerId>,
}

fn seek_while_dragging(
    mut commands: Commands,
    stage: Res<Stage>,
    viewer: Option<Single<&Viewer>>,
    mut inputs: MessageReader<PointerInput>,
    mut drag: ResMut<TimelineDrag>,
) {
    let mut pointer_x = None;
    for input in inputs.read() {
        if drag.pointer != Some(input.pointer_id) {
            continue;
        }
        pointer_x = Some(input.location.position.x);
        if matches!(
            input.action,
            PointerAction::Release(_) | PointerAction::Cancel
        ) {
            drag.pointer = None;
        }
    }
    if let Some(x) = pointer_x
        && let Some(area) = stage.timeline
        && let Some(viewer) = viewer
    {
        let fraction = (x - area.min.x) / area.width();
        let time = (fraction * viewer.duration() as f32) as u32;
        commands.trigger(Seek(time));
    }
}

fn update_position(
    viewer: ShownGame<Viewer>,
    clock: ShownGame<Clock>,
    speed: ShownGame<Speed>,
    mut played_bar: Single<&mut Node, With<PlayedBar>>,
    position_text: Single<&mut Text, With<PositionText>>,
) {
    let played_width = percent(clock.now() as f32 * 100.0 / viewer.duration().max(1) as f32);
    if played_bar.width != played_width {
        played_bar.width = played_width;
    }
    let now = text::format_clock(clock.now());
    let duration = text::format_clock(viewer.duration());
    let position = format!("{now} / {duration}  {}×", speed.factor());
    set_text(&mut position_text.into_inner(), &position);
}

fn light_keys(
    theme: Res<Theme>,
    clock: ShownGame<Clock>,
    players: Query<(&Side, &HeldKeys, &InputLog, &InputCursor)>,
    mut lights: Query<(&KeyLight, &mut TextColor)>,
) {
    let Some((_, held_keys, log, cursor)) = players.iter().find(|(side, ..)| side.0 == 0) else {
        return;
    };
    let played_inputs = &log[..cursor.0];
    for (&KeyLight(action), mut color) in &mut lights {
        let was_just_pressed = played_inputs
            .iter()
            .rev()
            .take_while(|input| input.time + MIN_KEY_LIGHT_MILLIS > clock.now())
            .any(|input| input.event.pressed_action() == Some(action));
        let light_color = if held_keys.contains(action) || was_just_pressed {
            theme.accent
        } else {
            theme.muted.with_alpha(0.35)
        };
        color.set_if_neq(TextColor(light_color));
    }
}
