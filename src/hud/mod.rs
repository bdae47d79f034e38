//! Works out what to show for a game, such as its cells, its stats and announcements like "T-spin". The window and the
//! terminal both draw from these results.

pub mod art;
mod call_outs;
mod goal;
mod names;
mod picture;
mod readout;
mod scene;
mod splits;
mod wording;

use bevy::prelude::*;

use crate::game::OnScreen;

pub use call_outs::{CallOut, back_to_back_count, field_banner};
pub use goal::GoalProgress;
pub use names::{Nameplate, seat_name};
pub use picture::{Cell, FieldOverlay, Picture};
pub use readout::{HideStats, LiveStat, detail_for, live_rates};
#[cfg(feature = "window")]
pub use scene::Backdrop;
pub use scene::{Scene, medal_rgb};
pub use splits::{Split, SplitTone};
pub use wording::{
    action_label, date, format_result, game_name, goal_name, headline, interval_name, local_time,
    mode_name, name_of, rates, variant_name,
};

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<OnScreen, FieldOverlay>()
        .add_plugins((call_outs::plugin, names::plugin));
}
