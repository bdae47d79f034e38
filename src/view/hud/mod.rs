//! Draws the HUD (heads-up display), which is all the text and buttons around a game's fields.

mod banner;
mod buttons;
mod call_outs;
mod clear_effects;
mod countdown;
mod debug;
mod names;
mod splits;
mod stats;
mod timeline;

use bevy::prelude::*;

use super::{
    camera::Screen,
    field::stage_is_stale,
    stage::{Panels, SeatLayout, Stage},
    theme::Theme,
    widgets::{despawn_all, fill_parent, visible_if},
};
use crate::{
    game::{FollowSeat, FrameSet, OnScreen, ShownGame},
    hud::HideStats,
    menus::{CurrentPage, Layout},
    rules::GameConfig,
    sim::Setup,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (despawn_all::<Hud>, spawn_hud)
                .chain()
                .run_if(stage_is_stale),
            hide_behind_menus,
        )
            .chain()
            .in_set(FrameSet::Hud)
            .before(UpdateHud),
    )
    // When the replay viewer switches to another player, the fields swap places. No player component changes, so the
    // systems that update names and counters would not notice. Marking the screen layout (`Stage`) as changed respawns
    // the whole HUD instead.
    .add_observer(|_: On<FollowSeat>, mut stage: ResMut<Stage>| stage.set_changed())
    .configure_sets(
        Update,
        UpdateHud
            .run_if(any_with_component::<OnScreen>)
            .in_set(FrameSet::Hud),
    )
    .add_plugins((
        banner::plugin,
        call_outs::plugin,
        clear_effects::plugin,
        countdown::plugin,
        debug::plugin,
        names::plugin,
        splits::plugin,
        stats::plugin,
        timeline::plugin,
    ));
}

/// The systems that update the existing HUD to match the game on screen.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct UpdateHud;

/// Marks the root node of the HUD.
#[derive(Component)]
struct Hud;

/// Holds everything that is needed to spawn the HUD around one player's field.
struct SeatContext<'a> {
    theme: &'a Theme,
    screen: &'a Screen,
    config: &'a GameConfig,
    /// The player's position on screen, which is an index into [`Stage::seats`].
    side: usize,
    layout: &'a SeatLayout,
    /// Whether the score and other stats are shown. They are hidden in an exercise that has only one piece to place.
    shows_stats: bool,
    shows_name: bool,
}

impl SeatContext<'_> {
    fn small_font_size(&self) -> f32 {
        self.screen.font_size(self.layout.small_text_height)
    }

    /// Returns the small grey label of a stat or a panel, such as "Score" or "Next".
    fn caption(&self, key: &str) -> impl Bundle + use<> {
        let caption = self.theme.language.text(key);
        (
            self.theme
                .regular_text(caption, self.small_font_size(), self.theme.muted),
            TextLayout::no_wrap(),
        )
    }
}

fn spawn_hud(
    mut commands: Commands,
    stage: Res<Stage>,
    setup: ShownGame<Setup>,
    theme: Res<Theme>,
    screen: Res<Screen>,
    games_without_stats: Query<(), With<HideStats>>,
) {
    let is_multiplayer = setup.config.mode.spec().seats > 1;
    commands
        .spawn((Hud, fill_parent(default())))
        .with_children(|hud| {
            for (side, layout) in stage.seats.iter().enumerate() {
                let cx = SeatContext {
                    theme: &theme,
                    screen: &screen,
                    config: &setup.config,
                    side,
                    layout,
                    shows_stats: games_without_stats.is_empty(),
                    shows_name: is_multiplayer || side > 0,
                };
                if layout.panels != Panels::None {
                    stats::spawn(hud, &cx);
                    call_outs::spawn(hud, &cx);
                    countdown::spawn(hud, &cx);
                }
                clear_effects::spawn(hud, &cx);
                if cx.shows_name {
                    names::spawn(hud, &cx);
                }
            }
            banner::spawn(hud, &stage, &theme, &screen);
            buttons::spawn(hud, &stage, &theme, &screen);
            timeline::spawn(hud, &stage, &theme, &screen);
        });
}

fn hide_behind_menus(current: Res<CurrentPage>, mut hud: Single<&mut Visibility, With<Hud>>) {
    hud.set_if_neq(visible_if(current.page.layout == Layout::Game));
}
