//! Records the games that the load test's clients play back.
//!
//! Two bots play one round under the server's own referee. The server under test gets the same seed, so it chooses the same
//! holes, and the recorded garbage matches what it sends. The boards therefore take real garbage, until one tops out.

use minofall::internals::{
    BotPlayer, BotTiming, Handicap, Mode, Simulation, VersusRules,
    bot::Skill,
    protocol::{LogChunk, RoundPlan, board_checksum},
    server::Referee,
};

pub const SEED: u64 = 14;
/// The level of the bots that play the recorded round. Each places about 2.7 pieces a second.
const LEVEL: u32 = 9;
/// With these seeds the round is short enough to end several times in a run, and has plenty of garbage.
const BOT_SEEDS: [u64; 2] = [16, 17];
/// The longest time between two reports, in milliseconds.
const REPORT_EVERY: u32 = 50;

/// One message in which a client sends the next part of its input log to the server.
pub struct Report {
    pub chunk: LogChunk,
    pub checksum: u32,
    /// The game's millisecond of the attack in this report, if the report has an attack.
    pub attack_time: Option<u32>,
}

impl Report {
    /// Returns how many of the report's inputs came from the server, such as incoming garbage.
    pub fn relayed_inputs(&self) -> usize {
        let inputs = self.chunk.inputs.iter();
        inputs.filter(|input| input.event.is_relayed()).count()
    }
}

pub struct RecordedRound {
    /// Each seat's reports as a real client would send them: at every lock, and otherwise every 50 ms.
    pub reports: [Vec<Report>; 2],
    /// The seat that tops out.
    pub loser: usize,
}

/// Plays the round, and prints how long it lasts and how much garbage is dug out in it.
pub fn record() -> RecordedRound {
    let plan = RoundPlan {
        rules: VersusRules::default(),
        start_time: 0,
        mode: Mode::Versus,
        seed: SEED,
        handicaps: vec![Handicap::default(); 2],
        leaderboard: None,
        is_ranked: false,
    };
    let mut referee = Referee::new(plan.clone(), u32::MAX, || SEED);
    for (seat, seed) in BOT_SEEDS.into_iter().enumerate() {
        let bot = BotPlayer::new(Skill::at_level(LEVEL), BotTiming::Blocking, seed);
        referee.board(seat).seat_bot(bot);
    }
    let mut now = 0;
    while referee.verdict().is_none() {
        now += 10;
        referee.advance(now);
    }

    let logs = referee.input_logs();
    let mut dug_rows = 0;
    let reports = [0, 1].map(|seat| {
        let log = &logs[seat];
        let setup = plan.board_setup(seat, &log.seat_options.clone().unwrap_or_default());
        let mut simulation = Simulation::new(setup, vec![log.inputs.clone()]);
        let reports = split_into_reports(&mut simulation, log.until);
        let game = simulation.game();
        dug_rows += game.players[0]
            .locks()
            .last()
            .map_or(0, |lock| lock.garbage_cleared);
        reports
    });
    println!(
        "A round lasts {} s, and its players dig out {dug_rows} rows of garbage.\n",
        now / 1000
    );
    let loser = (0..2).find(|&seat| referee.board(seat).ended_at().is_some());
    RecordedRound {
        reports,
        loser: loser.expect("one of the bots tops out"),
    }
}

fn split_into_reports(simulation: &mut Simulation, end: u32) -> Vec<Report> {
    let mut reports = Vec::new();
    let mut reported_inputs = 0;
    let mut reported_until = 0;
    for time in 0..end {
        simulation.run_through(time);
        let game = simulation.game();
        let lock = game.players[0]
            .locks()
            .last()
            .filter(|lock| lock.time == time);
        let has_advanced = game.clock.upcoming() > reported_until;
        let is_report_due = lock.is_some() || time + 1 >= end.min(reported_until + REPORT_EVERY);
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
