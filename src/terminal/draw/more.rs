//! Shows a panel that is too tall for the terminal one part at a time.

use std::time::Duration;

use bevy::prelude::{App, On, Res, ResMut, Resource, World};

use super::lines::Line;
use crate::menus::{CurrentPage, ShowMore};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MorePresses>().add_observer(count_press);
}

/// How often the player has pressed More on one page.
#[derive(Resource, Default)]
struct MorePresses {
    /// When that page opened, which tells it from the next page.
    page_since: Duration,
    count: usize,
}

impl MorePresses {
    fn on(&self, shown: &CurrentPage) -> usize {
        if self.page_since == shown.since {
            self.count
        } else {
            0
        }
    }
}

fn count_press(_: On<ShowMore>, shown: Res<CurrentPage>, mut presses: ResMut<MorePresses>) {
    *presses = MorePresses {
        page_since: shown.since,
        count: presses.on(&shown) + 1,
    };
}

/// The lines to show in so many rows. The last part is filled up with lines of the part before.
pub fn part_in_view<'a>(world: &World, lines: &'a [Line], height: u16) -> &'a [Line] {
    let height = usize::from(height).max(1);
    if lines.len() <= height {
        return lines;
    }
    let presses = world.get_resource::<MorePresses>();
    let presses = presses.map_or(0, |presses| presses.on(world.resource()));
    let part = presses % lines.len().div_ceil(height);
    let first = (part * height).min(lines.len() - height);
    &lines[first..first + height]
}
