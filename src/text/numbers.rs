//! Numbers and times as both languages write them.

/// `1,234,567`
pub fn grouped(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// `2:05`, or `1:02:05` from an hour.
pub fn clock(millis: impl Into<u64>) -> String {
    let seconds = millis.into() / 1000;
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// `2:05.034`
pub fn stopwatch(millis: u32) -> String {
    format!("{}.{:03}", clock(millis), millis % 1000)
}

/// `−0.512` when `millis` is less than `other`, else `+0.512`.
pub fn difference(millis: u32, other: u32) -> String {
    let gap = millis.abs_diff(other);
    format!(
        "{}{}.{:03}",
        if millis < other { '−' } else { '+' },
        gap / 1000,
        gap % 1000
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_zeros() {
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
