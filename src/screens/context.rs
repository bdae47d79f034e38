//! What a screen reads to describe its page, and the rows that it can make of a setting.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{Hint, Menu, Row, RowKind, navigate, typing::Typing};
use crate::{
    control::{Device, FrontEnd, Intent, KeyLabels},
    storage::{Records, Settings},
    text::{Argument, Language},
};

/// The option a number of steps on from the current one, going round.
pub(super) fn cycle<T: Copy + PartialEq>(options: &[T], current: T, step: isize) -> T {
    let index = options
        .iter()
        .position(|&option| option == current)
        .map_or(0, |index| index as isize + step);
    options[index.rem_euclid(options.len() as isize) as usize]
}

/// The next multiple of `size` in a direction, within the range.
pub(super) fn stepped(value: u32, range: &RangeInclusive<u32>, size: u32, step: isize) -> u32 {
    let next = if step < 0 {
        value.saturating_sub(1) / size * size
    } else {
        (value / size + 1) * size
    };
    next.clamp(*range.start(), *range.end())
}

/// Leads to one of the settings.
pub(super) trait Field<T>:
    Fn(&mut Settings) -> &mut T + Copy + Send + Sync + 'static
{
}

impl<T, F: Fn(&mut Settings) -> &mut T + Copy + Send + Sync + 'static> Field<T> for F {}

/// What a screen reads to describe its page.
pub(super) struct Context<'w> {
    pub world: &'w World,
    pub settings: &'w Settings,
    pub records: &'w Records,
    pub language: Language,
    pub device: Device,
    pub front_end: FrontEnd,
    /// The row that has the focus.
    pub focus: usize,
}

impl<'w> Context<'w> {
    pub fn new(world: &'w World, focus: usize) -> Self {
        let settings: &Settings = world.resource();
        let front_end: FrontEnd = *world.resource();
        Self {
            world,
            settings,
            records: world.resource(),
            language: front_end.language(settings),
            front_end,
            device: *world.resource(),
            focus,
        }
    }

    pub fn text(&self, key: &str) -> String {
        self.language.text(self.front_end.reword(key))
    }

    pub fn text_with(&self, key: &str, name: &'static str, value: impl Into<Argument>) -> String {
        self.language
            .text_with(self.front_end.reword(key), name, value)
    }

    pub fn button(&self, key: &str, action: impl Fn(&mut World) + Send + Sync + 'static) -> Row {
        Row::button(self.text(key), action)
    }

    /// A row that a terminal has no use for.
    pub fn in_window(&self, row: Row) -> Option<Row> {
        self.front_end.is_window().then_some(row)
    }

    pub fn link(&self, key: &str, menu: Menu) -> Row {
        self.button(key, move |world| navigate::open(world, menu))
    }

    /// Names the buttons of some intents on the device in use. Touch has none: there the hint is the button.
    pub fn hint(&self, intents: &[Intent], key: &str) -> Hint {
        let buttons = intents
            .iter()
            .filter_map(|intent| intent.button(&self.settings.keys, self.device != Device::Pad));
        let labels = buttons
            .filter(|_| self.device != Device::Touch)
            .map(|button| self.world.resource::<KeyLabels>().label(button));
        let intent = if let [only] = intents {
            Some(*only)
        } else {
            None
        };
        Hint {
            keys: labels.collect::<Vec<_>>().join(Hint::BETWEEN_KEYS),
            label: self.text(key),
            intent,
            handler: None,
        }
    }

    fn read<T: Copy>(&self, field: impl Field<T>) -> T {
        *field(&mut self.settings.clone())
    }

    /// A setting with a few named options.
    pub fn options<T: Copy + PartialEq + Send + Sync + 'static>(
        &self,
        key: &str,
        field: impl Field<T>,
        options: &[T],
        name: impl Fn(T) -> String,
    ) -> Row {
        let options = options.to_vec();
        Row::choice(
            self.text(key),
            name(self.read(field)),
            move |world, step| {
                let value = field(world.resource_mut::<Settings>().into_inner());
                *value = cycle(&options, *value, step);
            },
        )
    }

    pub fn switch(&self, key: &str, field: impl Field<bool>) -> Row {
        self.options(key, field, &[false, true], |on| {
            self.text(if on { "on" } else { "off" })
        })
    }

    /// A setting that steps through a range, and can be typed.
    pub fn number(
        &self,
        key: &str,
        field: impl Field<u32>,
        range: RangeInclusive<u32>,
        size: u32,
        name: impl Fn(u32) -> String,
    ) -> Row {
        let can_be_typed = *range.start() <= 1;
        let row = Row::new(
            if can_be_typed {
                RowKind::Number
            } else {
                RowKind::Choice
            },
            self.text(key),
            move |world, intent| {
                let typing = *world.resource::<Typing>();
                let value = field(world.resource_mut::<Settings>().into_inner());
                *value = match typing.edit(u64::from(*value), intent, u64::from(*range.end())) {
                    Some(typed) => (typed as u32).clamp(*range.start(), *range.end()),
                    None => stepped(
                        *value,
                        &range,
                        size,
                        if intent == Intent::Left { -1 } else { 1 },
                    ),
                };
            },
        );
        row.value(name(self.read(field)))
    }

    pub fn millis(&self, millis: u32) -> String {
        self.text_with("unit-millis", "count", millis)
    }
}
