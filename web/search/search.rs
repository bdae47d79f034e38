//! Builds the bot, the coach's move grading and the perfect-clear solver as a separate WebAssembly module, which runs
//! in a Web Worker.
//!
//! This crate includes the game's source files by path instead of depending on the library. That lets `scripts/web`
//! compile them for speed and with SIMD, while the game itself is compiled for size.

#![cfg(target_arch = "wasm32")]
// Much of the code in the included modules is used only by the game, and not by this crate.
#![allow(dead_code, unused_imports)]

#[path = "../../src/book/mod.rs"]
mod book;
#[path = "../../src/bot/mod.rs"]
mod bot;
#[path = "../../src/coach/judge/mod.rs"]
mod judge;
#[path = "../../src/movegen/mod.rs"]
mod movegen;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/solver/mod.rs"]
mod solver;

use wasm_bindgen::prelude::*;

use bot::{DealPerfectClear, FindPerfectClears, Job, SearchRequest};
use judge::{FindBestMove, FindRescue, Judge};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_answer(json: &str);
}

/// Runs the job of the kind `name`, whose parameters are the JSON in `job`. Posts each answer to the page.
#[wasm_bindgen]
pub fn work(name: &str, job: &str) -> Result<(), JsError> {
    match name {
        SearchRequest::NAME => run::<SearchRequest>(job),
        FindBestMove::NAME => run::<FindBestMove>(job),
        Judge::NAME => run::<Judge>(job),
        FindRescue::NAME => run::<FindRescue>(job),
        FindPerfectClears::NAME => run::<FindPerfectClears>(job),
        DealPerfectClear::NAME => run::<DealPerfectClear>(job),
        _ => Err(JsError::new("there is no such job")),
    }
}

fn run<J: Job>(job: &str) -> Result<(), JsError> {
    // The closure returns whether the job should continue.
    let post = |answer| match serde_json::to_string(&answer) {
        Ok(json) => {
            post_answer(&json);
            true
        }
        Err(_) => false,
    };
    serde_json::from_str::<J>(job)?.run(post);
    Ok(())
}
