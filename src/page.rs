//! The bindings between the game and the web page in `web/`. The page's `host.ts` implements the imported functions.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = minofallHost)]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn read(name: &str) -> Result<Option<String>, PageError>;
    #[wasm_bindgen(catch)]
    pub fn write(name: &str, text: &str) -> Result<(), PageError>;
    #[wasm_bindgen(catch)]
    pub fn remove(name: &str) -> Result<(), PageError>;
    /// Files are written in the background. If a write has failed since the last call, this returns a list of the
    /// file's name and the error message.
    #[wasm_bindgen(js_name = takeFailure)]
    pub fn take_failure() -> Option<Vec<String>>;

    /// Registers a callback for when the player leaves the page. The callback writes any unsaved data, and returns
    /// whether it succeeded.
    #[wasm_bindgen(js_name = saveOnLeaving)]
    pub fn save_on_leaving(flush: &Closure<dyn Fn() -> bool>);

    /// Returns how many milliseconds ago each key event happened that the canvas has received since the last call.
    #[wasm_bindgen(js_name = takeKeyAges)]
    pub fn take_key_ages() -> Vec<f64>;
    #[wasm_bindgen(js_name = takeTouchAges)]
    pub fn take_touch_ages() -> Vec<f64>;

    pub fn download(name: &str, text: &str);
    #[wasm_bindgen(js_name = pickFile)]
    pub fn pick_file();
    #[wasm_bindgen(js_name = takeFile)]
    pub fn take_file() -> Option<PageFile>;

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(text: &str);
    #[wasm_bindgen(js_name = takeCopied)]
    pub fn take_copied() -> bool;
    #[wasm_bindgen(js_name = requestPaste)]
    pub fn request_paste();
    #[wasm_bindgen(js_name = takePasted)]
    pub fn take_pasted() -> Option<String>;

    #[wasm_bindgen(js_name = addSound)]
    pub fn add_sound(samples: &[f32], sample_rate: u32) -> u32;
    #[wasm_bindgen(js_name = playEffect)]
    pub fn play_effect(sound: u32, gain: f32);
    #[wasm_bindgen(js_name = playMusic)]
    pub fn play_music(stems: &[u32], gains: &[f32]);
    #[wasm_bindgen(js_name = stopMusic)]
    pub fn stop_music(rewinds: bool);

    #[wasm_bindgen(js_name = canFillScreen)]
    pub fn can_fill_screen() -> bool;
    #[wasm_bindgen(js_name = isFullscreen)]
    pub fn is_fullscreen() -> bool;
    #[wasm_bindgen(js_name = setFullscreen)]
    pub fn set_fullscreen(is_wanted: bool);

    /// Tells the page how many menus are open, so that the browser's Back button can close them one by one.
    #[wasm_bindgen(js_name = setDepth)]
    pub fn set_depth(depth: usize);
    #[wasm_bindgen(js_name = forgetParameter)]
    pub fn forget_parameter(name: &str);
    pub fn query() -> String;
    pub fn parameter(name: &str) -> Option<String>;
    #[wasm_bindgen(js_name = prefersReducedMotion)]
    pub fn prefers_reduced_motion() -> bool;
    #[wasm_bindgen(js_name = isHidden)]
    pub fn is_hidden() -> bool;
    #[wasm_bindgen(js_name = setLanguage)]
    pub fn set_language(tag: &str);
    #[wasm_bindgen(js_name = isTouchScreen)]
    pub fn is_touch_screen() -> bool;
    /// Runs a search in a Web Worker. The callback is called with each answer, and then once with no answer when the
    /// search has ended.
    pub fn search(name: &str, job: &str, on_answer: JsValue);
    #[wasm_bindgen(js_name = openSocket)]
    pub fn open_socket(url: &str) -> u32;
    #[wasm_bindgen(js_name = sendOnSocket)]
    pub fn send_on_socket(socket: u32, text: &str);
    /// Returns the socket's next event, as a list of its kind and its text.
    #[wasm_bindgen(js_name = pollSocket)]
    pub fn poll_socket(socket: u32) -> Option<Vec<String>>;
    /// Sets the messages that the page sends on this socket if its tab is hidden. The game cannot send them itself
    /// then, because it runs no frames in a hidden tab.
    #[wasm_bindgen(js_name = setMessagesOnHide)]
    pub fn set_messages_on_hide(socket: u32, messages: Vec<String>);
    #[wasm_bindgen(js_name = closeSocket)]
    pub fn close_socket(socket: u32);
    /// Returns the URL of the folder that the page was served from.
    pub fn site() -> String;
    /// Puts the room's code in the page's address, so that reloading the page returns to the room.
    #[wasm_bindgen(js_name = setRoom)]
    pub fn set_room(room: Option<&str>);

    /// Reloads the page with the site's newest version, and then joins `room`.
    #[wasm_bindgen(js_name = updatePage)]
    pub fn update_page(room: Option<&str>);

    /// Opens the page's text dialog. `words` holds the heading, the instructions, and the labels of the Done and Cancel
    /// buttons.
    #[wasm_bindgen(js_name = askText)]
    pub fn ask_text(words: Vec<String>, limit: usize);
    /// Returns `None` while the text dialog is open. Afterwards returns a list with the typed text, or an empty list
    /// if the player cancelled.
    #[wasm_bindgen(js_name = takeText)]
    pub fn take_text() -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = closeText)]
    pub fn close_text();

    /// Returns the text of the puzzle file, or `None` until it has been downloaded. The first call starts the
    /// download.
    pub fn puzzles() -> Option<String>;

    /// Registers one of the game's fonts with the browser, under a CSS family name.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(family: &str, file: &[u8]);
    /// Breaks a text into lines. In this function and the next two, `font` is a value of the CSS `font` property, and
    /// sizes are in pixels.
    #[wasm_bindgen(js_name = wrapText)]
    pub fn wrap_text(text: &str, font: &str, width: f32, breaks_words: bool) -> Vec<String>;
    #[wasm_bindgen(js_name = lineWidth)]
    pub fn line_width(line: &str, font: &str) -> f32;
    /// Draws one line of text with its baseline starting at (`x`, `y`), and returns the picture's RGBA pixels.
    #[wasm_bindgen(js_name = drawLine)]
    pub fn draw_line(
        line: &str,
        font: &str,
        color: &str,
        width: u32,
        height: u32,
        x: f32,
        y: f32,
    ) -> Vec<u8>;

    pub fn ready();
    pub fn fail(message: &str);
}

#[wasm_bindgen]
extern "C" {
    pub type PageError;
    #[wasm_bindgen(method, getter)]
    pub fn message(this: &PageError) -> String;

    /// A file that the player picked or dropped on the page. A file over the size limit has no bytes.
    pub type PageFile;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &PageFile) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn size(this: &PageFile) -> f64;
    #[wasm_bindgen(method, getter)]
    pub fn bytes(this: &PageFile) -> Vec<u8>;
}

/// Plays a replay file, and returns the line that `minofall replay --json` prints for it.
#[wasm_bindgen]
pub fn play_replay(text: &str) -> String {
    crate::play_to_json(text.as_bytes())
}
