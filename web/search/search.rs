//! The bot's search as a WebAssembly module of its own, for a Web Worker.
//!
//! It takes the game's sources by path, and not as a library, so that they can be built for speed and
//! with SIMD while the game is built for size. `scripts/web` builds it.

#![cfg(target_arch = "wasm32")]
// Most of these modules is of use only to the game.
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
use judge::{BestMove, FindRescue, Judge};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_answer(json: &str);
}

/// Does a job, and posts each answer to the page.
#[wasm_bindgen]
pub fn work(name: &str, job: &str) -> Result<(), JsError> {
    match name {
        SearchRequest::NAME => run::<SearchRequest>(job),
        BestMove::NAME => run::<BestMove>(job),
        Judge::NAME => run::<Judge>(job),
        FindRescue::NAME => run::<FindRescue>(job),
        FindPerfectClears::NAME => run::<FindPerfectClears>(job),
        DealPerfectClear::NAME => run::<DealPerfectClear>(job),
        _ => Err(JsError::new("there is no such job")),
    }
}

fn run<J: Job>(job: &str) -> Result<(), JsError> {
    let post = |answer| {
        serde_json::to_string(&answer)
            .map(|json| post_answer(&json))
            .is_ok()
    };
    serde_json::from_str::<J>(job)?.run(post);
    Ok(())
}
