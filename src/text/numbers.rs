//! Formats numbers and times. English and Chinese write them the same way.

/// Formats a number with commas between the thousands, as in `1,234,567`.
pub fn format_number(number: impl Into<u64>) -> String {
    let number = number.into();
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", format_number(number / 1000), number % 1000)
    }
}

/// Formats a duration to the whole second, as in `2:05`, or `1:02:05` for an hour or more.
pub fn format_clock(millis: impl Into<u64>) -> String {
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

/// Formats a duration to the millisecond, as in `2:05.034`.
pub fn format_stopwatch(millis: u32) -> String {
    format!("{}.{:03}", format_clock(millis), millis % 1000)
}

/// Formats `millis - other` in seconds and with a sign, as in `−0.512` or `+0.512`.
pub fn format_time_difference(millis: u32, other: u32) -> String {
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
            [0_u32, 999, 1000, 1_002_030].map(format_number),
            ["0", "999", "1,000", "1,002,030"]
        );
        assert_eq!(
            [34, 65_004, 3_725_000].map(format_stopwatch),
            ["0:00.034", "1:05.004", "1:02:05.000"]
        );
        assert_eq!(
            [
                format_time_difference(1000, 1050),
                format_time_difference(3000, 1000)
            ],
            ["−0.050", "+2.000"]
        );
    }
}
