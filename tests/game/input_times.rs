//! Tests that a key or a touch is played at the moment when it really happened, however long the frame that reads it.

use std::time::Duration;

use bevy::{
    input::{keyboard::KeyboardFocusLost, touch::TouchPhase},
    prelude::{KeyCode::*, *},
};
use minofall::internals::{
    Action, GameState, InputEvent, InputLog, InputTimes, SharedClock, TouchZones,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::harness::{MILLISECOND, PositionBuilder, TestGame};

/// The lengths of the frames to test, in microseconds. They range from 240 frames a second to fewer than two.
const FRAME_LENGTHS: [u64; 5] = [4167, 16_667, 83_333, 333_333, 600_000];

#[derive(Clone, Copy)]
enum Event {
    Key(KeyCode, bool),
    Touch(TouchPhase, Vec2),
}

/// Runs frames of the given length until every event has been read. Each event's time counts from this call.
fn play(game: &mut TestGame, frame: Duration, events: &[(Duration, Event)]) {
    let start = game.get::<Time<Real>>().last_update().unwrap();
    let mut events = events.iter().peekable();
    let mut frame_time = Duration::ZERO;
    while events.peek().is_some() {
        frame_time += frame;
        while let Some(&(time, event)) = events.next_if(|(time, _)| *time <= frame_time) {
            match event {
                Event::Key(key, is_down) => {
                    game.send(key, is_down);
                    game.get_mut::<InputTimes>().keys.push(start + time);
                }
                Event::Touch(phase, position) => {
                    game.send_touch(1, phase, position);
                    game.get_mut::<InputTimes>().touches.push(start + time);
                }
            }
        }
        game.frame(frame);
    }
}

fn tap(key: KeyCode, from: u32, to: u32) -> [(Duration, Event); 2] {
    [
        (from * MILLISECOND, Event::Key(key, true)),
        (to * MILLISECOND, Event::Key(key, false)),
    ]
}

/// Returns the game time of each input in the log.
fn logged_times(game: &TestGame) -> Vec<u32> {
    game.component::<InputLog>()
        .iter()
        .map(|input| input.time)
        .collect()
}

#[test]
fn keys_keep_their_times_at_any_frame_rate_offline_and_online() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(25);
    for (length, is_online) in FRAME_LENGTHS
        .into_iter()
        .flat_map(|length| [(length, false), (length, true)])
    {
        let mut game = PositionBuilder::dealing("").play();
        if is_online {
            let zero = game.get::<Time<Real>>().elapsed().as_millis() as i64;
            let entity = game.on_screen().entity;
            game.world().entity_mut(entity).insert(SharedClock { zero });
        }
        let mut events = Vec::new();
        let mut time = Duration::ZERO;
        for key in [ArrowLeft, KeyX, ArrowRight, Space, KeyC].repeat(4) {
            for is_down in [true, false] {
                time += Duration::from_micros(rng.random_range(2000..150_000));
                events.push((time, Event::Key(key, is_down)));
            }
        }
        play(&mut game, Duration::from_micros(length), &events);

        let logged = logged_times(&game);
        assert_eq!(logged.len(), events.len());
        for (logged, (time, _)) in logged.into_iter().zip(events) {
            assert!(
                logged.abs_diff(time.as_millis() as u32) <= 1,
                "{time:?} became {logged} in frames of {length} µs"
            );
        }
        assert_eq!(game.recording().play(), game.report());
    }
}

#[test]
fn a_tap_auto_shifts_only_if_it_is_longer_than_das() {
    for length in FRAME_LENGTHS {
        for start in 1..20 {
            for (held, column) in [(107, 2), (113, 0)] {
                let mut game = PositionBuilder::dealing("T")
                    .handling(|handling| {
                        handling.das = 110;
                        handling.arr = 0;
                    })
                    .play();
                play(
                    &mut game,
                    Duration::from_micros(length),
                    &tap(ArrowLeft, start, start + held),
                );
                assert_eq!(
                    game.column(),
                    column,
                    "{held} ms from {start} ms, in frames of {length} µs"
                );
            }
        }
    }
}

#[test]
fn a_key_that_is_read_a_frame_late_still_acts_at_once() {
    let mut game = PositionBuilder::dealing("T").play();
    let long_ago = game.get::<Time<Real>>().last_update().unwrap();
    game.wait(100);
    game.send(ArrowLeft, true);
    game.get_mut::<InputTimes>().keys.push(long_ago);
    game.frame(16 * MILLISECOND);
    assert_eq!(game.column(), 2);
    assert_eq!(game.now(), 115);
}

#[test]
fn taps_keep_their_length_on_a_device_that_reports_them_late() {
    const DELAY: u32 = 30;
    const FRAME: u32 = 16;
    let mut game = PositionBuilder::dealing("T").play();
    let start = game.get::<Time<Real>>().last_update().unwrap();
    let mut times = (0..40).map(|nth| 105 * nth).peekable();
    let mut is_down = false;
    for frame in 1..300 {
        if let Some(time) = times.next_if(|time| time + DELAY <= frame * FRAME) {
            is_down = !is_down;
            game.send(ArrowLeft, is_down);
            game.get_mut::<InputTimes>()
                .keys
                .push(start + time * MILLISECOND);
        }
        game.frame(FRAME * MILLISECOND);
    }
    // The first few events show the game how late the device is.
    let logged = logged_times(&game);
    assert_eq!(logged.len(), 40);
    for pair in logged[4..].windows(2) {
        assert!((pair[1] - pair[0]).abs_diff(105) <= 2, "{logged:?}");
    }
}

#[test]
fn a_pause_stops_the_game_at_the_moment_of_its_key() {
    let mut game = PositionBuilder::dealing("T").play();
    play(
        &mut game,
        200 * MILLISECOND,
        &[tap(ArrowLeft, 10, 20), tap(Escape, 50, 60)].concat(),
    );
    assert_eq!(game.state(), GameState::Paused);
    assert_eq!(game.now(), 49);
}

#[test]
fn a_key_after_a_loss_of_focus_does_not_play_the_time_away() {
    let mut game = PositionBuilder::dealing("T").play();
    game.world().write_message(KeyboardFocusLost);
    play(
        &mut game,
        5000 * MILLISECOND,
        &[tap(AltLeft, 4900, 4910), tap(KeyQ, 4950, 4960)].concat(),
    );
    assert_eq!(game.state(), GameState::Paused);
    assert!(game.now() < 10, "{}", game.now());
}

#[test]
fn a_touch_on_a_button_keeps_its_length() {
    let position = Vec2::splat(20.0);
    let mut game = PositionBuilder::dealing("T").play();
    game.get_mut::<TouchZones>().buttons =
        vec![(Rect::new(0.0, 0.0, 44.0, 44.0), Some(Action::Left))];
    let events = [
        (
            31 * MILLISECOND,
            Event::Touch(TouchPhase::Started, position),
        ),
        (136 * MILLISECOND, Event::Touch(TouchPhase::Ended, position)),
    ];
    play(&mut game, 200 * MILLISECOND, &events);
    assert_eq!(logged_times(&game), [30, 135]);
}

#[test]
fn a_flick_and_a_slow_drag_are_told_apart_within_one_long_frame() {
    for (millis_per_cell, is_flick) in [(15, true), (60, false)] {
        let mut game = PositionBuilder::dealing("T").play();
        let cell = game.get::<TouchZones>().cell;
        let touch = |phase, row: u32| {
            let position = Vec2::new(100.0, cell * row as f32);
            (
                (1 + row * millis_per_cell) * MILLISECOND,
                Event::Touch(phase, position),
            )
        };
        let mut events = vec![touch(TouchPhase::Started, 0)];
        events.extend((1..=4).map(|row| touch(TouchPhase::Moved, row)));
        events.push(touch(TouchPhase::Ended, 4));
        play(&mut game, 300 * MILLISECOND, &events);
        let log = game.component::<InputLog>();
        let has_dropped = log
            .iter()
            .any(|input| input.event == InputEvent::Tap(Action::HardDrop));
        assert_eq!(has_dropped, is_flick);
    }
}
