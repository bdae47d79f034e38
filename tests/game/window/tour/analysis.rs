//! Visits the screens for watching replays and reviewing games, as part of the layout tests' tour.

use bevy::prelude::KeyCode::{ArrowLeft, Enter, Escape, KeyB, KeyG};
use minofall::internals::{
    Menu, Notices, OPENED_FILES_MENU, OVERVIEW_MENU, OverviewProgress, Phrase, REVIEW_MENU, Viewer,
};

use super::Tour;
use crate::{
    coach::{ONE_MISTAKE, lost_round},
    harness::fixture,
    import::files::{CONFIG, a_match, ttrm},
};

impl Tour<'_> {
    pub(super) fn replays(&mut self) {
        for path in [
            "replays/marathon",
            "replays/custom",
            "replays/versus",
            "online-round",
        ] {
            let file = fixture(&format!("{path}.json"));
            let name = path.trim_start_matches("replays/");
            self.game.open_file("game.json", &file);
            let middle = self.game.get::<Viewer>().duration() / 2;
            self.game.seek(middle);
            self.check_screen(&format!("viewer-{name}"), Menu::VIEWER);
            self.return_to_title();
        }
        self.game
            .open_file("game.json", &fixture("replays/sprint.json"));
        self.game.tap(KeyG);
        self.game.wait_out_countdown();
        self.game.wait(8000);
        self.check_screen("ghost", Menu::NONE);
        self.return_to_title();

        let notice = Phrase::new("notice-exported").with("file", "20260102-030405-abcdef.json");
        self.game.world().resource_mut::<Notices>().add(notice);
        self.check_screen("notice", Menu::TITLE);
        self.game.choose(&["title-settings"]);
        self.check_screen("notice-over-a-list", Menu::SETTINGS);
        self.game.get_mut::<Notices>().dismiss();
        let long_notice = Phrase::new("help-program");
        self.game.get_mut::<Notices>().add(long_notice);
        self.check_screen("long-notice", Menu::SETTINGS);
        self.game.tap(Escape);
        self.game.world().resource_mut::<Notices>().dismiss();
    }

    pub(super) fn review(&mut self) {
        self.game.review(ONE_MISTAKE);
        self.check_screen("review", REVIEW_MENU);
        self.game.tap(Enter);
        self.check_screen("board", Menu::VIEWER);
        self.game.tap(KeyB);
        self.check_screen("board-line", Menu::VIEWER);
        self.game.tap(Enter);
        self.game.try_move(&[ArrowLeft]);
        self.check_screen("variation", Menu::NONE);
        self.game.tap(Escape);
        self.check_screen("variation-menu", Menu::PAUSE);
        self.return_to_title();
        self.game.choose(&["coach-title", "coach-drills"]);
        self.check_screen("drill", Menu::NONE);
        self.game.answer(&[ArrowLeft]);
        self.check_screen("verdict", Menu::PAUSE);
        self.return_to_title();
        self.game.review(&lost_round());
        self.check_screen("defeat", REVIEW_MENU);
        self.game.tap(Enter);
        self.check_screen("rescue", Menu::NONE);
        self.game.tap_each(&[Escape, Escape]);
        self.check_screen("board-round", Menu::VIEWER);
        self.return_to_title();
        self.game.open_file("match.ttrm", &ttrm(&a_match()));
        self.check_screen("opened", OPENED_FILES_MENU);
        self.game.choose(&["overview-title"]);
        self.game
            .wait_for(|game| game.get::<OverviewProgress>().is_done());
        self.check_screen("report", OVERVIEW_MENU);
        self.return_to_title();
        self.game.open_file("config.ttc", CONFIG);
        self.game.world().resource_mut::<Notices>().dismiss();
        self.check_screen("config", Menu::CONFIRM);
        self.game.tap(Escape);
    }
}
