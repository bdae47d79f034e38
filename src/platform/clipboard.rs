//! Copies text to the system's clipboard and pastes text from it. Players share links and boards in this way.

#[cfg(target_arch = "wasm32")]
use bevy::prelude::*;
#[cfg(not(target_arch = "wasm32"))]
pub(super) use desktop::plugin;

use crate::{
    input::{CopyText, PasteText, Pasted, QueueCommand},
    notices::Notices,
    text::Phrase,
};

#[cfg(not(target_arch = "wasm32"))]
mod desktop {
    use bevy::prelude::*;

    use super::{CopyText, Notices, PasteText, Pasted, Phrase, QueueCommand};

    pub fn plugin(app: &mut App) {
        app.init_resource::<Clipboard>()
            .add_observer(copy)
            .add_observer(paste);
    }

    /// Holds the clipboard, which is opened on first use. It then stays open, because on X11 copied text is lost when
    /// the program that copied it closes the clipboard.
    #[derive(Resource, Default)]
    struct Clipboard(Option<arboard::Clipboard>);

    impl Clipboard {
        fn get(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
            let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok)?;
            Ok(self.0.insert(clipboard))
        }
    }

    fn error_notice(error: &arboard::Error) -> Phrase {
        match error {
            arboard::Error::ContentNotAvailable => Phrase::new("clipboard-empty"),
            _ => Phrase::new("clipboard-failed").with("detail", error.to_string()),
        }
    }

    fn copy(copy: On<CopyText>, mut clipboard: ResMut<Clipboard>, mut notices: ResMut<Notices>) {
        let copied = clipboard.get().and_then(|open| open.set_text(&copy.0));
        match copied {
            Ok(()) => notices.add(Phrase::new("clipboard-copied")),
            Err(error) => notices.add(error_notice(&error)),
        }
    }

    fn paste(
        _: On<PasteText>,
        mut commands: Commands,
        mut clipboard: ResMut<Clipboard>,
        mut notices: ResMut<Notices>,
    ) {
        match clipboard.get().and_then(arboard::Clipboard::get_text) {
            Ok(text) => commands.trigger(QueueCommand::new(Pasted(text))),
            Err(error) => notices.add(error_notice(&error)),
        }
    }
}

/// Adds the browser's clipboard. The browser answers clipboard requests later, or never, so the web page stores each
/// answer and a system polls for it in every frame.
#[cfg(target_arch = "wasm32")]
pub(super) fn plugin(app: &mut App) {
    use crate::page;

    let take_answers = |mut commands: Commands, mut notices: ResMut<Notices>| {
        if let Some(text) = page::take_pasted() {
            commands.trigger(QueueCommand::new(Pasted(text)));
        }
        if page::take_copied() {
            notices.add(Phrase::new("clipboard-copied"));
        }
    };
    app.add_observer(|copy: On<CopyText>| page::copy_text(&copy.0))
        .add_observer(|_: On<PasteText>| page::request_paste())
        .add_systems(PreUpdate, take_answers);
}
