//! Builds the rows that show a setting and let the player change it.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Context, Row, RowKind};
use crate::{
    hud::name_of,
    rules::Handling,
    settings::{ChangeSettings, Settings},
};

/// Returns the option that is `step` places after `current`, wrapping around at the ends. Returns the first option if
/// `current` is not in the list.
pub fn cycle<T: Copy + PartialEq>(options: &[T], current: T, step: isize) -> T {
    match options.iter().position(|&option| option == current) {
        Some(index) => options[wrapping_step(index, options.len(), step)],
        None => options[0],
    }
}

/// Returns the index that is `step` places after `index` in a list of `count` items, wrapping around at the ends.
pub const fn wrapping_step(index: usize, count: usize, step: isize) -> usize {
    (index as isize + step).rem_euclid(count as isize) as usize
}

/// Returns the nearest multiple of `size` below `value` if `step` is negative, or above `value` otherwise. The result
/// is clamped to `range`.
pub fn step_in_range(value: u32, range: &RangeInclusive<u32>, size: u32, step: isize) -> u32 {
    let next = if step < 0 {
        value.saturating_sub(1) / size * size
    } else {
        (value / size + 1) * size
    };
    next.clamp(*range.start(), *range.end())
}

/// A function that selects one field of the settings, such as `|settings| &mut settings.sound.music`.
pub trait SettingPath<T>: Fn(&mut Settings) -> &mut T + Copy + Send + Sync + 'static {}

impl<T, F: Fn(&mut Settings) -> &mut T + Copy + Send + Sync + 'static> SettingPath<T> for F {}

fn set<T: Copy + Send + Sync + 'static>(path: impl SettingPath<T>, value: T) -> ChangeSettings {
    ChangeSettings::new(move |settings| *path(settings) = value)
}

impl Context<'_, '_> {
    fn read<T: Copy>(&self, path: impl SettingPath<T>) -> T {
        *path(&mut self.settings.clone())
    }

    /// Builds a row for a setting that cycles through a list of options. `name` returns the label of an option.
    pub fn options<T: Copy + PartialEq + Send + Sync + 'static>(
        &self,
        key: &str,
        path: impl SettingPath<T>,
        options: &[T],
        name: impl Fn(T) -> String,
    ) -> Row {
        let options = options.to_vec();
        let value = self.read(path);
        Row::choice(self.text(key), name(value), move |step| {
            set(path, cycle(&options, value, step))
        })
    }

    /// Builds a row for a setting that is an enum. Each option's translation key is `family`, a hyphen and the option's
    /// serialised name. For example, the family `kicks` and the option `Srs` give `kicks-srs`.
    pub fn enum_options<T: Copy + PartialEq + Serialize + Send + Sync + 'static>(
        &self,
        key: &str,
        path: impl SettingPath<T>,
        options: &[T],
        family: &str,
    ) -> Row {
        self.options(key, path, options, |option| {
            name_of(self.language(), family, option)
        })
    }

    /// Builds a row for a setting that is either on or off.
    pub fn switch(&self, key: &str, path: impl SettingPath<bool>) -> Row {
        self.options(key, path, &[false, true], |on| {
            self.text(if on { "on" } else { "off" })
        })
    }

    /// Builds a row for a duration setting. The duration is stored in milliseconds, but the player edits it in frames,
    /// with one decimal place. The step size is in tenths of a frame.
    pub fn frames(
        &self,
        key: &str,
        path: impl SettingPath<u32>,
        max_millis: u32,
        step_size: u32,
        name: impl Fn(u32) -> String,
    ) -> Row {
        let millis = self.read(path);
        let typing = *self.typing;
        let tenths = Handling::tenths_in(millis);
        let max_tenths = Handling::tenths_in(max_millis);
        let tenths_after =
            move |intent| match typing.edit_tenths(tenths.into(), intent, max_tenths.into()) {
                Some(typed) => max_tenths.min(typed as u32),
                None => step_in_range(tenths, &(0..=max_tenths), step_size, intent.step()),
            };
        let change = move |intent| set(path, Handling::millis_in(tenths_after(intent)));
        Row::new(RowKind::Number, self.text(key), change).value(name(millis))
    }

    /// Builds a row for a number that steps through a range. The number can also be typed, but only if the range starts
    /// at 0 or 1. That is because each typed digit takes effect at once: with a minimum of 5, the "1" of "12" would
    /// become 5.
    pub fn number(
        &self,
        key: &str,
        path: impl SettingPath<u32>,
        range: RangeInclusive<u32>,
        step_size: u32,
        name: impl Fn(u32) -> String,
    ) -> Row {
        let value = self.read(path);
        let typing = *self.typing;
        let kind = if *range.start() <= 1 {
            RowKind::Number
        } else {
            RowKind::Choice
        };
        let (min, max) = range.clone().into_inner();
        let value_after = move |intent| match typing.edit(value.into(), intent, max.into()) {
            Some(typed) => (typed as u32).clamp(min, max),
            None => step_in_range(value, &range, step_size, intent.step()),
        };
        let change = move |intent| set(path, value_after(intent));
        Row::new(kind, self.text(key), change).value(name(value))
    }
}
