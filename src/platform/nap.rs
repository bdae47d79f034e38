//! Makes the frames of a nap cheap: they ask the pads for news, and skip all else unless there is some.

use std::time::Duration;

use bevy::{
    app::SubApp,
    ecs::{message::MessageCursor, schedule::ScheduleLabel},
    input::gamepad::GamepadEvent,
    platform::time::Instant,
    prelude::*,
    render::RenderApp,
    window::WindowEvent,
};

use crate::screens::is_busy;

/// A whole frame still runs this often, for the storage thread's replies and the like.
const LONGEST_NAP: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Napping>()
        .add_systems(Frame, look_for_news.before(RunOrSkip));
    make_skippable(app.main_mut());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp)
        && let Some(mut extract) = renderer.take_extract()
    {
        make_skippable(renderer);
        renderer.set_extract(move |game, renderer| {
            let skip = *game.resource::<Skip>();
            renderer.insert_resource(skip);
            if !skip.0 {
                extract(game, renderer);
            }
        });
    }
}

/// When the last whole frame ran, if it found everything still.
#[derive(Resource, Default)]
pub(super) struct Napping(pub Option<Instant>);

#[derive(Resource, Clone, Copy, Default)]
struct Skip(bool);

/// Stands in for an app's usual schedule.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Frame;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct RunOrSkip;

fn make_skippable(app: &mut SubApp) {
    let usual = app.update_schedule.replace(Frame.intern());
    let run_or_skip = move |world: &mut World| {
        if let Some(usual) = usual.filter(|_| !world.resource::<Skip>().0) {
            world.run_schedule(usual);
        }
    };
    app.init_resource::<Skip>()
        .add_systems(Frame, run_or_skip.in_set(RunOrSkip));
}

fn look_for_news(
    world: &mut World,
    mut window_events: Local<MessageCursor<WindowEvent>>,
    mut pad_events: Local<MessageCursor<GamepadEvent>>,
) {
    let since = world.resource::<Napping>().0;
    let is_left_alone = window_events.read(world.resource()).count() == 0;
    let may_skip = is_left_alone && since.is_some_and(|since| since.elapsed() < LONGEST_NAP);
    if may_skip {
        // Pads, dialogs and uploads are asked there. What they send keeps until a whole frame.
        world.run_schedule(PreUpdate);
    }
    let are_pads_still = pad_events.read(world.resource()).count() == 0;
    world.resource_mut::<Skip>().0 = may_skip && are_pads_still && !is_busy(world);
}
