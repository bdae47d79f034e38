//! Measures and cuts text by what a reader sees as one character, which may be several code points.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The width of a text in Latin letters. A Chinese character or an emoji takes two, and an accent none.
pub fn width(text: &str) -> usize {
    text.graphemes(true).map(UnicodeWidthStr::width).sum()
}

/// Text that is cut, if need be, to a [`width`]. A letter keeps its accents, and an emoji stays whole.
pub fn shortened(text: &str, most: usize) -> String {
    if width(text) <= most {
        return text.into();
    }
    let mut kept = String::new();
    let mut used = 0;
    for grapheme in text.graphemes(true) {
        used += grapheme.width();
        if used >= most {
            break;
        }
        kept.push_str(grapheme);
    }
    kept + "…"
}
