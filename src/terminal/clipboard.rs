//! Copies and pastes fumens (board diagrams encoded as text) without access to a clipboard.
//!
//! Copying writes the text to a file. Pasting is done with the terminal's own paste key.

use bevy::prelude::*;

use crate::{
    input::{CopyText, Intent, PasteText, Pasted, QueueCommand},
    menus::CurrentPage,
    notices::Notices,
    storage::ExportFile,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(copy_to_file).add_observer(explain_pasting);
}

fn copy_to_file(copy: On<CopyText>, mut commands: Commands) {
    commands.trigger(ExportFile {
        name: "fumen.txt".into(),
        text: format!("{}\n", copy.0),
    });
}

fn explain_pasting(_: On<PasteText>, mut notices: ResMut<Notices>) {
    notices.add(Phrase::new("terminal-help-paste"));
}

/// Passes pasted text to the open page. If the page does not accept pastes, the text is dropped, so
/// that its characters are never treated as key presses.
pub fn paste(world: &mut World, text: &str) {
    let prompts = &world.resource::<CurrentPage>().page.prompts;
    let accepts_paste = prompts
        .iter()
        .any(|prompt| prompt.intent == Some(Intent::Paste));
    if accepts_paste {
        world.trigger(QueueCommand::new(Pasted(text.into())));
    }
}
