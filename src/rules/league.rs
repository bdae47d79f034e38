//! The attacks and the gravity of the `league` rules. Both grow with time, counted in frames of 1/60 second.

use super::{Attacks, Clear, Spin};

/// A long back-to-back chain stores garbage lines, and sends them when it breaks. The chain starts to store lines after
/// this many difficult clears in a row. A difficult clear is a quad, or a spin that clears lines.
const CHARGED_AT: u32 = 5;
/// The lines that a perfect clear sends.
const PERFECT_CLEAR: u64 = 5;
/// The millisecond of the game at which gravity starts to rise.
const GRAVITY_RISES_AT: u32 = 120_000;
/// The millisecond of the game at which attacks start to grow.
pub const ATTACK_RISES_AT: u32 = 180_000;
/// Late in a game, attacks grow steadily. They gain another 100% of their original size every this many frames.
const ATTACK_GROWTH: u64 = 7500;
/// Attacks are worked out in fixed-point numbers, in which this value stands for one line.
const LINE: u64 = 1 << 24;

const fn frames_past(start: u32, time: u32) -> u64 {
    time.saturating_sub(start) as u64 * 60 / 1000
}

/// Returns the microseconds that a piece takes to fall one row at millisecond `time`. Gravity starts at 1.2 rows a
/// second. Once it starts to rise, it gains 0.21 rows a second every second.
pub const fn row_time(time: u32) -> u32 {
    (2_000_000_000 / (2400 + 7 * frames_past(GRAVITY_RISES_AT, time))) as u32
}

/// A long back-to-back chain stores garbage lines, and sends them when it breaks. This returns how many lines a chain
/// of the given length has stored. Attacks also grow late in a game, but [`grown_with_time`] adds that separately.
pub const fn charge(difficult_in_a_row: u32) -> u32 {
    if difficult_in_a_row >= CHARGED_AT {
        difficult_in_a_row - 1
    } else {
        0
    }
}

/// Returns the size of an attack of `lines` lines if it is made at millisecond `time`. Attacks grow steadily once the
/// game has lasted for [`ATTACK_RISES_AT`] milliseconds.
pub const fn grown_with_time(lines: u32, time: u32) -> u32 {
    whole_lines(lines as u64 * LINE, time)
}

/// Attacks grow late in a game. This applies the growth at millisecond `time` to `attack`, and rounds down to whole
/// lines. `attack` is a fixed-point number in which [`LINE`] stands for one line.
const fn whole_lines(attack: u64, time: u32) -> u32 {
    let frames = ATTACK_GROWTH + frames_past(ATTACK_RISES_AT, time);
    (attack.saturating_mul(frames) / (ATTACK_GROWTH * LINE)) as u32
}

/// Returns the attacks that a clear makes. If the clear breaks a back-to-back chain, the lines that the chain has
/// stored (its "surge") are split into three attacks, which come before the clear's own attack. A perfect clear adds
/// one more attack after the clear's own.
pub fn attacks(clear: Clear, time: u32) -> Attacks {
    let by_lines = match clear.spin {
        Spin::Full => [2, 4, 6, 10],
        Spin::None | Spin::Mini => [0, 1, 2, 4],
    };
    let base = by_lines[clear.lines.clamp(1, 4) as usize - 1] + u64::from(clear.back_to_back);
    let combo = u64::from(clear.combo);
    let attack = if base == 0 && combo >= 2 {
        logarithm(LINE + 5 * combo * LINE / 4)
    } else {
        base * (4 + combo) * LINE / 4
    };
    let own = whole_lines(attack, time) + u32::from(clear.cleared_garbage && clear.is_difficult());
    if clear.perfect {
        return Attacks([own, whole_lines(PERFECT_CLEAR * LINE, time), 0, 0]);
    }
    let surge = grown_with_time(clear.surge, time);
    let third = (surge + 1) / 3;
    Attacks([third, third, surge - 2 * third, own])
}

/// Returns the natural logarithm of a fixed-point number that is at least 1. The loop finds the base-2 logarithm,
/// gaining one binary digit each time that it squares the number.
fn logarithm(number: u64) -> u64 {
    const LN_2: u64 = 11_629_080;
    let whole = (number / LINE).ilog2();
    let mut rest = number >> whole;
    let mut bits = u64::from(whole);
    for _ in 0..LINE.ilog2() {
        rest = rest * rest / LINE;
        let bit = rest / (2 * LINE);
        rest >>= bit;
        bits = (bits << 1) | bit;
    }
    bits * LN_2 / LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clear(lines: u32, spin: Spin, combo: u32) -> Clear {
        Clear {
            lines,
            spin,
            combo,
            ..Clear::default()
        }
    }

    #[test]
    fn a_combo_multiplies_the_attack() {
        let double = |combo| attacks(clear(2, Spin::Full, combo), 0).lines();
        assert_eq!([0, 1, 2, 4].map(double), [4, 5, 6, 8]);
    }

    #[test]
    fn a_combo_of_singles_grows_by_the_logarithm() {
        for (combo, seconds) in
            (2..200).flat_map(|combo| [0, 200, 431].map(|seconds| (combo, seconds)))
        {
            let multiplier = 1.0 + 0.008 * (f64::from(seconds) - 180.0).max(0.0);
            let lines = (1.25 * f64::from(combo)).ln_1p() * multiplier;
            let sent = attacks(clear(1, Spin::None, combo), seconds * 1000);
            assert_eq!(sent.lines(), lines as u32, "{combo} at {seconds} s");
        }
        assert_eq!(attacks(clear(1, Spin::None, 1), 0).lines(), 0);
    }

    #[test]
    fn a_surge_comes_in_three_parts() {
        let parts = |surge| {
            let plain = clear(2, Spin::None, 0);
            attacks(Clear { surge, ..plain }, 0).0
        };
        assert_eq!([4, 5].map(charge), [0, 4]);
        assert_eq!(
            [4, 5, 9].map(parts),
            [[1, 1, 2, 1], [2, 2, 1, 1], [3, 3, 3, 1]]
        );
    }

    #[test]
    fn only_a_difficult_clear_is_paid_for_digging() {
        let digging = |clear| {
            attacks(
                Clear {
                    cleared_garbage: true,
                    ..clear
                },
                0,
            )
            .lines()
        };
        let clears = [(3, Spin::None), (4, Spin::None), (1, Spin::Mini)];
        let sent = clears.map(|(lines, spin)| digging(clear(lines, spin, 0)));
        assert_eq!(sent, [2, 5, 1]);
    }

    #[test]
    fn gravity_rises_after_two_minutes_and_attack_after_three() {
        assert_eq!(
            [0, 120_000, 200_000].map(row_time),
            [833_333, 833_333, 55_555]
        );
        assert_eq!(
            [180_000, 211_233, 211_250, 305_000].map(|time| grown_with_time(4, time)),
            [4, 4, 5, 8]
        );
    }
}
