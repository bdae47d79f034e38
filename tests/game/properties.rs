//! Property tests: rules of the simulation that must hold for any input. The cases are random, from a fixed seed.

use minofall::internals::{
    Action, GameConfig, GameReport, Goal, Gravity, Handling, Input, InputEvent, Kicks, Metadata,
    Mode, Outcome, Preset, Replay, RuleSet, Setup, Timeline,
};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::harness::{parse_replay, stacker};

/// Returns a proptest configuration that runs the same `cases` cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

prop_compose! {
    fn handling()(
        (das, arr, sdf, dcd) in (0..200_u32, select(&[0, 1, 30]), select(&[0, 1, 20]), select(&[0, 20])),
        [keep_charge, initial_rotation, initial_hold, srs_plus, sdf_minimum] in any::<[bool; 5]>(),
        drop_guard in select(&[0, 100]),
    ) -> Handling {
        Handling { das, arr, sdf, sdf_minimum, dcd, keep_charge, initial_rotation, initial_hold, drop_guard, srs_plus }
    }
}

prop_compose! {
    fn config()(
        base in select(&[Preset::Modern, Preset::Modern, Preset::League, Preset::Simple, Preset::Nes]),
        width in select(&[4, 4, 5, 10, 16]),
        height in RuleSet::HEIGHTS,
        kicks in select(&Kicks::ALL),
        gravity in select(&Gravity::ALL),
        (entry_delay, lock_delay_step, garbage_interval) in (select(&[0, 40]), select(&[0, 18]), select(&[0, 0, 333])),
        level in 1..30_u32,
    ) -> GameConfig {
        let rules = RuleSet {
            width, height, kicks, gravity, entry_delay, lock_delay_step, garbage_interval,
            ..base.rules()
        };
        GameConfig { mode: Mode::Marathon, rules, goal: Goal::None, level }
    }
}

/// Generates an input log of fewer than 300 inputs, each less than 40 ms after the one before.
fn log(actions: Vec<Action>) -> impl Strategy<Value = Vec<Input>> {
    let action = select(actions);
    let event = prop_oneof![
        10 => action.clone().prop_map(InputEvent::Press),
        10 => action.clone().prop_map(InputEvent::Release),
        20 => action.prop_map(InputEvent::Tap),
        1 => handling().prop_map(InputEvent::Handling),
    ];
    vec((prop_oneof![Just(0), 0..40_u32], event), 0..300).prop_map(|events| {
        let mut inputs = Vec::new();
        let mut time = 0;
        for (gap, event) in events {
            time += gap;
            inputs.push(Input { time, event });
        }
        inputs
    })
}

fn solo(setup: Setup, log: Vec<Input>) -> Replay {
    Replay {
        setup,
        logs: vec![log],
        end: None,
        metadata: Metadata::default(),
    }
}

prop_compose! {
    fn game()(config in config(), seed in 0..1000_u64, handling in handling(), log in log(Action::ALL.into())) -> Replay {
        solo(Setup::solo(config, seed, handling), log)
    }
}

/// Plays a solo replay, and returns the state of the game at the millisecond of each input.
fn reports_at_inputs(replay: &Replay) -> Vec<GameReport> {
    let mut simulation = replay.simulation();
    let mut reports = Vec::new();
    for input in &replay.logs[0] {
        simulation.run_through(input.time);
        reports.push(GameReport::new(&replay.setup, &simulation.snapshot()));
    }
    reports
}

fn count_cells(board: &[String]) -> u32 {
    board.concat().chars().filter(|&cell| cell != '.').count() as u32
}

prop_compose! {
    /// Generates a round between two players who attack each other, often in the same millisecond.
    fn a_match()(seed in 0..1000_u64, paces in [select(&[50, 100, 150]), select(&[50, 100, 150])]) -> Replay {
        let config = GameConfig { mode: Mode::Versus, goal: Goal::None, ..Mode::Marathon.default_config() };
        let mut setup = Setup::solo(config, seed, Handling::default());
        setup.seats.push(setup.seats[0].clone());
        // Each player starts with a well, and so has quads and combos to send.
        for (seat, row) in setup.seats.iter_mut().zip(["JJJJJJJJ..", ".LLLLLLLLL"]) {
            seat.start.board = Some(config.rules.empty_field().with_rows(&[row; 8]).unwrap());
        }
        stacker::record(setup, &paces, 3000)
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn cells_are_conserved_and_a_piece_never_overlaps(replay in game()) {
        let rules = replay.setup.config.rules;
        for report in reports_at_inputs(&replay) {
            let player = &report.players[0];
            let width = u32::from(rules.width);
            let timed_rows = report.time.checked_div(rules.garbage_interval).unwrap_or(0);
            // The cells are not counted in a lost game with timed garbage. The last garbage row may not have risen, or
            // may have pushed cells out at the top.
            if timed_rows == 0 || player.state == Outcome::Playing {
                let on_board_or_cleared = count_cells(&player.board) + player.lines * width;
                let placed_or_risen = 4 * player.pieces + timed_rows * (width - 1);
                prop_assert_eq!(on_board_or_cleared, placed_or_risen);
            }
            let field = rules.empty_field().with_rows(&player.board).unwrap();
            for (x, y) in player.active.iter().flat_map(|active| active.cells) {
                // Under NES rules a piece may spawn inside the stack, but never outside the field.
                prop_assert!(field.is_free(x, y) || rules.runs_in_frames() && field.contains(x, y));
            }
        }
    }

    #[test]
    fn no_input_keeps_a_piece_from_locking(
        handling in handling(),
        seed in 0..1000_u64,
        level in 10..21_u32,
        log in log(vec![Action::Left, Action::Right, Action::Cw, Action::Ccw, Action::Rotate180, Action::Hold]),
    ) {
        // The longest possible time before a lock, in milliseconds. A hold lets a piece fall twice, and each fall takes
        // up to 1,300 ms. The piece can then reach a new lowest row three times. Each time, it gets 16 lock delays of
        // 500 ms: the first delay and 15 resets.
        const BOUND: u32 = 2 * 1300 + 3 * 16 * 500;
        let span = log.last().map_or(0, |input| input.time) + 100;
        let repeated_log = (0..BOUND).step_by(span as usize).flat_map(|start| {
            log.iter().map(move |&input| Input { time: start + input.time, ..input })
        });
        let config = GameConfig { level, ..Mode::Marathon.default_config() };
        let mut simulation = solo(Setup::solo(config, seed, handling), repeated_log.collect()).simulation();
        for time in (0..=BOUND).step_by(100) {
            simulation.run_through(time);
            if !simulation.lock_history(0).is_empty() {
                break;
            }
        }
        prop_assert!(!simulation.lock_history(0).is_empty());
    }

    #[test]
    fn skipping_idle_ticks_gives_what_ticking_through_does(
        mut replay in prop_oneof![4 => game(), 1 => a_match()],
        (stretch, input_count) in (select(&[1, 7, 60]), 1..100_usize),
        (lock_delay, has_no_gravity) in (select(&[0, 30, 500]), prop::bool::weighted(0.1)),
        goal in select(&[Goal::None, Goal::Time(4321), Goal::Garbage(5)]),
    ) {
        let config = &mut replay.setup.config;
        config.goal = goal;
        config.rules.lock_delay = lock_delay;
        if has_no_gravity {
            config.rules.gravity = Gravity::Off;
        }
        for log in &mut replay.logs {
            log.truncate(input_count);
            for input in log {
                input.time *= stretch;
            }
        }
        // The simulation may skip idle milliseconds, but `run_through` never skips the one that it is given. `ticking`
        // is given every millisecond, so it skips none, and `skipping` must match it.
        let mut ticking = replay.simulation();
        let mut skipping = replay.simulation();
        for time in 0..6000 {
            ticking.run_through(time);
            if time % 750 == 749 {
                skipping.run_through(time);
                prop_assert_eq!(skipping.snapshot(), ticking.snapshot());
            }
        }
        prop_assert_eq!(skipping.lock_history(0), ticking.lock_history(0));
    }

    #[test]
    fn a_replay_comes_back_from_its_file_unchanged(replay in game()) {
        prop_assert_eq!(parse_replay(replay.to_json()), replay);
    }

    #[test]
    fn a_seek_arrives_where_playing_does(replay in game(), times in vec(0..3500_u32, 3)) {
        let mut timeline = Timeline::new(replay.clone());
        for time in times {
            let sought = timeline.seek(time).snapshot();
            let mut played = replay.simulation();
            played.run_through(time.min(timeline.duration()));
            prop_assert_eq!(sought, played.snapshot());
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_line_sent_is_cancelled_risen_or_waiting(replay in a_match()) {
        let players = replay.play().players;
        let cancelled = [0, 1].map(|seat| {
            let player = &players[seat];
            let start = replay.setup.seats[seat].start.board.as_ref().unwrap();
            let on_board_or_cleared = count_cells(&player.board) + 10 * player.lines;
            let garbage_cells = on_board_or_cleared - 4 * player.pieces - count_cells(&start.to_rows());
            assert_eq!(garbage_cells % 9, 0, "a garbage row has nine cells");
            players[1 - seat].attack.checked_sub(garbage_cells / 9 + player.incoming)
        });
        // Cancelling removes the same number of lines from both players' attacks. So both players must have had the
        // same number of lines cancelled.
        prop_assert!(cancelled[0].is_some() && cancelled[0] == cancelled[1], "{cancelled:?}");
        prop_assert!(players.iter().any(|player| player.attack > 0));
    }

    #[test]
    fn swapping_the_seats_changes_nothing(mut replay in a_match()) {
        let mut expected = replay.play();
        expected.players.reverse();
        replay.setup.seats.reverse();
        replay.logs.reverse();
        prop_assert_eq!(replay.play(), expected);
    }
}
