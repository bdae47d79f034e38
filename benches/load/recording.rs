//! The games that the clients play back.
//!
//! Both seats play the same game of the bot's, so each attack is relayed and then cancels its twin.
//! No garbage rises, and the recording therefore holds however late the attacks arrive.

use minofall::internals::{
    Action, BOT_HANDLING, BotPlayer, Handicap, Input, InputEvent, Mode, Simulation, Timing,
    bot::Skill,
    protocol::{Chunk, RoundPlan, SeatOptions, checksum},
};

pub const SEED: u64 = 14;
/// About 2.7 pieces a second.
const LEVEL: u32 = 9;
/// When the second seat throws the round away.
const PLAY_FOR: u32 = 50_000;
const REPORT_EVERY: u32 = 50;

pub struct Report {
    pub chunk: Chunk,
    pub checksum: u32,
    /// The millisecond of the attack in it.
    pub attack: Option<u32>,
}

/// Each seat's reports, as the game would send them: at a lock, and else every 50 ms.
pub fn record() -> [Vec<Report>; 2] {
    let plan = RoundPlan {
        rules: Default::default(),
        zero: 0,
        mode: Mode::Versus,
        seed: SEED,
        handicaps: vec![Handicap::default(); 2],
        leaderboard: None,
        is_ranked: false,
    };
    let setup = |seat| {
        plan.board(
            seat,
            &SeatOptions {
                handling: BOT_HANDLING,
                held: Vec::new(),
            },
        )
    };
    let mut bot = BotPlayer::new(Skill::at_level(LEVEL), Timing::Blocking, SEED).alone_in(setup(0));
    bot.advance(PLAY_FOR).unwrap();
    let played = bot.game().players[0].inputs().to_vec();
    let drops = (1..40).map(|nth| Input {
        time: PLAY_FOR + nth * 20,
        event: InputEvent::Tap(Action::HardDrop),
    });
    let thrown = played.iter().copied().chain(drops).collect();
    [(0, played), (1, thrown)]
        .map(|(seat, inputs)| reports(Simulation::new(setup(seat), vec![inputs])))
}

fn reports(mut simulation: Simulation) -> Vec<Report> {
    let (mut reports, mut entries, mut until) = (Vec::new(), 0, 0);
    for time in 0..PLAY_FOR + 2000 {
        simulation.run_through(time);
        let game = simulation.game();
        let lock = game.players[0]
            .locks()
            .last()
            .filter(|lock| lock.time == time);
        if game.clock.upcoming() > until && (lock.is_some() || time + 1 >= until + REPORT_EVERY) {
            reports.push(Report {
                chunk: Chunk::since(&game, entries, until),
                checksum: checksum(&game.players[0]),
                attack: lock.and_then(|lock| lock.sent).map(|_| time),
            });
            (entries, until) = (game.players[0].inputs().len(), game.clock.upcoming());
        }
    }
    reports
}
