//! What the web page in `web/` does for the game, and the one function that it can call.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = minofallHost)]
extern "C" {
    #[wasm_bindgen(catch)]
    pub fn read(name: &str) -> Result<Option<String>, PageError>;
    #[wasm_bindgen(catch)]
    pub fn write(name: &str, text: &str) -> Result<(), PageError>;
    #[wasm_bindgen(catch)]
    pub fn remove(name: &str) -> Result<(), PageError>;
    #[wasm_bindgen(js_name = takeFailure)]
    pub fn take_failure() -> Option<Vec<String>>;

    /// The callback writes what is still in memory, and says whether all of it could be.
    #[wasm_bindgen(js_name = saveOnLeaving)]
    pub fn save_on_leaving(flush: &Closure<dyn Fn() -> bool>);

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
    /// Hands a job to the Web Worker. The callback gets each answer, and then none.
    pub fn search(name: &str, job: &str, on_answer: JsValue);
    #[wasm_bindgen(js_name = openSocket)]
    pub fn open_socket(url: &str) -> u32;
    #[wasm_bindgen(js_name = sendOnSocket)]
    pub fn send_on_socket(socket: u32, text: &str);
    /// The next event, as its kind and its text.
    #[wasm_bindgen(js_name = pollSocket)]
    pub fn poll_socket(socket: u32) -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = setParting)]
    pub fn set_parting(socket: u32, messages: Vec<String>);
    #[wasm_bindgen(js_name = closeSocket)]
    pub fn close_socket(socket: u32);
    /// The folder that the page was served from.
    pub fn site() -> String;
    /// Keeps the room in the page's address, so that a reload comes back to it.
    #[wasm_bindgen(js_name = setRoom)]
    pub fn set_room(room: Option<&str>);

    /// Loads the site's new version, and goes on to the room.
    #[wasm_bindgen(js_name = updatePage)]
    pub fn update_page(room: Option<&str>);

    /// The words are the heading, what to type, and the two buttons.
    #[wasm_bindgen(js_name = askText)]
    pub fn ask_text(words: Vec<String>, limit: usize);
    /// Once the dialog has closed: the text, or an empty list for Cancel.
    #[wasm_bindgen(js_name = takeText)]
    pub fn take_text() -> Option<Vec<String>>;
    #[wasm_bindgen(js_name = closeText)]
    pub fn close_text();

    /// The file of puzzles, once it is there. The first call fetches it.
    pub fn puzzles() -> Option<String>;

    /// Lends one of the game's fonts to the browser, under a CSS family name.
    #[wasm_bindgen(js_name = addFont)]
    pub fn add_font(family: &str, file: &[u8]);
    /// Breaks a text into lines. Here and below, `font` is a value of CSS's `font`, and sizes are in pixels.
    #[wasm_bindgen(js_name = wrapText)]
    pub fn wrap_text(text: &str, font: &str, width: f32, breaks_words: bool) -> Vec<String>;
    #[wasm_bindgen(js_name = lineWidth)]
    pub fn line_width(line: &str, font: &str) -> f32;
    /// The RGBA pixels of a picture of one line, whose baseline starts at `x` and `y`.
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

    /// A file that was picked or dropped. Past the size limit it has no bytes.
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
