//! The timing of the NTSC version of the NES game, which runs at 60.0988 frames a second.

/// The length of one frame, to the nearest microsecond.
pub const FRAME_MICROS: u32 = 16_639;
/// The frame in which a game's first piece starts to fall, unless the player presses Down sooner.
pub const FIRST_FALL_FRAME: u32 = 97;
/// While left or right is held, the NES's DAS counter goes up by one each frame. The piece shifts when the counter
/// reaches this value.
pub const SHIFT_COUNTER_FULL: u32 = 16;
/// After an auto-repeated shift, the NES's DAS counter restarts from this value instead of from 0. Later repeats
/// therefore come faster than the first.
pub const SHIFT_COUNTER_AFTER_REPEAT: u32 = 10;

/// The frame rate as an exact fraction: [`RATE_FRAMES`] frames run in [`RATE_MILLIS`] milliseconds.
const RATE_FRAMES: u64 = 600_988;
const RATE_MILLIS: u64 = 10_000_000;

/// Returns how many frames have run up to and including millisecond `millis`.
pub fn frames_by(millis: u32) -> u32 {
    (u64::from(millis) * RATE_FRAMES / RATE_MILLIS) as u32
}

/// Returns the millisecond in which a frame runs.
pub fn time_of(frame: u32) -> u32 {
    (u64::from(frame) * RATE_MILLIS).div_ceil(RATE_FRAMES) as u32
}

/// Returns how many frames a piece takes to fall one row at a level.
pub const fn frames_per_row(level: u32) -> u32 {
    match level {
        0..=8 => 48 - 5 * level,
        9 => 6,
        10..=12 => 5,
        13..=15 => 4,
        16..=18 => 3,
        19..=28 => 2,
        _ => 1,
    }
}

/// Returns the frame in which the line clear animation ends, after a lock in `lock_frame`.
pub const fn end_of_line_clear(lock_frame: u32) -> u32 {
    // The line clear animation has five steps. Each step runs on a frame whose number is a multiple of four, so the
    // last step comes 16 frames after the first.
    let first_step = (lock_frame + 1).next_multiple_of(4);
    first_step + 4 * 4
}

/// Returns the frames to wait before the next piece spawns, after a piece has locked with its
/// centre in `row`. The wait is 10 frames in the lowest two rows, and 2 more for every four rows
/// above them, up to 18.
pub fn entry_delay(row: i32) -> u32 {
    let groups_of_four = (row.max(0) as u32 + 2) / 4;
    (10 + 2 * groups_of_four).min(18)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entry_delay_grows_with_the_row() {
        let rows = [0, 1, 2, 5, 6, 9, 10, 13, 14, 19];
        assert_eq!(
            rows.map(entry_delay),
            [10, 10, 12, 12, 14, 14, 16, 16, 18, 18]
        );
    }

    #[test]
    fn a_clear_adds_17_to_20_frames() {
        assert_eq!(
            [100, 101, 102, 103].map(|frame| end_of_line_clear(frame) - frame),
            [20, 19, 18, 17]
        );
    }

    #[test]
    fn a_frame_runs_in_the_first_millisecond_that_reaches_it() {
        for frame in [1, 97, 60_099, 5_000_000] {
            assert_eq!(
                [frames_by(time_of(frame) - 1), frames_by(time_of(frame))],
                [frame - 1, frame]
            );
        }
    }
}
