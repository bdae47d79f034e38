//! Chooses, at run time, the vector instructions that the hot paths use.

use std::sync::{
    LazyLock,
    atomic::{AtomicU8, Ordering::Relaxed},
};

/// A set of vector instructions. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// Those of every build: SSE2 on x86-64, NEON on Arm.
    Baseline,
    Avx2,
    Avx512,
}

static CHOSEN: LazyLock<AtomicU8> = LazyLock::new(|| {
    let widest = Vectors::ALL.into_iter().rfind(|it| it.is_available());
    AtomicU8::new(widest.unwrap_or(Vectors::Baseline) as u8)
});

/// Declares what each set needs once, for both detecting it and compiling for it.
macro_rules! x86_sets {
    ($($set:ident => [$($feature:tt)*];)*) => {
        impl Vectors {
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

        /// Runs `work` with the widest vector instructions that this processor has, unless others are forced.
        ///
        /// Only code that is inlined into `work` gains, which is why the hot paths are `#[inline(always)]`.
        #[allow(unsafe_code)]
        pub fn vectorised<Output>(work: impl FnOnce() -> Output) -> Output {
            $(
                #[cfg(target_arch = "x86_64")]
                if CHOSEN.load(Relaxed) == Vectors::$set as u8 {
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

/// A function of its own, so that the other sets do not pay for its stack frame.
#[inline(never)]
fn baseline<Output>(work: impl FnOnce() -> Output) -> Output {
    work()
}

impl Vectors {
    pub const ALL: [Self; 3] = [Self::Baseline, Self::Avx2, Self::Avx512];

    pub const fn name(self) -> &'static str {
        ["baseline", "avx2", "avx512"][self as usize]
    }

    /// Makes the whole process use this set. False if the processor lacks it.
    #[must_use]
    pub fn force(self) -> bool {
        let is_available = self.is_available();
        if is_available {
            CHOSEN.store(self as u8, Relaxed);
        }
        is_available
    }
}
