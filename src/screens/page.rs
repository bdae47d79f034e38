//! What a screen is made of, and the makings of its rows.

use std::{ops::RangeInclusive, sync::Arc};

use bevy::prelude::*;

use super::{Diagram, Menu, navigate, typing::Typing};
use crate::{
    control::{Device, FrontEnd, Intent, KeyLabels},
    storage::{Records, Settings},
    text::{Argument, Language},
};

/// What a row or a hint does. Pages are compared by how they look, so all of these count as equal.
#[derive(Clone)]
pub(super) struct Handler(pub Arc<dyn Fn(&mut World, Intent) + Send + Sync>);

impl PartialEq for Handler {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Page {
    pub layout: Layout,
    pub title: String,
    pub subtitle: String,
    pub rows: Vec<Row>,
    /// What stands beside the rows, from the top down.
    pub panel: Vec<Panel>,
    /// The keys named at the foot.
    pub hints: Vec<Hint>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Only the hints, under the game.
    #[default]
    Game,
    /// The logo over a short list.
    Title,
    /// A title over a list, perhaps with a panel.
    List,
}

#[derive(Clone, PartialEq)]
pub struct Row {
    pub kind: RowKind,
    pub label: String,
    pub value: String,
    /// A smaller line under the label.
    pub note: String,
    /// Whether the note is a warning.
    pub warns: bool,
    /// Shown in the panel while the row has the focus.
    pub(super) help: String,
    pub(super) handler: Handler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowKind {
    Button,
    /// Left and right change it.
    Choice,
    /// A choice that can also be typed.
    Number,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Panel {
    Heading(String),
    Text(String),
    /// The one figure that matters most.
    Headline(String),
    /// Good news.
    Cheer(String),
    /// Names and values, in two columns.
    Figures(Vec<(String, String)>),
    /// Two named columns of values.
    Comparison([String; 2], Vec<(String, [String; 2])>),
    Chart(Chart),
    /// Small boards, side by side.
    Boards(Vec<Diagram>),
    /// The field on which handling is tried.
    Tryout,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub title: String,
    /// What the tallest bar stands for.
    pub peak: String,
    /// Heights from 0 to 1.
    pub bars: Vec<f32>,
    pub highlight: Option<usize>,
    /// The bars that stand for something bad.
    pub warnings: Vec<usize>,
}

impl Chart {
    pub(super) fn new(title: String, values: &[f64], show: impl Fn(f64) -> String) -> Self {
        let peak = values.iter().copied().fold(0.0, f64::max);
        let bars = values
            .iter()
            .map(|value| (value / peak.max(f64::MIN_POSITIVE)) as f32)
            .collect();
        Self {
            title,
            peak: show(peak),
            bars,
            highlight: None,
            warnings: Vec::new(),
        }
    }
}

/// A key named at the foot. With an intent it can be clicked or tapped too.
#[derive(Clone, PartialEq)]
pub struct Hint {
    pub keys: String,
    pub label: String,
    pub intent: Option<Intent>,
    pub(super) handler: Option<Handler>,
}

impl Hint {
    /// Stands between two keys. It is a no-break space, since a key's own name may have a plain one.
    pub const BETWEEN_KEYS: &str = "\u{a0}";

    /// A sentence on a line of its own, above the keys.
    pub(super) fn caption(label: String) -> Self {
        Self {
            keys: default(),
            label,
            intent: None,
            handler: None,
        }
    }

    pub const fn is_caption(&self) -> bool {
        self.keys.is_empty() && self.intent.is_none()
    }

    /// Makes the key a shortcut of the page.
    pub(super) fn does(self, action: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        Self {
            handler: Some(Handler(Arc::new(move |world, _| action(world)))),
            ..self
        }
    }
}

impl Page {
    /// Whether anything stands beside the rows, whichever of them has the focus.
    pub fn has_panel(&self) -> bool {
        !self.panel.is_empty() || self.rows.iter().any(|row| !row.help.is_empty())
    }

    pub(super) fn list(title: String, rows: Vec<Row>) -> Self {
        Self {
            layout: Layout::List,
            title,
            rows,
            ..default()
        }
    }
}

impl Row {
    pub(super) fn new(
        kind: RowKind,
        label: String,
        handler: impl Fn(&mut World, Intent) + Send + Sync + 'static,
    ) -> Self {
        Self {
            kind,
            label,
            value: default(),
            note: default(),
            warns: false,
            help: default(),
            handler: Handler(Arc::new(handler)),
        }
    }

    pub(super) fn button(
        label: String,
        action: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> Self {
        Self::new(RowKind::Button, label, move |world, _| action(world))
    }

    /// A row that steps back with left, and on with right or confirm.
    pub(super) fn choice(
        label: String,
        value: String,
        step: impl Fn(&mut World, isize) + Send + Sync + 'static,
    ) -> Self {
        Self::new(RowKind::Choice, label, move |world, intent| {
            step(world, if intent == Intent::Left { -1 } else { 1 })
        })
        .value(value)
    }

    pub(super) fn value(self, value: String) -> Self {
        Self { value, ..self }
    }

    pub(super) fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    pub(super) fn help(self, help: String) -> Self {
        Self { help, ..self }
    }

    pub(super) fn takes(&self, intent: Intent) -> bool {
        match intent {
            Intent::Confirm => true,
            Intent::Left | Intent::Right => self.kind != RowKind::Button,
            Intent::Digit(_) | Intent::Erase => self.kind == RowKind::Number,
            _ => false,
        }
    }
}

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
