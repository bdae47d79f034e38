//! Converts a finished frame to ASCII, so that the other drawing code is free to use Unicode.

use ratatui::buffer::Buffer;

/// The groups of Unicode symbols that the game draws, each with the ASCII character to show instead.
const LOOKALIKES: [(&str, char); 14] = [
    ("←‹", '<'),
    ("→›", '>'),
    ("↑", '^'),
    ("↓", 'v'),
    ("│┃┤", '|'),
    ("─–—−", '-'),
    ("└┘", '+'),
    ("·…▁▂▃", '.'),
    ("▄▅▆░", ':'),
    ("▇█▒━", '#'),
    ("×", 'x'),
    ("✓•●★", '*'),
    ("○☆", 'o'),
    ("‘’“”", '\''),
];

/// Replaces each non-ASCII cell with a similar ASCII character, or with `?` if there is none.
pub fn convert(frame: &mut Buffer) {
    for cell in &mut frame.content {
        if !cell.symbol().is_ascii() {
            let lookalike = LOOKALIKES
                .iter()
                .find(|(symbols, _)| symbols.contains(cell.symbol()));
            cell.set_char(lookalike.map_or('?', |&(_, ascii)| ascii));
        }
    }
}
