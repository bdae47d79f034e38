//! A portable SIMD vector: plain loops over an array, which the compiler turns into vector instructions.

use std::ops::{Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign};
use std::ops::{Mul, Not, Shl, Shr, Sub, SubAssign};

/// The default number of lanes in a vector, which is also the width of the widest field.
pub const LANES: usize = 16;

/// A vector of numbers, called lanes. Each operation applies to all lanes at once, and arithmetic wraps.
///
/// A *mask* is a vector with all bits set in the lanes where a condition holds, and zero in the other lanes.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Lanes<const COUNT: usize = LANES>(pub [u32; COUNT]);

impl<const COUNT: usize> Lanes<COUNT> {
    pub const ZERO: Self = Self::all(0);
    pub const ONES: Self = Self::all(!0);
    /// The vector in which each lane holds its own index: 0, 1, 2 and so on.
    pub const INDEX: Self = {
        let mut index = Self::ZERO;
        let mut lane = 0;
        while lane < COUNT {
            index.0[lane] = lane as u32;
            lane += 1;
        }
        index
    };

    /// Returns a mask that selects the first `count` lanes.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self::all(count as u32)
            .saturating_sub(Self::INDEX)
            .nonzero_mask()
    }

    /// Returns a vector with `value` in every lane.
    #[inline(always)]
    pub const fn all(value: u32) -> Self {
        Self([value; COUNT])
    }

    /// Combines each lane with the same lane of `other`.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        // This is a `while` loop because in an unoptimised build, such as the tests, a `for` loop makes several
        // function calls for each lane.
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

    /// Returns whether any lane is not zero.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.union() != 0
    }

    /// Returns the bitwise OR of all the lanes.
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

    /// Keeps only the lowest set bit of each lane. In a bitboard's column, that bit is the top cell.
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

    /// Subtracts `other` in each lane, and gives 0 where the result would be negative.
    #[inline(always)]
    pub fn saturating_sub(self, other: Self) -> Self {
        self.max(other) - other
    }

    #[inline(always)]
    pub fn distance(self, other: Self) -> Self {
        self.max(other) - self.min(other)
    }

    /// Returns a mask of the lanes in which the two vectors are equal.
    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        self.zip(other, |left, right| if left == right { !0 } else { 0 })
    }

    /// Returns a mask of the lanes that are not zero.
    #[inline(always)]
    pub fn nonzero_mask(self) -> Self {
        !self.equals(Self::ZERO)
    }

    /// Iterates over the indices of the lanes that are not zero. If all lanes are zero, it ends after a single check.
    #[inline(always)]
    pub fn nonzero_lanes(self) -> impl Iterator<Item = usize> {
        let count = if self.any() { COUNT } else { 0 };
        (0..count).filter(move |&lane| self.0[lane] != 0)
    }

    /// Returns the bits of `set` where `self` has ones, and the bits of `clear` where `self` has zeros.
    #[inline(always)]
    pub fn choose(self, set: Self, clear: Self) -> Self {
        (self & set) | (!self & clear)
    }
}

/// Implements each operator, and its assigning form if one is named, by applying a `u32` function to every lane.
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

/// Wraps an iterator so that the compiler does not vectorise the loop over it.
///
/// The body of a loop over [`Lanes`] is already vectorised. If the compiler vectorised across the items as well, it
/// would gather one lane from each item, which is many times slower.
#[inline(always)]
pub fn one_at_a_time<Item>(items: impl IntoIterator<Item = Item>) -> impl Iterator<Item = Item> {
    let mut items = items.into_iter();
    std::iter::from_fn(
        #[inline(always)]
        move || {
            std::hint::black_box(());
            items.next()
        },
    )
}
