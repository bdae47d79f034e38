//! The tour's lessons, puzzles, trainers and practice.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    BeginLesson, LINK_MENU, Lesson, Menu, OpenFumen, POSITION_MENU, POSITIONS_MENU, PUZZLES_MENU,
    Piece, SOLUTIONS_MENU, Target, Trainer,
};

use super::Tour;

impl Tour<'_> {
    pub(super) fn learning(&mut self) {
        self.go_home();
        self.game.choose(&["coach-title"]);
        self.game
            .trigger(BeginLesson(Lesson::named("cancel").unwrap()));
        self.game.settle();
        self.stop("lesson", Menu::NONE);
        self.game.tap(Space);
        self.stop("lesson-miss", Menu::NONE);
        self.game.wait_out_ending();
        self.stop("lesson-missed", Menu::PAUSE);
        self.game
            .trigger(BeginLesson(Lesson::named("opener").unwrap()));
        self.game.settle();
        self.stop("lesson-outline", Menu::NONE);
        self.solve("lesson-result");
        self.game.choose(&[
            "exercise-leave",
            "openers-title",
            "opener-dt-cannon",
            "openers-train",
        ]);
        self.stop("opener-trainer", Menu::NONE);
        self.solve("opener-result");
        self.go_home();
        self.game
            .choose(&["coach-title", "puzzles-title", "theme-survive"]);
        self.stop("puzzle", Menu::NONE);
        self.solve("puzzle-result");
        self.game.tap_each(&[Enter, KeyH, Escape]);
        self.stop("puzzle-pause", Menu::PAUSE);
        self.game.choose(&["puzzles-share"]);
        self.stop("puzzle-link", LINK_MENU);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave"]);
        self.stop("puzzles-rated", PUZZLES_MENU);
        self.game.tap(Escape);
        self.game.choose(&["perfect-title", "perfect-empty"]);
        self.game.wait_for_solver();
        self.game.tap(Escape);
        self.game.choose(&["perfect-solutions"]);
        self.stop("perfect-solutions", SOLUTIONS_MENU);
        self.go_home();
        self.game
            .choose(&["coach-title", "perfect-title", "opener-pco"]);
        self.game.wait_for_solver();
        self.game.play_moves(&[self.game.spoiling_move()]);
        self.game.wait_for_solver();
        self.game.wait_out_ending();
        self.stop("perfect-missed", Menu::PAUSE);
        self.go_home();
    }

    fn solve(&mut self, name: &str) {
        self.game.solve();
        self.game.wait_out_ending();
        self.stop(name, Menu::PAUSE);
    }

    pub(super) fn exercises(&mut self) {
        self.game.choose(&["coach-title", "coach-finesse"]);
        // A miss names the keys, and this target takes the most.
        let is_far =
            |Target(at): &Target| (at.piece, at.rotation, at.bottom_left().0) == (Piece::T, 2, 1);
        self.game.get_mut::<Trainer>().target = Target::all().into_iter().find(is_far).unwrap();
        self.game.tap(Space);
        self.stop("finesse", Menu::NONE);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave", "coach-practice"]);
        self.game.trigger(OpenFumen("v115@vhBVPJAAA".into()));
        self.game.settle();
        self.game.stack(5);
        self.stop("practice", Menu::NONE);
        self.game.tap(Escape);
        self.stop("practice-menu", Menu::PAUSE);
        self.game.choose(&["positions-keep", "practice-edit"]);
        self.game.tap_each(&[ArrowUp, Enter]);
        self.stop("edit-board", Menu::PAUSE);
        self.game.tap(Digit2);
        self.game.tap_each(&[KeyI, KeyO, KeyT, KeyS].repeat(4));
        self.stop("edit-queue", Menu::PAUSE);
        self.game.tap_each(&[Escape, Escape]);
        self.game.choose(&["positions-title"]);
        self.stop("positions", POSITIONS_MENU);
        self.game.tap(Enter);
        self.stop("position", POSITION_MENU);
    }
}
