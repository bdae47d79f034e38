//! Formats numbers and times. English and Chinese write them the same way.

// RENAME: format_number
/// Formats a number with commas between the thousands, as in `1,234,567`.
pub fn grouped(number: impl Into<u64>) -> String {
    let number = number.into();
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

// RENAME: format_clock
/// Formats a duration to the whole second, as in `2:05`, or `1:02:05` for an hour or more.
pub fn clock(millis: impl Into<u64>) -> String {
    let total_seconds = millis.into() / 1000;
    let hours = total_seconds / 3600;
    let minutes = total_seconds / 60 % 60;
    let seconds = total_seconds % 60;
    if hours == 0 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

// RENAME: format_stopwatch
/// Formats a duration to the millisecond, as in `2:05.034`.
pub fn stopwatch(millis: u32) -> String {
    format!("{}.{:03}", clock(millis), millis % 1000)
}

// RENAME: format_time_difference
/// Formats `millis - other` in seconds and with a sign, as in `−0.512` or `+0.512`.
pub fn difference(millis: u32, other: u32) -> String {
    let sign = if millis < other { '−' } else { '+' };
    let gap = millis.abs_diff(other);
    format!("{sign}{}.{:03}", gap / 1000, gap % 1000)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_times_are_padded_with_zeros() {
        assert_eq!(
            [0_u32, 999, 1000, 1_002_030].map(grouped),
            ["0", "999", "1,000", "1,002,030"]
        );
        assert_eq!(
            [34, 65_004, 3_725_000].map(stopwatch),
            ["0:00.034", "1:05.004", "1:02:05.000"]
        );
        assert_eq!(
            [difference(1000, 1050), difference(3000, 1000)],
            ["−0.050", "+2.000"]
        );
    }
}
