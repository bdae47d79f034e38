//! The browser's part: the link's parameters, uploads and downloads, and word to the page.

use bevy::prelude::*;

use crate::{
    page,
    replay::{FormatError, MAX_BYTES},
    screens::{Export, OpenFile, PickFile},
    session::{Launch, PlayRequest, flow},
    sim::GameState,
    storage::{BrowserStore, Notices, Settings, Store, cause_of},
};

pub(super) fn plugin(app: &mut App) {
    let follow_language = |settings: Res<Settings>| page::set_language(settings.language().tag());
    app.add_observer(|_: On<PickFile>| page::pick_file())
        .add_observer(|export: On<Export>| page::download(&export.name, &export.text))
        .add_systems(Startup, read_link)
        .add_systems(OnExit(GameState::Loading), page::ready)
        .add_systems(
            PreUpdate,
            (open_uploads, flow::stand_still.run_if(page::is_hidden)),
        )
        .add_systems(
            PostUpdate,
            follow_language.run_if(resource_changed::<Settings>),
        );
}

pub(super) fn store() -> Box<dyn Store> {
    Box::new(BrowserStore)
}

pub(super) fn report(sentence: &str) {
    page::fail(sentence);
}

fn read_link(mut commands: Commands, mut notices: ResMut<Notices>) {
    if page::parameter("fumen").is_some() {
        // Read as a parameter, every `+` in it would be a space.
        commands.insert_resource(Launch::Fumen(page::query()));
    } else if PlayRequest::NAMES
        .into_iter()
        .any(|name| page::parameter(name).is_some())
    {
        match PlayRequest::read(page::parameter) {
            Ok(request) => commands.insert_resource(Launch::Play(request)),
            Err(cause) => notices.add(cause),
        }
    }
}

fn open_uploads(mut commands: Commands) {
    while let Some(file) = page::take_file() {
        let contents = if file.size() > MAX_BYTES as f64 {
            Err(cause_of(&FormatError::TooLarge { limit: MAX_BYTES }))
        } else {
            Ok(file.bytes())
        };
        let name = file.name();
        commands.trigger(OpenFile { name, contents });
    }
}
