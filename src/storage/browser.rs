//! The store in a browser. The web page stores games in IndexedDB, and the small documents in
//! localStorage.

use std::any::Any;

use wasm_bindgen::prelude::*;

use super::{Store, StoreError};
use crate::page::{self, PageError};

#[wasm_bindgen(js_namespace = minofallHost)]
extern "C" {
    #[wasm_bindgen(catch, js_name = list)]
    fn list_files(folder: &str) -> Result<Vec<String>, PageError>;
    #[wasm_bindgen(js_name = whenReadable)]
    fn load_replays(names: Vec<String>, then: JsValue);
}

/// A [`Store`] that passes every operation to the web page's JavaScript.
pub struct BrowserStore;

/// Converts an error message from the web page, which sends `full` when it has run out of space.
fn error_from_message(cause: String) -> StoreError {
    if cause == "full" {
        StoreError::Full
    } else {
        StoreError::Other(cause)
    }
}

impl From<PageError> for StoreError {
    fn from(error: PageError) -> Self {
        error_from_message(error.message())
    }
}

impl Store for BrowserStore {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        Ok(page::read(name)?.map(String::into_bytes))
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        Ok(page::write(name, text)?)
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        Ok(list_files(folder)?)
    }

    fn when_readable(&self, replays: Vec<String>, then: Box<dyn FnOnce()>) {
        load_replays(replays, Closure::once_into_js(then));
    }

    fn remove(&self, name: &str) -> Result<(), StoreError> {
        Ok(page::remove(name)?)
    }

    /// Takes no lock, because a web page cannot wait for one. Instead, each update reads the file
    /// again and writes it within a single JavaScript task.
    fn lock(&self) -> Result<Box<dyn Any>, StoreError> {
        Ok(Box::new(()))
    }

    fn location(&self) -> Option<String> {
        None
    }

    fn take_late_failure(&self) -> Option<(String, StoreError)> {
        let [name, cause] = page::take_failure()?.try_into().ok()?;
        Some((name, error_from_message(cause)))
    }
}
