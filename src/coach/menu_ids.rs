//! Names the coach's menus. It also names the set of pages that each kind of exercise shows, such as a drill or the
//! finesse trainer.

use crate::menus::{GamePages, Menu};

/// The summary of one game's review.
pub const REVIEW_MENU: Menu = Menu::new("review");
/// The overview page, which sums up the coach's reviews of several games.
pub const OVERVIEW_MENU: Menu = Menu::new("overview");
/// The list of positions that the player has saved.
pub const POSITIONS_MENU: Menu = Menu::new("positions");
/// The actions for one saved position.
pub const POSITION_MENU: Menu = Menu::new("position");

pub(super) const DRILL_PAGES: GamePages = GamePages::new("drill");
pub(super) const FINESSE_PAGES: GamePages = GamePages::new("finesse trainer");
pub(super) const PRACTICE_PAGES: GamePages = GamePages::new("practice");
pub(super) const VARIATION_PAGES: GamePages = GamePages::new("variation");
