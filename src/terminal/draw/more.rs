//! Splits an information panel into parts when it is too tall for the terminal. The player steps through the parts with
//! the key labelled "More".

use std::time::Duration;

use bevy::prelude::{App, On, Res, ResMut, Resource, World};

use super::lines::Line;
use crate::menus::{CurrentPage, ShowMore};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MorePresses>().add_observer(count_press);
}

/// Counts how often the player has pressed the key labelled "More" on one page. That key shows the next part of a panel
/// that is too tall for the terminal.
#[derive(Resource, Default)]
struct MorePresses {
    /// The time at which the counted page was opened. If the current page has a different opening time, it is a new
    /// page, and the count starts again from 0.
    page_opened_at: Duration,
    count: usize,
}

impl MorePresses {
    fn count_for(&self, current: &CurrentPage) -> usize {
        if self.page_opened_at == current.shown_at {
            self.count
        } else {
            0
        }
    }
}

fn count_press(_: On<ShowMore>, current: Res<CurrentPage>, mut presses: ResMut<MorePresses>) {
    *presses = MorePresses {
        page_opened_at: current.shown_at,
        count: presses.count_for(&current) + 1,
    };
}

/// Returns the part of a panel's lines to show in an area that is `height` lines high. The last
/// part overlaps the part before it, so that the area is always full.
pub fn visible_part<'a>(world: &World, lines: &'a [Line], height: u16) -> &'a [Line] {
    let height = usize::from(height).max(1);
    if lines.len() <= height {
        return lines;
    }
    let presses = world.get_resource::<MorePresses>();
    let press_count = presses.map_or(0, |presses| presses.count_for(world.resource()));
    let part_index = press_count % lines.len().div_ceil(height);
    let first_line = (part_index * height).min(lines.len() - height);
    &lines[first_line..first_line + height]
}
