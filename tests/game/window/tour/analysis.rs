//! The tour's replays and reviews.

use bevy::prelude::KeyCode::*;
use minofall::internals::{Menu, Notices, Phrase, Summing, Viewer};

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
            self.stop(&format!("viewer-{name}"), Menu::Viewer);
            self.go_home();
        }
        self.game
            .open_file("game.json", &fixture("replays/sprint.json"));
        self.game.tap(KeyG);
        self.game.wait_out_countdown();
        self.game.wait(8000);
        self.stop("ghost", Menu::None);
        self.go_home();

        let notice = Phrase::new("notice-exported").with("file", "20260102-030405-abcdef.json");
        self.game.world().resource_mut::<Notices>().add(notice);
        self.stop("notice", Menu::Title);
        self.game.choose(&["title-settings"]);
        self.stop("notice-over-a-list", Menu::Settings);
        self.game.get_mut::<Notices>().dismiss();
        let long_notice = Phrase::new("help-program");
        self.game.get_mut::<Notices>().add(long_notice);
        self.stop("long-notice", Menu::Settings);
        self.game.tap(Escape);
        self.game.world().resource_mut::<Notices>().dismiss();
    }

    pub(super) fn review(&mut self) {
        self.game.review(ONE_MISTAKE);
        self.stop("review", Menu::Review);
        self.game.tap(Enter);
        self.stop("board", Menu::Viewer);
        self.game.tap(KeyB);
        self.stop("board-line", Menu::Viewer);
        self.game.tap(Enter);
        self.game.try_move(&[ArrowLeft]);
        self.stop("variation", Menu::None);
        self.game.tap(Escape);
        self.stop("variation-menu", Menu::Pause);
        self.go_home();
        self.game.choose(&["coach-title", "coach-drills"]);
        self.stop("drill", Menu::None);
        self.game.answer(&[ArrowLeft]);
        self.stop("verdict", Menu::Pause);
        self.go_home();
        self.game.review(&lost_round());
        self.stop("defeat", Menu::Review);
        self.game.tap(Enter);
        self.stop("rescue", Menu::None);
        self.game.tap_each(&[Escape, Escape]);
        self.stop("board-round", Menu::Viewer);
        self.go_home();
        self.game.open_file("match.ttrm", &ttrm(&a_match()));
        self.stop("opened", Menu::Opened);
        self.game.choose(&["overview-title"]);
        self.game.wait_for(|game| game.get::<Summing>().is_done());
        self.stop("report", Menu::Overview);
        self.go_home();
        self.game.open_file("config.ttc", CONFIG);
        self.game.world().resource_mut::<Notices>().dismiss();
        self.stop("config", Menu::Confirm);
        self.game.tap(Escape);
    }
}
