//! Defines every setting, with its default value and its valid range.

use std::ops::RangeInclusive;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{
    Bindings, PieceColors, PlayerSettings, Versus,
    modes::{Custom, ModeChoices},
};
use crate::{
    rules::{GameConfig, Handling, Mode, OutOfRange, within},
    text::Language,
};

/// All of the player's settings. The fields mirror the keys and sections of `settings.toml`.
#[derive(Resource, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub language: LanguageChoice,
    pub handling: Handling,
    pub keys: Bindings,
    pub devices: Devices,
    pub display: Display,
    pub colors: PieceColors,
    pub play: GameplaySettings,
    pub sound: Volumes,
    pub modes: ModeChoices,
    pub custom: Custom,
    pub versus: Versus,
}

impl Settings {
    pub const UI_SCALES: RangeInclusive<u32> = 70..=150;
    pub const DEAD_ZONES: RangeInclusive<u32> = 15..=90;

    pub fn language(&self) -> Language {
        match self.language {
            LanguageChoice::Auto => Language::of_system(),
            LanguageChoice::English => Language::English,
            LanguageChoice::Chinese => Language::Chinese,
        }
    }

    /// Returns the config with which a mode's menu entry would start a game, given the player's current choices.
    pub fn config(&self, mode: Mode) -> GameConfig {
        if mode == Mode::Custom {
            self.custom.config()
        } else {
            self.modes.config(mode)
        }
    }

    /// Returns the settings of the person in this seat of a two-player match.
    pub const fn player(&self, seat: usize) -> &PlayerSettings {
        if seat == 0 {
            &self.versus.player1
        } else {
            &self.versus.player2
        }
    }

    pub const fn player_mut(&mut self, seat: usize) -> &mut PlayerSettings {
        if seat == 0 {
            &mut self.versus.player1
        } else {
            &mut self.versus.player2
        }
    }

    /// Returns the handling of a seat in a two-player match, or the solo handling if `seat` is `None`.
    pub fn handling_of(&self, seat: Option<usize>) -> Handling {
        seat.map_or(self.handling, |seat| self.player(seat).handling)
    }

    /// Returns the bindings of a seat in a two-player match, or the solo bindings if `seat` is `None`.
    pub fn bindings(&self, seat: Option<usize>) -> &Bindings {
        seat.map_or(&self.keys, |seat| &self.player(seat).keys)
    }

    pub const fn bindings_mut(&mut self, seat: Option<usize>) -> &mut Bindings {
        match seat {
            Some(seat) => &mut self.player_mut(seat).keys,
            None => &mut self.keys,
        }
    }

    pub(super) fn check(&self) -> Result<(), OutOfRange> {
        self.handling.check()?;

        self.custom.check()?;
        self.versus.check()?;
        within("dead_zone", self.devices.dead_zone, Self::DEAD_ZONES)?;
        within("ui_scale", self.display.ui_scale, Self::UI_SCALES)?;
        within("frame_cap", self.display.frame_cap, 30..=1000)?;
        within("effects", self.sound.effects, 0..=100)?;
        within("music", self.sound.music, 0..=100)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum LanguageChoice {
    #[default]
    #[serde(rename = "auto")]
    Auto,
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh", alias = "zh-cn", alias = "zh_cn")]
    Chinese,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Devices {
    /// How far a gamepad's stick must be tilted to count as a press, as a percentage.
    pub dead_zone: u32,
    pub touch: TouchStyle,
}

impl Default for Devices {
    fn default() -> Self {
        Self {
            dead_zone: 50,
            touch: TouchStyle::Gestures,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TouchStyle {
    Gestures,
    Buttons,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    /// The most frames per second that are drawn while vsync is off.
    pub frame_cap: u32,
    /// The size of menus and text, as a percentage.
    pub ui_scale: u32,
    pub skin: Skin,
    /// Whether each piece has its own pattern, so that pieces can be told apart without colour.
    pub patterns: bool,
    pub high_contrast: bool,
    pub reduced_motion: Automatic,
    pub backdrop: bool,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            frame_cap: 240,
            ui_scale: 100,
            skin: Skin::Bevel,
            patterns: false,
            high_contrast: false,
            reduced_motion: Automatic::Auto,
            backdrop: true,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skin {
    Bevel,
    Flat,
    Retro,
    /// Neighbouring blocks of one colour are drawn as one shape.
    Connected,
}

/// The settings for the aids and information that the player gets during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameplaySettings {
    /// How many stats are shown around the field.
    pub figures: Detail,
    /// Whether the row of key hints is shown under the field. With `Auto`, it disappears after the first few games.
    pub key_row: Automatic,
    pub bag_divider: bool,
    /// Whether a finesse fault restarts a Sprint.
    pub restart_on_fault: bool,
    /// The unit in which the handling menu shows and edits times.
    pub handling_unit: TimeUnit,
}

impl Default for GameplaySettings {
    fn default() -> Self {
        Self {
            figures: Detail::Auto,
            key_row: Automatic::Auto,
            bag_divider: true,
            restart_on_fault: false,
            handling_unit: TimeUnit::Ms,
        }
    }
}

/// How many stats are shown around the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Detail {
    /// Shows few stats to a new player, and more once they have played some games.
    Auto,
    Few,
    More,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TimeUnit {
    Ms,
    Frames,
}

/// An on/off setting that can also be left to the game to decide, for example from the system's preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Automatic {
    Auto,
    On,
    Off,
}

/// The sound settings. Volumes are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Volumes {
    pub muted: bool,
    pub effects: u32,
    pub music: u32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            muted: false,
            effects: 100,
            music: 80,
        }
    }
}
