//! Visits every screen of online play, with the longest names and a full room, for the layout tests.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    AnswerReceived, IDENTITY_MENU, InRoom, LEADERBOARD_MENU, LINK_MENU, MATCH_MENU, Menu, Mode,
    ONLINE_MENU, PROFILE_MENU, QUICK_MATCH_MENU, ROOM_MENU, SEAT_MENU, SEATS_MENU, ServerAnswer,
    TouchStyle,
    protocol::{Leaderboard, MatchProgress, Placing, Profile, Standings},
};

use super::{
    cluster::player,
    network::{ROOM, SimulatedServer},
};
use crate::harness::TestGame;

struct Tour<'a> {
    game: &'a mut TestGame,
    friend: TestGame,
    server: SimulatedServer,
    look: &'a mut dyn FnMut(&mut TestGame, &str),
}

/// Visits each online screen in `game`, and calls `look` there with a name for the screen.
pub fn tour(game: &mut TestGame, look: &mut dyn FnMut(&mut TestGame, &str)) {
    let server = SimulatedServer::new(false, 1);
    let mut friend = TestGame::new();
    server.plug_in(game, 0);
    server.plug_in(&mut friend, 1);
    server.with_link(0, |link| link.delay = 24);
    let mut tour = Tour {
        game,
        friend,
        server,
        look,
    };
    tour.hub();
    tour.duel();
    tour.full_room();
    tour.results();
}

impl Tour<'_> {
    fn run(&mut self, millis: u64) {
        for _ in 0..millis / 100 {
            self.server.frame(100, [&mut *self.game, &mut self.friend]);
        }
    }

    /// Waits briefly, checks that `menu` is open, and passes the screen to `look`.
    fn visit(&mut self, name: &str, menu: Menu) {
        self.run(500);
        assert_eq!(self.game.menu(), menu, "{name}");
        (self.look)(self.game, &format!("online-{name}"));
    }

    fn hub(&mut self) {
        self.game.choose(&["title-online"]);
        self.visit("first", ONLINE_MENU);
        self.game.choose(&["online-address"]);
        self.visit("address", Menu::TEXT_FIELD);
        self.game.type_line("127.0.0.1:8373");
        self.visit("hub", ONLINE_MENU);
        self.game.choose(&["online-quick"]);
        self.run(5000);
        self.visit("seeking", QUICK_MATCH_MENU);
        self.game.tap(Escape);
    }

    fn start_match(&mut self) {
        self.run(500);
        for game in [&mut *self.game, &mut self.friend] {
            game.go_to_row(0);
            game.tap(Enter);
        }
        self.run(4000);
        self.game.place_pieces(14);
        self.friend.place_pieces(18);
        self.run(3000);
    }

    fn duel(&mut self) {
        self.game.choose(&["online-join"]);
        self.game.type_line(ROOM);
        self.visit("room", ROOM_MENU);
        self.game.choose(&["online-invite"]);
        self.visit("invite", LINK_MENU);
        self.game.tap(Escape);

        self.friend.choose(&["title-online", "online-address"]);
        self.friend.type_line(ROOM);
        self.start_match();
        self.visit("duel", Menu::NONE);
        self.game.tap(Escape);
        self.visit("menu", Menu::PAUSE);
        self.game.tap(Escape);
        self.friend.tap_each(&[Space; 20]);
        self.visit("round-won", Menu::NONE);
        self.server.set_hidden(1, true);
        self.run(2000);
        self.visit("waiting", Menu::NONE);
        self.server.set_hidden(1, false);
        self.run(4000);
        self.friend.tap_each(&[Space; 20]);
        self.run(3000);
        self.visit("after-the-match", ROOM_MENU);
    }

    fn full_room(&mut self) {
        self.game.choose(&["online-add-bot"; 6]);
        self.visit("full-room", ROOM_MENU);
        self.game.choose(&["online-seats"]);
        self.visit("seats", SEATS_MENU);
        self.game.go_to_row(4);
        self.game.tap(Enter);
        self.game.choose(&["versus-attack"]);
        self.visit("seat", SEAT_MENU);
        self.game.tap_each(&[Escape; 2]);

        self.start_match();
        self.visit("eight", Menu::NONE);
        self.game
            .change_settings(|settings| settings.devices.touch = TouchStyle::Buttons);
        self.server.cut(0, 3000, false);
        self.run(2000);
        self.visit("eight-with-buttons-and-no-link", Menu::NONE);
        self.game
            .change_settings(|settings| settings.devices.touch = TouchStyle::Gestures);
        self.run(2000);
        self.game.tap_each(&[Space; 20]);
        self.visit("out", Menu::NONE);

        self.game.tap(Escape);
        self.game.choose(&["online-forfeit"]);
        self.game.answer_yes();
        self.game.choose(&["online-join"]);
        self.game.type_line("friday");
        self.visit("watching", Menu::NONE);
        assert!(self.game.has::<InRoom>());
        self.game.tap(Escape);
        self.game.choose(&["online-leave"]);
    }

    /// Visits the leaderboard, profile and account pages. The simulated server does not answer their requests, so this
    /// function supplies the answers.
    fn results(&mut self) {
        let placing = |place: u32| Placing {
            place,
            player: String::new(),
            name: player(place as usize).name,
            value: 19_000 + 1237 * i64::from(place),
            replay: None,
        };
        self.game.choose(&["online-leaderboards"]);
        self.game
            .trigger(AnswerReceived(ServerAnswer::Standings(Standings {
                leaderboard: Leaderboard::Sprint,
                mode: Some(Mode::Sprint),
                day: None,
                top: (1..=50).map(placing).collect(),
                own_placing: Some(placing(87)),
                has_tried_today: false,
            })));
        self.visit("leaderboard", LEADERBOARD_MENU);
        self.game.tap(Escape);

        let mut played = self.server.stored[1].clone();
        assert_eq!(played.progress, MatchProgress::Over(Some(0)));
        played.seats[0].rating_change = Some(162);
        played.seats[1].rating_change = Some(-162);
        self.game.choose(&["online-profile"]);
        self.game
            .trigger(AnswerReceived(ServerAnswer::Profile(Profile {
                player: player(0),
                matches: vec![played; 3],
            })));
        self.visit("profile", PROFILE_MENU);
        self.game.go_to_row(0);
        self.game.tap(Enter);
        self.visit("match", MATCH_MENU);
        self.game.tap(Escape);
        self.game.choose(&["online-identity", "online-make-code"]);
        self.game.trigger(AnswerReceived(ServerAnswer::TransferCode(
            "WM4WM-8WM2W".into(),
        )));
        self.visit("identity", IDENTITY_MENU);
        self.game.choose(&["online-recovery-code"]);
        self.visit("recovery-code", IDENTITY_MENU);
    }
}
