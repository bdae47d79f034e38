//! Chooses, at run time, the vector instructions that the hot paths use.

use std::sync::{
    LazyLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

/// A set of vector (SIMD) instructions. All sets give the same results, at different speeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// The instructions that every build can use: SSE2 on x86-64, and NEON on Arm.
    Baseline,
    Avx2,
    Avx512,
}

/// The instruction set in use, stored as its discriminant. It starts as the widest set that the processor has.
static CHOSEN: LazyLock<AtomicU8> = LazyLock::new(|| {
    let widest = InstructionSet::ALL
        .into_iter()
        .rfind(|set| set.is_available());
    AtomicU8::new(widest.unwrap_or(InstructionSet::Baseline) as u8)
});

/// Generates both `is_available` and `vectorised` from a single list of CPU features for each instruction set. This
/// ensures that the run-time check tests exactly the features that the code was compiled for.
macro_rules! x86_sets {
    ($($set:ident => [$($feature:tt)*];)*) => {
        impl InstructionSet {
            pub fn is_available(self) -> bool {
                match self {
                    $(
                        #[cfg(target_arch = "x86_64")]
                        Self::$set => $(is_x86_feature_detected!($feature))&&*,
                    )*
                    _ => self == Self::Baseline,
                }
            }
        }

        /// Runs `work` with the widest vector instructions that this processor has, unless [`InstructionSet::force`] has
        /// chosen another set.
        ///
        /// Only code that is inlined into `work` uses those instructions, which is why the hot paths are
        /// `#[inline(always)]`.
        // Calling a function that was compiled for extra CPU features needs `unsafe`.
        #[allow(unsafe_code)]
        pub fn vectorised<Output>(work: impl FnOnce() -> Output) -> Output {
            $(
                #[cfg(target_arch = "x86_64")]
                if CHOSEN.load(Relaxed) == InstructionSet::$set as u8 {
                    $(#[target_feature(enable = $feature)])*
                    fn run<Output>(work: impl FnOnce() -> Output) -> Output {
                        work()
                    }
                    // SAFETY: `run` needs only the features that it was compiled for, and a set is
                    // chosen only once they have been detected.
                    return unsafe { run(work) };
                }
            )*
            baseline(work)
        }
    };
}

x86_sets! {
    Avx2 => ["avx2" "bmi1" "bmi2" "lzcnt" "popcnt"];
    Avx512 => ["avx512bw" "avx512vl" "avx512vpopcntdq" "bmi1" "bmi2" "lzcnt" "popcnt"];
}

/// Runs `work` with the instructions that every processor has.
///
/// This function must not be inlined into `vectorised`. `work` needs a large stack frame, and `vectorised` would then
/// set up that frame on every call, even when it uses another instruction set.
#[inline(never)]
fn baseline<Output>(work: impl FnOnce() -> Output) -> Output {
    work()
}

impl InstructionSet {
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    /// Makes the whole process use this instruction set. Returns false, and changes nothing, if the processor lacks it.
    #[must_use]
    pub fn force(self) -> bool {
        let is_available = self.is_available();
        if is_available {
            CHOSEN.store(self as u8, Relaxed);
        }
        is_available
    }
}
