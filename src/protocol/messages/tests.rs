//! Pins the JSON of every message. Released clients and servers depend on these exact bytes.

use std::{collections::HashSet, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};

use super::{family::Family, *};
use crate::{
    protocol::*,
    rules::{Action, Handicap, Handling, Mode, VersusRules},
    sim::{Input, InputEvent},
};

/// Checks that `message` is encoded as `json`, and that `json` is decoded as `message`.
#[track_caller]
fn assert_json<T: Serialize + DeserializeOwned + PartialEq + Debug>(message: T, json: &str) {
    assert_eq!(to_json(&message), json);
    assert_eq!(serde_json::from_str::<T>(json).unwrap(), message);
}

#[track_caller]
fn assert_request(request: impl Into<Request>, json: &str) {
    assert_json(request.into(), json);
}

#[track_caller]
fn assert_reply(reply: impl Into<Reply>, json: &str) {
    assert_json(reply.into(), json);
}

const PLAYER: &str =
    r#"{"id":"p1","name":"Ada","rating":{"value":1500,"is_provisional":true},"bot_level":null}"#;

fn player() -> OnlinePlayer {
    OnlinePlayer {
        id: "p1".into(),
        name: "Ada".into(),
        rating: Some(Rating {
            value: 1500,
            is_provisional: true,
        }),
        bot_level: None,
    }
}

const OPTIONS_JSON: &str = r#"{"seats":4,"rounds":3,"rules":"league","starts_when_full":true}"#;
const OPTIONS: RoomOptions = RoomOptions {
    seats: 4,
    rounds: 3,
    rules: VersusRules::League,
    starts_when_full: true,
};

const HANDICAP_JSON: &str = r#"{"attack_percent":50,"start_rows":2}"#;
const HANDICAP: Handicap = Handicap {
    attack_percent: 50,
    start_rows: 2,
};

const INPUT_JSON: &str = r#"[7,{"out":1}]"#;
const INPUT: Input = Input {
    time: 7,
    event: InputEvent::Out(1),
};

fn match_view() -> MatchView {
    MatchView {
        id: "m1".into(),
        is_rated: true,
        started_at: 9,
        wins_needed: 3,
        rounds: 1,
        seats: vec![SeatView {
            player: player(),
            wins: 1,
            state: SeatState::Playing,
            rating_change: Some(-4),
        }],
        progress: MatchProgress::Playing,
    }
}

fn match_json() -> String {
    let seat = format!(r#"{{"player":{PLAYER},"wins":1,"state":"playing","rating_change":-4}}"#);
    format!(
        r#"{{"id":"m1","is_rated":true,"started_at":9,"target":3,"rounds":1,"seats":[{seat}],"progress":"playing"}}"#
    )
}

#[test]
fn connection_messages_keep_their_json() {
    let hello = Hello {
        version: [2, 3],
        token: Some("t".into()),
        name: "Ada".into(),
        bot_level: Some(5),
        options: None,
        needs_existing_room: true,
    };
    assert_request(
        ConnectionRequest::Hello(hello),
        r#"{"hello":{"version":[2,3],"token":"t","name":"Ada","bot_level":5,"options":null,"needs_existing_room":true}}"#,
    );
    assert_request(ConnectionRequest::Ping(12), r#"{"ping":12}"#);
    assert_request(ConnectionRequest::Leave, r#""leave""#);

    let greeting = Greeting {
        version: [2, 3],
        database: "d".into(),
        has_older_tokens: false,
    };
    assert_reply(
        ConnectionReply::Greeting(greeting),
        r#"{"greeting":{"version":[2,3],"database":"d","has_older_tokens":false}}"#,
    );
    assert_reply(
        ConnectionReply::Welcome {
            player: player(),
            token: None,
            now: 5,
            is_new_room: true,
        },
        &format!(r#"{{"welcome":{{"player":{PLAYER},"token":null,"now":5,"is_new_room":true}}}}"#),
    );
    assert_reply(
        ConnectionReply::Pong { sent: 1, now: 2 },
        r#"{"pong":{"sent":1,"now":2}}"#,
    );
    assert_reply(
        ConnectionReply::Refused(Refusal::BadName),
        r#"{"refused":"bad_name"}"#,
    );
    assert_reply(
        ConnectionReply::Closed(Refusal::TooFast),
        r#"{"closed":"too_fast"}"#,
    );
}

#[test]
fn account_messages_keep_their_json() {
    assert_request(AccountRequest::Rename("Ada".into()), r#"{"rename":"Ada"}"#);
    assert_request(AccountRequest::MakeCode, r#""make_code""#);
    assert_request(AccountRequest::Redeem("c".into()), r#"{"redeem":"c"}"#);
    assert_request(AccountRequest::DeleteAccount, r#""delete_account""#);

    assert_reply(
        AccountReply::Renamed(player()),
        &format!(r#"{{"renamed":{PLAYER}}}"#),
    );
    assert_reply(AccountReply::Code("c".into()), r#"{"code":"c"}"#);
    assert_reply(AccountReply::Token("t".into()), r#"{"token":"t"}"#);
}

#[test]
fn records_messages_keep_their_json() {
    assert_request(RecordsRequest::Profile("p1".into()), r#"{"profile":"p1"}"#);
    assert_request(
        RecordsRequest::Standings(Leaderboard::Dig),
        r#"{"standings":"dig"}"#,
    );
    assert_request(RecordsRequest::Replay("r".into()), r#"{"replay":"r"}"#);
    assert_request(RecordsRequest::Match("m1".into()), r#"{"match":"m1"}"#);
    assert_request(RecordsRequest::RunEnd(8), r#"{"run_end":8}"#);
    assert_request(
        RecordsRequest::Upload {
            text: "x".into(),
            is_last: true,
        },
        r#"{"upload":{"text":"x","is_last":true}}"#,
    );

    let match_json = match_json();
    let profile = Profile {
        player: player(),
        matches: vec![match_view()],
    };
    assert_reply(
        RecordsReply::Profile(profile),
        &format!(r#"{{"profile":{{"player":{PLAYER},"matches":[{match_json}]}}}}"#),
    );
    let standings = Standings {
        leaderboard: Leaderboard::Daily,
        mode: Some(Mode::Sprint),
        day: Some("2025-01-02".into()),
        top: vec![Placing {
            place: 1,
            player: "p1".into(),
            name: "Ada".into(),
            value: 40,
            replay: None,
        }],
        own_placing: None,
        has_tried_today: true,
    };
    assert_reply(
        RecordsReply::Standings(standings),
        concat!(
            r#"{"standings":{"leaderboard":"daily","mode":"sprint","day":"2025-01-02","#,
            r#""top":[{"place":1,"player":"p1","name":"Ada","value":40,"replay":null}],"#,
            r#""own":null,"has_tried_today":true}}"#,
        ),
    );
    assert_reply(RecordsReply::Replay("x".into()), r#"{"replay":"x"}"#);
    assert_reply(RecordsReply::Shared("r".into()), r#"{"shared":"r"}"#);
    assert_reply(
        RecordsReply::Match("m1".into(), Some(match_view())),
        &format!(r#"{{"match":["m1",{match_json}]}}"#),
    );
    assert_reply(
        RecordsReply::RunEnd(8, RunEnd::Best(2)),
        r#"{"run_end":[8,{"best":2}]}"#,
    );
}

#[test]
fn matchmaking_messages_keep_their_json() {
    assert_request(MatchmakingRequest::Seek(true), r#"{"seek":true}"#);
    assert_request(
        MatchmakingRequest::Run(RunRequest::ranked(Leaderboard::Ultra)),
        r#"{"run":{"leaderboard":"ultra","is_practice":false}}"#,
    );
    assert_reply(
        MatchmakingReply::Paired(RoomName::parse("abc").unwrap()),
        r#"{"paired":"abc"}"#,
    );
}

#[test]
fn room_messages_keep_their_json() {
    assert_request(RoomRequest::Sit(true), r#"{"sit":true}"#);
    assert_request(RoomRequest::Ready(false), r#"{"ready":false}"#);
    assert_request(
        RoomRequest::Configure(OPTIONS),
        &format!(r#"{{"configure":{OPTIONS_JSON}}}"#),
    );
    assert_request(RoomRequest::AddBot(3), r#"{"add_bot":3}"#);
    assert_request(RoomRequest::Unseat("p1".into()), r#"{"unseat":"p1"}"#);
    assert_request(
        RoomRequest::SetHandicap("p1".into(), HANDICAP),
        &format!(r#"{{"set_handicap":["p1",{HANDICAP_JSON}]}}"#),
    );

    let view = RoomView {
        options: OPTIONS,
        is_rated: false,
        host: Some("p1".into()),
        seated: vec![MemberView {
            player: player(),
            is_ready: true,
            is_present: true,
            is_idle: false,
            handicap: HANDICAP,
        }],
        watchers: 2,
        accept_by: None,
        starts_at: Some(6),
        latest_match: None,
        last_run: Some((8, RunEnd::Late)),
        has_open_run: false,
    };
    let member = format!(
        r#"{{"player":{PLAYER},"is_ready":true,"is_present":true,"is_idle":false,"handicap":{HANDICAP_JSON}}}"#
    );
    assert_reply(
        RoomReply::View(view),
        &format!(
            r#"{{"room":{{"options":{OPTIONS_JSON},"is_rated":false,"host":"p1","seated":[{member}],"watchers":2,"accept_by":null,"starts_at":6,"latest":null,"run":[8,"late"],"has_open_run":false}}}}"#
        ),
    );
}

#[test]
fn round_messages_keep_their_json() {
    let chunk = LogChunk {
        seat_options: Some(SeatOptions {
            handling: Handling::default(),
            held: vec![(Action::Left, 30)],
        }),
        inputs: vec![INPUT],
        until: 50,
    };
    let handling = to_json(&Handling::default());
    let opening = format!(r#"{{"handling":{handling},"held":[["left",30]]}}"#);
    let chunk_json = format!(r#"{{"opening":{opening},"entries":[{INPUT_JSON}],"until":50}}"#);
    assert_request(
        RoundRequest::Report {
            lease: 1,
            chunk: chunk.clone(),
            checksum: 2,
        },
        &format!(r#"{{"report":{{"lease":1,"chunk":{chunk_json},"checksum":2}}}}"#),
    );
    assert_request(RoundRequest::Away(true), r#"{"away":true}"#);

    let view = RoundView {
        plan: RoundPlan {
            start_time: 8,
            mode: Mode::Versus,
            rules: VersusRules::Modern,
            seed: 4,
            handicaps: vec![HANDICAP],
            leaderboard: None,
            is_ranked: true,
        },
        input_logs: vec![LogChunk::default()],
        lease: Some(Lease {
            seat: 0,
            number: 1,
            inbox: vec![INPUT],
        }),
    };
    let plan = format!(
        r#"{{"zero":8,"mode":"versus","rules":"modern","seed":4,"handicaps":[{HANDICAP_JSON}],"leaderboard":null,"is_ranked":true}}"#
    );
    let lease = format!(r#"{{"seat":0,"number":1,"inbox":[{INPUT_JSON}]}}"#);
    assert_reply(
        RoundReply::View(view),
        &format!(r#"{{"round":{{"plan":{plan},"scripts":[{{"until":0}}],"lease":{lease}}}}}"#),
    );
    assert_reply(
        RoundReply::InputLog(1, chunk),
        &format!(r#"{{"script":[1,{chunk_json}]}}"#),
    );
    assert_reply(
        RoundReply::Input(INPUT),
        &format!(r#"{{"entry":{INPUT_JSON}}}"#),
    );
}

#[test]
fn the_states_of_a_match_and_a_run_keep_their_json() {
    assert_json(MatchProgress::Saving, r#""saving""#);
    assert_json(
        MatchProgress::Between(RoundEnd::Won(1)),
        r#"{"between":{"won":1}}"#,
    );
    assert_json(
        MatchProgress::Waiting { seat: 1, until: 2 },
        r#"{"waiting":{"seat":1,"until":2}}"#,
    );
    assert_json(MatchProgress::Over(None), r#"{"over":null}"#);
    assert_json([RoundEnd::Drawn, RoundEnd::Void], r#"["drawn","void"]"#);
    assert_json(
        [
            SeatState::Late(3),
            SeatState::Away,
            SeatState::Out(OutReason::ToppedOut),
        ],
        r#"[{"late":3},"away",{"out":"topped_out"}]"#,
    );
    assert_json(
        [
            OutReason::Late,
            OutReason::Away,
            OutReason::BadReport,
            OutReason::Left,
        ],
        r#"["late","away","bad_report","left"]"#,
    );
    assert_json(
        [
            RunEnd::NotBest(2),
            RunEnd::SecondTry,
            RunEnd::Unfinished,
            RunEnd::TooFast,
            RunEnd::NotListed,
        ],
        r#"[{"not_best":2},"second_try","unfinished","too_fast","not_listed"]"#,
    );
}

#[test]
fn every_refusal_keeps_its_name() {
    let names = "version bad_message too_fast too_slow busy stopping database replaced room_full \
        too_many_rooms too_many_uploads not_accepted deleted not_found bad_code bad_name \
        reserved_name bad_replay unknown_token no_such_room room_lost daily_not_tried";
    for name in names.split(' ') {
        let json = format!(r#""{name}""#);
        let refusal: Refusal = serde_json::from_str(&json).unwrap();
        assert_eq!(to_json(&refusal), json);
    }
}

#[test]
fn a_message_may_be_written_in_any_equivalent_json() {
    for (written, canonical) in [
        (r#" { "ping" : 1 } "#, r#"{"ping":1}"#),
        (r#"{"p\u0069ng":1}"#, r#"{"ping":1}"#),
        (r#"{"leave":null}"#, r#""leave""#),
        (
            r#"{"upload":["x",true]}"#,
            r#"{"upload":{"text":"x","is_last":true}}"#,
        ),
        (
            r#"{"upload":{"is_last":true,"extra":0,"text":"x"}}"#,
            r#"{"upload":{"text":"x","is_last":true}}"#,
        ),
    ] {
        let request: Request = serde_json::from_str(written).unwrap();
        assert_eq!(to_json(&request), canonical);
    }
}

#[test]
fn a_malformed_message_is_an_error_that_names_the_fault() {
    for (json, fault) in [
        ("", "EOF while parsing"),
        ("3", "expected value"),
        ("null", "expected value"),
        ("[]", "expected value"),
        ("{}", "line 1 column 2"),
        (r#""dance""#, "unknown variant `dance`"),
        (r#"{"pong":{"sent":1,"now":2}}"#, "unknown variant `pong`"),
        (r#"{"room":{"sit":true}}"#, "unknown variant `room`"),
        (r#""ping""#, "invalid type: unit variant"),
        (r#"{"ping":"1"}"#, "expected u64"),
        (r#"{"leave":1}"#, "expected unit"),
        (r#"{"ping":1,"sit":true}"#, "expected value"),
        (r#"{"ping":1} x"#, "trailing characters"),
        (r#"{"upload":{"text":"x"}}"#, "missing field `is_last`"),
    ] {
        let error = serde_json::from_str::<Request>(json).unwrap_err();
        assert!(error.to_string().contains(fault), "{json}: {error}");
    }
    for (json, fault) in [
        (r#"{"ping":1}"#, "unknown variant `ping`"),
        (r#"{"closed":"bored"}"#, "unknown variant `bored`"),
        (r#"{"paired":"a b"}"#, "a room's name has"),
    ] {
        let error = serde_json::from_str::<Reply>(json).unwrap_err();
        assert!(error.to_string().contains(fault), "{json}: {error}");
    }
}

/// Returns the `NAMES` list of the message enum `F`, after checking that it matches the variant names that serde has
/// derived.
pub(super) fn checked_names<F: Family + DeserializeOwned + Debug>() -> &'static [&'static str] {
    // Serde's error for an unknown variant quotes that variant, and then every known variant.
    let error = serde_json::from_str::<F>(r#""unknown""#)
        .unwrap_err()
        .to_string();
    let quoted: Vec<&str> = error.split('`').skip(1).step_by(2).collect();
    assert_eq!(F::NAMES, &quoted[1..]);
    F::NAMES
}

#[test]
fn every_message_is_listed_by_exactly_one_family() {
    for names in [Request::checked_names(), Reply::checked_names()] {
        let distinct: HashSet<_> = names.iter().collect();
        assert_eq!(distinct.len(), names.len(), "{names:?}");
    }
}
