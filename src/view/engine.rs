//! Lists the parts of Bevy that the view needs. `DefaultPlugins` would add more, and each part that is added makes the
//! download larger and every frame longer.

use bevy::{
    a11y::AccessibilityPlugin,
    app::{MainScheduleOrder, PluginGroupBuilder, TaskPoolPlugin},
    asset::AssetMetaCheck,
    camera::visibility::{VisibilityPlugin, VisibilitySystems},
    diagnostic::FrameCountPlugin,
    ecs::{
        message::{MessageRegistry, ShouldUpdateMessages},
        schedule::ScheduleLabel,
    },
    image::TextureAtlasPlugin,
    input::InputPlugin,
    prelude::*,
    state::app::StatesPlugin,
    text::{EditableTextSystems, TextPlugin},
    time::TimePlugin,
    ui::{UiPlugin, UiSystems},
};

/// Bevy's plugins for a game with a view. They open no window, so tests can use them as they are.
pub struct EnginePlugins;

impl PluginGroup for EnginePlugins {
    fn build(self) -> PluginGroupBuilder {
        PluginGroupBuilder::start::<Self>()
            .add(TaskPoolPlugin::default())
            .add(FrameCountPlugin)
            .add(TimePlugin)
            .add(TransformPlugin)
            .add(InputPlugin)
            .add(WindowPlugin::default())
            .add(AccessibilityPlugin)
            .add(AssetPlugin {
                // On the web, fonts are fetched from the page's own folder. All other assets are built into the program.
                file_path: String::new(),
                meta_check: AssetMetaCheck::Never,
                ..default()
            })
            .add(ImagePlugin::default())
            .add(TextureAtlasPlugin)
            .add(VisibilityPlugin)
            .add(TextPlugin)
            .add(UiPlugin)
            .add(StatesPlugin)
            .add_group(DefaultPickingPlugins)
            .add(skip_unused_systems)
            .add(skip_fixed_timestep)
    }
}

/// Switches off the systems whose results nothing reads.
fn skip_unused_systems(app: &mut App) {
    let never = || false;
    // This set updates `Interaction`, but the menus use picking events instead.
    app.configure_sets(PreUpdate, UiSystems::Focus.run_if(never))
        .configure_sets(
            PostUpdate,
            (
                // These three sets find what is outside a camera's view, and nothing in this game is.
                VisibilitySystems::CalculateBounds,
                VisibilitySystems::CheckVisibility,
                VisibilitySystems::MarkNewlyHiddenEntitiesInvisible,
                EditableTextSystems,
            )
                .run_if(never),
        );
}

/// Removes `FixedUpdate` and the schedules around it from the frame, because the game has its own `Tick` schedule.
fn skip_fixed_timestep(app: &mut App) {
    let world = app.world_mut();
    let schedules = &mut world.resource_mut::<MainScheduleOrder>().labels;
    schedules.retain(|&schedule| schedule != RunFixedMainLoop.intern());
    // By default Bevy keeps old messages until a fixed step has had the chance to read them.
    world.resource_mut::<MessageRegistry>().should_update = ShouldUpdateMessages::Always;
}
