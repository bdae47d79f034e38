//! Range checks for numbers that come from files, links and commands.

use std::ops::RangeInclusive;

/// The error for a number that is outside its allowed range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name} must be {min} to {max}, not {value}")]
pub struct OutOfRange {
    name: String,
    value: u64,
    min: u64,
    max: u64,
}

/// Checks that `value` lies in `range`. The error message calls the value `name`.
pub fn within<T: Into<u64> + Copy>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), OutOfRange> {
    let value = value.into();
    let min = (*range.start()).into();
    let max = (*range.end()).into();
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(OutOfRange {
            name: name.into(),
            value,
            min,
            max,
        })
    }
}
