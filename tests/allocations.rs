//! Checks that a simulation tick in which nothing happens allocates no memory. This test has its own binary because it
//! replaces the global allocator.

// Implementing a global allocator needs `unsafe`.
#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use minofall::internals::Replay;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// An allocator that counts each thread's allocations, and leaves the work to the system's allocator.
struct CountingAllocator;

// SAFETY: each call goes unchanged to the system's allocator, and counting does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller upholds the contract of `GlobalAlloc::alloc`, which is all that `System.alloc` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System.alloc` with this layout.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn allocations_in(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_tick_in_which_a_piece_only_falls_or_is_held_against_a_wall_allocates_nothing() {
    for rules in ["modern", "simple", "nes"] {
        let file = serde_json::json!({"version": 1, "rules": rules, "players": [{"inputs": [[0, "+left"]]}]});
        let (replay, _) = Replay::parse(file.to_string().as_bytes()).unwrap();
        let mut simulation = replay.simulation();
        let warming_up = allocations_in(|| simulation.run_through(1000));
        assert!(warming_up > 0, "the first tick builds the schedule");
        assert_eq!(
            allocations_in(|| simulation.run_through(10_000)),
            0,
            "{rules}"
        );
    }
}
