//! Detects pasted text in a Windows console.
//!
//! A Windows console has no paste event. It sends pasted text as key presses, which can be told
//! from real typing because they arrive much faster.

use std::{iter, time::Duration};

use ratatui::crossterm::event::{Event, KeyCode};

use crate::coach::Fumen;

/// Key presses that arrive all at once count as a paste if they contain at least this many different characters. A
/// burst with fewer could just be held keys that repeated while the game was stalled.
const MIN_DISTINCT_CHARACTERS: usize = 6;
/// The longest pause allowed within one paste. The console delivers a long paste in several parts.
const MAX_PAUSE: Duration = Duration::from_millis(50);

/// Reads the events that arrived together with `first`. Returns a single paste event if they look
/// like pasted text, and otherwise returns the events unchanged.
///
/// `read_event` must wait up to the given time for one more event.
pub fn detect_paste(
    first: Event,
    mut read_event: impl FnMut(Duration) -> Option<Event>,
) -> Vec<Event> {
    let mut burst = vec![first];
    let waiting_events = iter::from_fn(|| read_event(Duration::ZERO));
    burst.extend(waiting_events.take(Fumen::MAX_BYTES));

    let mut distinct_characters: Vec<char> = burst.iter().filter_map(typed_character).collect();
    distinct_characters.sort_unstable();
    distinct_characters.dedup();
    if distinct_characters.len() < MIN_DISTINCT_CHARACTERS {
        return burst;
    }

    let later_events = iter::from_fn(|| read_event(MAX_PAUSE));
    let all_events = burst.into_iter().chain(later_events);
    let characters = all_events.filter_map(|event| typed_character(&event));
    // Keep one character more than the size limit of a fumen (a board diagram encoded as text). An oversized paste is
    // then reported as too long, instead of being silently cut short.
    let text = characters.take(Fumen::MAX_BYTES + 1).collect();
    vec![Event::Paste(text)]
}

fn typed_character(event: &Event) -> Option<char> {
    match event.as_key_press_event()?.code {
        KeyCode::Enter => Some('\n'),
        code => code.as_char(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<Event> {
        text.chars()
            .map(|character| Event::Key(KeyCode::Char(character).into()))
            .collect()
    }

    /// Runs the paste detection on keys that arrive `at_once`, followed by keys that arrive `later`.
    fn detect(at_once: &str, later: &str) -> Vec<Event> {
        let mut at_once = keys(at_once).into_iter();
        let mut later = keys(later).into_iter();
        detect_paste(at_once.next().unwrap(), |timeout| match timeout {
            Duration::ZERO => at_once.next(),
            _ => later.next(),
        })
    }

    #[test]
    fn a_burst_of_text_is_one_paste_but_repeated_keys_are_not() {
        assert_eq!(
            detect("v115@vhA", "VPJ"),
            [Event::Paste("v115@vhAVPJ".into())]
        );
        assert_eq!(detect("zzzzzzzzxc ", "x"), keys("zzzzzzzzxc "));
    }
}
