//! Visits the lessons, puzzles, trainers and practice mode, as part of the layout tests' tour.

use bevy::prelude::KeyCode::{ArrowUp, Digit2, Enter, Escape, KeyH, KeyI, KeyO, KeyS, KeyT, Space};
use minofall::internals::{
    BeginLesson, FinesseTarget, FinesseTrainer, LINK_MENU, Lesson, Menu, OpenFumen, POSITION_MENU,
    POSITIONS_MENU, PUZZLES_MENU, Piece, SOLUTIONS_MENU,
};

use super::Tour;

impl Tour<'_> {
    pub(super) fn learning(&mut self) {
        self.return_to_title();
        self.game.choose(&["coach-title"]);
        self.game
            .trigger(BeginLesson(Lesson::named("cancel").unwrap()));
        self.game.settle();
        self.check_screen("lesson", Menu::NONE);
        self.game.tap(Space);
        self.check_screen("lesson-miss", Menu::NONE);
        self.game.wait_out_ending();
        self.check_screen("lesson-missed", Menu::PAUSE);
        self.game
            .trigger(BeginLesson(Lesson::named("opener").unwrap()));
        self.game.settle();
        self.check_screen("lesson-outline", Menu::NONE);
        self.solve("lesson-result");
        self.game.choose(&[
            "exercise-leave",
            "openers-title",
            "opener-dt-cannon",
            "openers-train",
        ]);
        self.check_screen("opener-trainer", Menu::NONE);
        self.solve("opener-result");
        self.return_to_title();
        self.game
            .choose(&["coach-title", "puzzles-title", "theme-survive"]);
        self.check_screen("puzzle", Menu::NONE);
        self.solve("puzzle-result");
        self.game.tap_each(&[Enter, KeyH, Escape]);
        self.check_screen("puzzle-pause", Menu::PAUSE);
        self.game.choose(&["puzzles-share"]);
        self.check_screen("puzzle-link", LINK_MENU);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave"]);
        self.check_screen("puzzles-rated", PUZZLES_MENU);
        self.game.tap(Escape);
        self.game.choose(&["perfect-title", "perfect-empty"]);
        self.game.wait_for_solver();
        self.game.tap(Escape);
        self.game.choose(&["perfect-solutions"]);
        self.check_screen("perfect-solutions", SOLUTIONS_MENU);
        self.return_to_title();
        self.game
            .choose(&["coach-title", "perfect-title", "opener-pco"]);
        self.game.wait_for_solver();
        self.game.play_moves(&[self.game.spoiling_move()]);
        self.game.wait_for_solver();
        self.game.wait_out_ending();
        self.check_screen("perfect-missed", Menu::PAUSE);
        self.return_to_title();
    }

    /// Solves the current exercise, and checks the screen that shows its result.
    fn solve(&mut self, name: &str) {
        self.game.solve();
        self.game.wait_out_ending();
        self.check_screen(name, Menu::PAUSE);
    }

    pub(super) fn exercises(&mut self) {
        self.game.choose(&["coach-title", "coach-finesse"]);
        // After a miss, the finesse trainer lists the correct keys. The placement chosen here needs the most keys, so
        // it gives the longest text.
        let is_far = |FinesseTarget(at): &FinesseTarget| {
            (at.piece, at.rotation, at.bottom_left().0) == (Piece::T, 2, 1)
        };
        self.game.get_mut::<FinesseTrainer>().target =
            FinesseTarget::all().into_iter().find(is_far).unwrap();
        self.game.tap(Space);
        self.check_screen("finesse", Menu::NONE);
        self.game.tap(Escape);
        self.game.choose(&["exercise-leave", "coach-practice"]);
        self.game.trigger(OpenFumen("v115@vhBVPJAAA".into()));
        self.game.settle();
        self.game.place_pieces(5);
        self.check_screen("practice", Menu::NONE);
        self.game.tap(Escape);
        self.check_screen("practice-menu", Menu::PAUSE);
        self.game.choose(&["positions-keep", "practice-edit"]);
        self.game.tap_each(&[ArrowUp, Enter]);
        self.check_screen("edit-board", Menu::PAUSE);
        self.game.tap(Digit2);
        self.game.tap_each(&[KeyI, KeyO, KeyT, KeyS].repeat(4));
        self.check_screen("edit-queue", Menu::PAUSE);
        self.game.tap_each(&[Escape, Escape]);
        self.game.choose(&["positions-title"]);
        self.check_screen("positions", POSITIONS_MENU);
        self.game.tap(Enter);
        self.check_screen("position", POSITION_MENU);
    }
}
