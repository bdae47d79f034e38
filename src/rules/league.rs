//! What the `league` rules work out from the clock and the chain. They count time in sixtieths of a second.

use super::{Clear, Salvo, Spin};

/// A chain of so many difficult clears, or more, is charged.
const CHARGED_AT: u32 = 5;
const PERFECT_CLEAR: u64 = 5;
/// The milliseconds after which gravity, and then attack, begin to rise.
const GRAVITY_RISES_AT: u32 = 120_000;
pub const ATTACK_RISES_AT: u32 = 180_000;
/// The frames in which attack grows by as much as it was at first.
const ATTACK_GROWTH: u64 = 7500;
/// One line, in the fixed point in which an attack is worked out.
const LINE: u64 = 1 << 24;

const fn frames_past(start: u32, time: u32) -> u64 {
    time.saturating_sub(start) as u64 * 60 / 1000
}

/// Microseconds a row, at a millisecond of the game: 1.2 rows a second, and then 0.21 more each second.
pub const fn row_time(time: u32) -> u32 {
    (2_000_000_000 / (2400 + 7 * frames_past(GRAVITY_RISES_AT, time))) as u32
}

/// The lines that a chain of so many difficult clears has stored, before time multiplies them.
pub const fn charge(difficult_in_a_row: u32) -> u32 {
    if difficult_in_a_row >= CHARGED_AT {
        difficult_in_a_row - 1
    } else {
        0
    }
}

/// So many lines, as time has multiplied them.
pub const fn multiplied(lines: u32, time: u32) -> u32 {
    whole_lines(lines as u64 * LINE, time)
}

const fn whole_lines(attack: u64, time: u32) -> u32 {
    let frames = ATTACK_GROWTH + frames_past(ATTACK_RISES_AT, time);
    (attack.saturating_mul(frames) / (ATTACK_GROWTH * LINE)) as u32
}

/// The attacks of a clear: any surge in three parts, its own, and any perfect clear's.
pub fn attacks(clear: Clear, time: u32) -> Salvo {
    let by_lines = match clear.spin {
        Spin::Full => [2, 4, 6, 10],
        Spin::None | Spin::Mini => [0, 1, 2, 4],
    };
    let base = by_lines[clear.lines.clamp(1, 4) as usize - 1] + u64::from(clear.back_to_back);
    let combo = u64::from(clear.combo);
    let attack = match base {
        0 if combo >= 2 => logarithm(LINE + 5 * combo * LINE / 4),
        _ => base * (4 + combo) * LINE / 4,
    };
    let own = whole_lines(attack, time) + u32::from(clear.digs && clear.is_difficult());
    if clear.perfect {
        return Salvo([own, whole_lines(PERFECT_CLEAR * LINE, time), 0, 0]);
    }
    let surge = multiplied(clear.surge, time);
    let third = (surge + 1) / 3;
    Salvo([third, third, surge - 2 * third, own])
}

/// The natural logarithm of a number of at least one, in fixed point. Each squaring gives one more bit.
fn logarithm(number: u64) -> u64 {
    const LN_2: u64 = 11_629_080;
    let whole = (number / LINE).ilog2();
    let (mut rest, mut bits) = (number >> whole, u64::from(whole));
    for _ in 0..LINE.ilog2() {
        rest = rest * rest / LINE;
        let bit = rest / (2 * LINE);
        (rest, bits) = (rest >> bit, bits << 1 | bit);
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
        for (combo, seconds) in (2..200).flat_map(|combo| [0, 200, 431].map(|it| (combo, it))) {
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
                    digs: true,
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
            [180_000, 211_233, 211_250, 305_000].map(|time| multiplied(4, time)),
            [4, 4, 5, 8]
        );
    }
}
