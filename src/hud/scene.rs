//! Defines the colour, the backdrop and the picture of each mode and of each section of the menus.

use super::art::{self, Art};
use crate::rules::{Medal, Mode};

pub const fn medal_rgb(medal: Medal) -> u32 {
    match medal {
        Medal::Bronze => 0xdb8a4f,
        Medal::Silver => 0xcfd8e8,
        Medal::Gold => 0xffd24d,
    }
}

/// The visual identity of a mode or of a section of the menus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The accent colour, as `0xRRGGBB`.
    pub rgb: u32,
    pub backdrop: Backdrop,
    pub art: Art,
}

/// The pattern that is drawn in the window's background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    Pieces,
    Skyline,
    Streaks,
    Rays,
    Bricks,
    Rain,
    Embers,
    Stars,
    Bars,
    Ripples,
    Checks,
    Dots,
    Grid,
    Chevrons,
    Orbits,
}

impl Default for Scene {
    fn default() -> Self {
        Self::HOME
    }
}

impl Scene {
    pub const HOME: Self = Self::new(0x5cc8ff, Backdrop::Pieces, art::STACK);
    pub const ONLINE: Self = Self::new(0x5fe0a0, Backdrop::Orbits, art::GLOBE);
    pub const LEARN: Self = Self::new(0xffbf4d, Backdrop::Grid, art::BULB);
    pub const REVIEW: Self = Self::new(0xc99bff, Backdrop::Dots, art::LENS);

    const fn new(rgb: u32, backdrop: Backdrop, art: Art) -> Self {
        Self { rgb, backdrop, art }
    }

    pub const fn of(mode: Mode) -> Self {
        let (rgb, backdrop, art) = match mode {
            Mode::Marathon => (0x5cc8ff, Backdrop::Skyline, art::SUMMIT),
            Mode::Sprint => (0xffbf4d, Backdrop::Streaks, art::BOLT),
            Mode::Ultra => (0xc99bff, Backdrop::Rays, art::HOURGLASS),
            Mode::Dig => (0xf0955c, Backdrop::Bricks, art::SHAFT),
            Mode::Master => (0xff8ad1, Backdrop::Rain, art::CROWN),
            Mode::Survival => (0xff8266, Backdrop::Embers, art::HEART),
            Mode::Invisible => (0x9fb0ff, Backdrop::Stars, art::PHANTOM),
            Mode::Combo => (0x4fe3d8, Backdrop::Bars, art::WELL),
            Mode::Zen => (0x8be08a, Backdrop::Ripples, art::BONSAI),
            Mode::Nes => (0xe3b9a8, Backdrop::Checks, art::GAMEPAD),
            Mode::Simple => (0x7fa8ff, Backdrop::Dots, art::PLAIN),
            Mode::Custom => (0xb9d96a, Backdrop::Grid, art::SLIDERS),
            Mode::Versus => (0xff7f96, Backdrop::Chevrons, art::SWORDS),
        };
        Self::new(rgb, backdrop, art)
    }

    /// Returns the colour, backdrop and picture of the bot opponent with this difficulty level. A replay file may
    /// contain any level, so an unknown level gets a generic robot.
    pub const fn of_opponent(level: u32) -> Self {
        let (rgb, art) = match level {
            1 => (0x8be08a, art::SNAIL),
            2 => (0xffd24d, art::CHICK),
            3 => (0x5fe0a0, art::FROG),
            4 => (0xff8266, art::CRAB),
            5 => (0xc99bff, art::CAT),
            6 => (0xf5a15c, art::FOX),
            7 => (0x7fa8ff, art::OWL),
            8 => (0x5cc8ff, art::SHARK),
            9 => (0x4fe3d8, art::DRAGON),
            10 => (0xff7f96, art::PHOENIX),
            _ => (0xff7f96, art::ROBOT),
        };
        Self::new(rgb, Backdrop::Chevrons, art)
    }

    /// Returns a copy with the same colour and backdrop, but with `art` as its picture.
    pub const fn with_art(self, art: Art) -> Self {
        Self { art, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_modes_look_alike() {
        for (index, one) in Mode::ALL.iter().map(|&mode| Scene::of(mode)).enumerate() {
            for other in Mode::ALL[..index].iter().map(|&mode| Scene::of(mode)) {
                assert!(
                    one.rgb != other.rgb && one.backdrop != other.backdrop && one.art != other.art,
                    "{one:?}"
                );
            }
        }
    }
}
