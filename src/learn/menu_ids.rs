//! Names the menus in the game's Learn section. It also names the set of pages that each kind of challenge shows, such
//! as a lesson or a puzzle.

use crate::menus::{GamePages, Menu};

/// The first page of Learn, which leads to all the others.
pub const LEARN_MENU: Menu = Menu::new("learn");
pub const LESSONS_MENU: Menu = Menu::new("lessons");
pub const GLOSSARY_MENU: Menu = Menu::new("glossary");
pub const PUZZLES_MENU: Menu = Menu::new("puzzles");
/// The list of all openers.
pub const OPENERS_MENU: Menu = Menu::new("openers");
/// The page of one opener, with pictures of how to build it.
pub const OPENER_MENU: Menu = Menu::new("opener");
/// The page that deals a first bag, and shows the openers that can be built from that bag.
pub const BAG_MENU: Menu = Menu::new("bag");
pub const PERFECT_CLEARS_MENU: Menu = Menu::new("perfect clears");
/// The solutions of the perfect clear that the player is trying.
pub const SOLUTIONS_MENU: Menu = Menu::new("solutions");

pub(super) const LESSON_PAGES: GamePages = GamePages::new("lesson");
pub(super) const OPENER_PAGES: GamePages = GamePages::new("opener trainer");
pub(super) const PERFECT_CLEAR_PAGES: GamePages = GamePages::new("perfect-clear trainer");
pub(super) const PUZZLE_PAGES: GamePages = GamePages::new("puzzle");
