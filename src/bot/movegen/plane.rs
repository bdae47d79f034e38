//! A set of cells that can be read at an offset.

use crate::bot::lanes::{LANES, Lanes};

/// A displacement, in the form in which a plane is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offset {
    first_column: u8,
    up: u8,
    down: u8,
}

impl Offset {
    pub const LEFT: Self = Self::new(-1, 0);
    pub const RIGHT: Self = Self::new(1, 0);

    pub const fn new(dx: i32, dy: i32) -> Self {
        Self {
            first_column: (LANES as i32 + dx) as u8,
            up: if dy > 0 { dy as u8 } else { 0 },
            down: if dy < 0 { -dy as u8 } else { 0 },
        }
    }
}

/// One lane a column, between empty margins, so that moving sideways is only a load.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Plane([u32; 3 * LANES]);

impl Plane {
    pub const EMPTY: Self = Self([0; 3 * LANES]);

    #[inline(always)]
    pub fn get(&self) -> Lanes {
        self.at(Offset::new(0, 0))
    }

    #[inline(always)]
    pub fn set(&mut self, cells: Lanes) {
        self.0[LANES..2 * LANES].copy_from_slice(&cells.0);
    }

    /// The cells from which the set is `offset` away.
    #[inline(always)]
    pub fn at(&self, offset: Offset) -> Lanes {
        // The remainder changes nothing, but spares the bounds check.
        let first = usize::from(offset.first_column) % (2 * LANES);
        let mut cells = Lanes::ZERO;
        cells.0.copy_from_slice(&self.0[first..first + LANES]);
        cells << offset.up.into() >> offset.down.into()
    }
}
