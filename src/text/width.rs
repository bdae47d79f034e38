//! Measures and shortens text by graphemes. A grapheme is what a reader sees as one character, and
//! may consist of several code points.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// Returns the width of text in columns. A Latin letter takes one column, a Chinese character or an
/// emoji takes two, and a combining accent takes none.
pub fn width(text: &str) -> usize {
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// Returns the text, cut short and ended with `…` if its [`width`] is more than `max_width`. The cut
/// never separates a letter from its accents or splits an emoji.
pub fn shortened(text: &str, max_width: usize) -> String {
    if width(text) <= max_width {
        return text.into();
    }
    let mut prefix = String::new();
    let mut used_width = 0;
    for grapheme in text.graphemes(true) {
        used_width += grapheme.width();
        if used_width >= max_width {
            break;
        }
        prefix.push_str(grapheme);
    }
    prefix + "…"
}
