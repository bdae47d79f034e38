//! The tour's replays and reviews.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Menu, Notices, OPENED_FILES_MENU, OVERVIEW_MENU, Phrase, REVIEW_MENU, Summing, Viewer,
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
            self.stop(&format!("viewer-{name}"), Menu::VIEWER);
            self.go_home();
        }
        self.game
            .open_file("game.json", &fixture("replays/sprint.json"));
        self.game.tap(KeyG);
        self.game.wait_out_countdown();
        self.game.wait(8000);
        self.stop("ghost", Menu::NONE);
        self.go_home();

        let notice = Phrase::new("notice-exported").with("file", "20260102-030405-abcdef.json");
        self.game.world().resource_mut::<Notices>().add(notice);
        self.stop("notice", Menu::TITLE);
        self.game.choose(&["title-settings"]);
        self.stop("notice-over-a-list", Menu::SETTINGS);
        self.game.get_mut::<Notices>().dismiss();
        let long_notice = Phrase::new("help-program");
        self.game.get_mut::<Notices>().add(long_notice);
        self.stop("long-notice", Menu::SETTINGS);
        self.game.tap(Escape);
        self.game.world().resource_mut::<Notices>().dismiss();
    }

    pub(super) fn review(&mut self) {
        self.game.review(ONE_MISTAKE);
        self.stop("review", REVIEW_MENU);
        self.game.tap(Enter);
        self.stop("board", Menu::VIEWER);
        self.game.tap(KeyB);
        self.stop("board-line", Menu::VIEWER);
        self.game.tap(Enter);
        self.game.try_move(&[ArrowLeft]);
        self.stop("variation", Menu::NONE);
        self.game.tap(Escape);
        self.stop("variation-menu", Menu::PAUSE);
        self.go_home();
        self.game.choose(&["coach-title", "coach-drills"]);
        self.stop("drill", Menu::NONE);
        self.game.answer(&[ArrowLeft]);
        self.stop("verdict", Menu::PAUSE);
        self.go_home();
        self.game.review(&lost_round());
        self.stop("defeat", REVIEW_MENU);
        self.game.tap(Enter);
        self.stop("rescue", Menu::NONE);
        self.game.tap_each(&[Escape, Escape]);
        self.stop("board-round", Menu::VIEWER);
        self.go_home();
        self.game.open_file("match.ttrm", &ttrm(&a_match()));
        self.stop("opened", OPENED_FILES_MENU);
        self.game.choose(&["overview-title"]);
        self.game.wait_for(|game| game.get::<Summing>().is_done());
        self.stop("report", OVERVIEW_MENU);
        self.go_home();
        self.game.open_file("config.ttc", CONFIG);
        self.game.world().resource_mut::<Notices>().dismiss();
        self.stop("config", Menu::CONFIRM);
        self.game.tap(Escape);
    }
}
