//! Records the games that the load test's clients play back.
//!
//! Both seats play the same game, which the bot played. Each attack is therefore relayed by the server and then
//! cancelled by the opponent's identical attack. No garbage ever rises, so the recording stays valid however late the
//! attacks arrive.

use minofall::internals::{
    Action, BOT_HANDLING, BotPlayer, BotTiming, Handicap, Input, InputEvent, Mode, Simulation,
    VersusRules,
    bot::Skill,
    protocol::{LogChunk, RoundPlan, SeatOptions, board_checksum},
};

pub const SEED: u64 = 14;
/// The level of the bot that plays the recorded game. It places about 2.7 pieces a second.
const LEVEL: u32 = 9;
/// The milliseconds of normal play. After this time the second seat loses on purpose, to end the round.
const PLAY_FOR: u32 = 50_000;
/// The longest time between two reports, in milliseconds.
const REPORT_EVERY: u32 = 50;

/// One message in which a client sends the next part of its input log to the server.
pub struct Report {
    pub chunk: LogChunk,
    pub checksum: u32,
    /// The game's millisecond of the attack in this report, if the report has an attack.
    pub attack_time: Option<u32>,
}

/// Returns each seat's reports as a real client would send them: at every lock, and otherwise every 50 ms.
pub fn record() -> [Vec<Report>; 2] {
    let plan = RoundPlan {
        rules: VersusRules::default(),
        start_time: 0,
        mode: Mode::Versus,
        seed: SEED,
        handicaps: vec![Handicap::default(); 2],
        leaderboard: None,
        is_ranked: false,
    };
    let setup = |seat| {
        plan.board_setup(
            seat,
            &SeatOptions {
                handling: BOT_HANDLING,
                held: Vec::new(),
            },
        )
    };
    let mut bot =
        BotPlayer::new(Skill::at_level(LEVEL), BotTiming::Blocking, SEED).into_simulation(setup(0));
    bot.advance(PLAY_FOR).unwrap();
    let played = bot.game().players[0].inputs().to_vec();
    // The second seat tops out by hard-dropping a piece every 20 ms.
    let drops = (1..40).map(|nth| Input {
        time: PLAY_FOR + nth * 20,
        event: InputEvent::Tap(Action::HardDrop),
    });
    let played_then_lost = played.iter().copied().chain(drops).collect();
    [
        split_into_reports(Simulation::new(setup(0), vec![played])),
        split_into_reports(Simulation::new(setup(1), vec![played_then_lost])),
    ]
}

fn split_into_reports(mut simulation: Simulation) -> Vec<Report> {
    let mut reports = Vec::new();
    let mut reported_inputs = 0;
    let mut reported_until = 0;
    // The extra two seconds give the second seat time to top out.
    for time in 0..PLAY_FOR + 2000 {
        simulation.run_through(time);
        let game = simulation.game();
        let lock = game.players[0]
            .locks()
            .last()
            .filter(|lock| lock.time == time);
        let has_advanced = game.clock.upcoming() > reported_until;
        let is_report_due = lock.is_some() || time + 1 >= reported_until + REPORT_EVERY;
        if has_advanced && is_report_due {
            let has_attacked = lock.is_some_and(|lock| lock.sent.is_some());
            reports.push(Report {
                chunk: LogChunk::since(&game, reported_inputs, reported_until),
                checksum: board_checksum(&game.players[0]),
                attack_time: has_attacked.then_some(time),
            });
            reported_inputs = game.players[0].inputs().len();
            reported_until = game.clock.upcoming();
        }
    }
    reports
}
