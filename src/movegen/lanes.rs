//! Numbers worked on at once, in plain code that the compiler turns into vector instructions.

use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};
use std::ops::{Mul, Not, Shl, Shr, Sub, SubAssign};

pub const LANES: usize = 16;

/// Arithmetic wraps. A *mask* has all ones in the lanes where something holds, and zero elsewhere.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Lanes<const COUNT: usize = LANES>(pub [u32; COUNT]);

impl<const COUNT: usize> Lanes<COUNT> {
    pub const ZERO: Self = Self::all(0);
    pub const ONES: Self = Self::all(!0);
    pub const INDEX: Self = {
        let (mut index, mut lane) = (Self::ZERO, 0);
        while lane < COUNT {
            index.0[lane] = lane as u32;
            lane += 1;
        }
        index
    };

    /// A mask of the first so many lanes.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self::all(count as u32).excess(Self::INDEX).is_set()
    }

    #[inline(always)]
    pub const fn all(value: u32) -> Self {
        Self([value; COUNT])
    }

    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        // A `for` is several calls a lane in a build without optimisation, as the tests are.
        let mut lane = 0;
        while lane < COUNT {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
            lane += 1;
        }
        self
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |value, _| change(value))
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.union() != 0
    }

    /// The bits that any lane has.
    #[inline(always)]
    pub fn union(self) -> u32 {
        self.0.iter().fold(0, |union, value| union | value)
    }

    #[inline(always)]
    pub fn sum(self) -> u32 {
        self.0.iter().fold(0, |sum, &value| sum.wrapping_add(value))
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }

    #[inline(always)]
    pub fn lowest_bit(self) -> Self {
        self & (Self::ZERO - self)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, u32::max)
    }

    /// How far each lane is above the other's, or 0.
    #[inline(always)]
    pub fn excess(self, other: Self) -> Self {
        self.max(other) - other
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> Self {
        self.max(other) - self.min(other)
    }

    /// A mask of the lanes that are equal.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        self.zip(other, |a, b| if a == b { !0 } else { 0 })
    }

    /// A mask of the lanes that are not zero.
    #[inline(always)]
    pub fn is_set(self) -> Self {
        !self.equals(Self::ZERO)
    }

    /// The indices of the lanes that are not zero. It is quick when there are none.
    #[inline(always)]
    pub fn set_lanes(self) -> impl Iterator<Item = usize> {
        let count = if self.any() { COUNT } else { 0 };
        (0..count).filter(move |&lane| self.0[lane] != 0)
    }

    /// Takes bits from `set` where `self` has ones, and from `clear` elsewhere.
    #[inline(always)]
    pub fn choose(self, set: Self, clear: Self) -> Self {
        self & set | !self & clear
    }
}

macro_rules! lane_by_lane {
    ($($operator:ident $method:ident $($assigning:ident $assign:ident)? = $combine:expr;)*) => {$(
        impl<const COUNT: usize> $operator for Lanes<COUNT> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, $combine)
            }
        }

        $(impl<const COUNT: usize> $assigning for Lanes<COUNT> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    )*};
}

lane_by_lane! {
    BitAnd bitand BitAndAssign bitand_assign = u32::bitand;
    BitOr bitor BitOrAssign bitor_assign = u32::bitor;
    BitXor bitxor BitXorAssign bitxor_assign = u32::bitxor;
    Add add AddAssign add_assign = u32::wrapping_add;
    Sub sub SubAssign sub_assign = u32::wrapping_sub;
    Mul mul = u32::wrapping_mul;
}

impl<const COUNT: usize> PartialEq for Lanes<COUNT> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        !(*self ^ *other).any()
    }
}

impl<const COUNT: usize> Not for Lanes<COUNT> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ONES
    }
}

impl<const COUNT: usize> Shl<u32> for Lanes<COUNT> {
    type Output = Self;

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.map(|value| value << bits)
    }
}

impl<const COUNT: usize> Shr<u32> for Lanes<COUNT> {
    type Output = Self;

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.map(|value| value >> bits)
    }
}

/// Keeps the compiler from vectorising a loop over [`Lanes`] a second time, across its items. It would
/// gather one lane from each, which is many times slower.
#[inline(always)]
pub fn in_turn<Item>(items: impl IntoIterator<Item = Item>) -> impl Iterator<Item = Item> {
    let mut items = items.into_iter();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            std::hint::black_box(());
            items.next()
        },
    )
}
