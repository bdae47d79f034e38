//! The words and buttons around a game.

mod banner;
mod buttons;
mod call_outs;
mod countdown;
mod debug;
mod deeds;
mod figures;
mod names;
mod splits;
mod timeline;

use bevy::prelude::*;

use super::{
    camera::Screen,
    field::stage_is_stale,
    stage::{Panels, SeatLayout, Stage},
    theme::Theme,
    widgets::{covering, despawn_all, shown_if},
};
use crate::{
    game::{FollowSeat, FrameSet, OnStage, Staged},
    hud::HideFigures,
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
            .before(Refresh),
    )
    // The words beside a field change only with its player's components, so a swap of sides builds them anew.
    .add_observer(|_: On<FollowSeat>, mut stage: ResMut<Stage>| stage.set_changed())
    .configure_sets(
        Update,
        Refresh
            .run_if(any_with_component::<OnStage>)
            .in_set(FrameSet::Hud),
    )
    .add_plugins((
        banner::plugin,
        call_outs::plugin,
        countdown::plugin,
        debug::plugin,
        figures::plugin,
        deeds::plugin,
        names::plugin,
        splits::plugin,
        timeline::plugin,
    ));
}

/// The systems that keep the HUD true to the game.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Refresh;

#[derive(Component)]
struct Hud;

/// What the parts around one seat are built from.
struct Surroundings<'a> {
    theme: &'a Theme,
    screen: &'a Screen,
    config: &'a GameConfig,
    seat: usize,
    layout: &'a SeatLayout,
    /// A game of one piece has none worth showing.
    has_figures: bool,
    has_name: bool,
}

impl Surroundings<'_> {
    fn small_size(&self) -> f32 {
        self.screen.type_size(self.layout.small_type)
    }

    /// The name of a figure or a panel.
    fn caption(&self, key: &str) -> impl Bundle + use<> {
        let name = self.theme.language.text(key);
        (
            self.theme.plain(name, self.small_size(), self.theme.muted),
            TextLayout::no_wrap(),
        )
    }
}

fn spawn_hud(
    mut commands: Commands,
    (stage, setup): (Res<Stage>, Staged<Setup>),
    (theme, screen): (Res<Theme>, Res<Screen>),
    hide_figures: Query<(), With<HideFigures>>,
) {
    commands
        .spawn((Hud, covering(default())))
        .with_children(|hud| {
            for (seat, layout) in stage.seats.iter().enumerate() {
                let around = Surroundings {
                    theme: &theme,
                    screen: &screen,
                    config: &setup.config,
                    seat,
                    layout,
                    has_figures: hide_figures.is_empty(),
                    has_name: setup.config.mode.row().seats > 1 || seat > 0,
                };
                if layout.panels != Panels::None {
                    figures::spawn(hud, &around);
                    call_outs::spawn(hud, &around);
                    countdown::spawn(hud, &around);
                }
                deeds::spawn(hud, &around);
                if around.has_name {
                    names::spawn(hud, &around);
                }
            }
            banner::spawn(hud, &stage, &theme, &screen);
            buttons::spawn(hud, &stage, &theme, &screen);
            timeline::spawn(hud, &stage, &theme, &screen);
        });
}

fn hide_behind_menus(shown: Res<CurrentPage>, mut hud: Single<&mut Visibility, With<Hud>>) {
    hud.set_if_neq(shown_if(shown.page.layout == Layout::Game));
}
