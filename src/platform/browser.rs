//! Connects the game to the web page that it runs in: the address, file uploads and downloads, text entry and
//! fullscreen.

use std::time::Duration;

use bevy::{input::keyboard::KeyboardInput, platform::time::Instant, prelude::*};
use wasm_bindgen::closure::Closure;

use crate::{
    awake::keep_awake,
    backup::Backup,
    game::{GameState, PauseAll, Recording},
    input::{Device, InputTimes, NoFullscreen, QueueCommand, RecordInputTimes},
    launch::{Launch, PlayRequest},
    learn::PuzzlePack,
    menus::{Back, CurrentPage, TextField},
    notices::Notices,
    online::{Connection, ConnectionClosed, InRoom, SiteServer},
    page,
    protocol::{Link, Refusal},
    replay::FormatError,
    settings::Settings,
    storage::{
        BrowserStore, ExportFile, OpenFile, PickFile, Storage, Store, describe_format_error,
    },
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    if !page::can_fill_screen() {
        app.insert_resource(NoFullscreen);
    }
    if page::is_touch_screen() {
        app.insert_resource(Device::Touch);
    }
    let follow_language = |settings: Res<Settings>| page::set_language(settings.language().tag());
    let follow_depth = |shown: Res<CurrentPage>| page::set_depth(shown.depth);
    if let Some(link) = Link::parse(&page::site()) {
        app.insert_resource(SiteServer(link.server));
    }
    // The first frame also takes the times, to be rid of those of any keys that were pressed during the download.
    let has_input = on_message::<KeyboardInput>
        .or_eager(on_message::<TouchInput>)
        .or_eager(run_once);
    app.add_observer(ask_text)
        .add_observer(update_page)
        .add_observer(|_: On<Remove, TextField>| page::close_text())
        .add_systems(
            PreUpdate,
            (take_text, keep_awake).run_if(any_with_component::<TextField>),
        )
        .add_observer(|_: On<PickFile>| page::pick_file())
        .add_observer(|export: On<ExportFile>| page::download(&export.name, &export.text))
        .add_systems(
            First,
            record_input_times
                .run_if(has_input)
                .in_set(RecordInputTimes),
        )
        .add_systems(Startup, (read_link, save_on_leaving))
        .add_systems(OnExit(GameState::Loading), page::ready)
        .add_systems(
            PreUpdate,
            (
                open_uploads,
                take_puzzles
                    .run_if(not(resource_exists::<PuzzlePack>))
                    .run_if(not(in_state(GameState::Loading))),
                (|mut commands: Commands| commands.trigger(PauseAll)).run_if(page::is_hidden),
            ),
        )
        .add_systems(
            PostUpdate,
            (
                follow_language.run_if(resource_changed::<Settings>),
                (follow_depth, follow_room).run_if(resource_changed::<CurrentPage>),
                follow_fullscreen,
            ),
        );
}

pub(super) fn store() -> Box<dyn Store> {
    Box::new(BrowserStore)
}

/// Shows the player why the game has to stop.
pub(super) fn report(sentence: &str) {
    page::fail(sentence);
}

/// Records the browser's own timestamps for this frame's keys and touches.
fn record_input_times(mut times: ResMut<InputTimes>) {
    let now = Instant::now();
    let moment = |age_in_millis: f64| {
        let age = Duration::from_micros((age_in_millis * 1000.0) as u64);
        now.checked_sub(age).unwrap_or(now)
    };
    for age in page::take_key_ages() {
        times.keys.push(moment(age));
    }
    for age in page::take_touch_ages() {
        times.touches.push(moment(age));
    }
}

/// Acts on the parameters in the page's address, which may name a room, a replay, a puzzle, a board or a game to start.
fn read_link(mut commands: Commands, mut notices: ResMut<Notices>) {
    let online_parameter = ["room", "watch"]
        .into_iter()
        .find_map(|name| Some((name, page::parameter(name)?)));
    let has_play_request = PlayRequest::NAMES
        .into_iter()
        .any(|name| page::parameter(name).is_some());
    if let Some((name, value)) = online_parameter {
        match Link::parse(&format!("{}?{name}={value}", page::site())) {
            Some(link) => commands.insert_resource(Launch::Online(link)),
            None => notices.add(Phrase::new("online-bad-link")),
        }
    } else if page::parameter("puzzle").is_some() {
        commands.insert_resource(Launch::Puzzle(page::query()));
    } else if page::parameter("fumen").is_some() {
        // The raw query is used, because decoding the parameter would turn each `+` in the fumen into a space.
        commands.insert_resource(Launch::Fumen(page::query()));
    } else if has_play_request {
        match PlayRequest::read(page::parameter) {
            Ok(request) => commands.insert_resource(Launch::Link(request)),
            Err(cause) => notices.add(cause),
        }
    }
    // The parameters are removed from the address. Otherwise reloading the page would act on the link again, and
    // replace the game that is being played.
    for name in PlayRequest::NAMES
        .into_iter()
        .chain(["fumen", "puzzle", "room", "watch"])
    {
        page::forget_parameter(name);
    }
}

/// Puts the name of the player's online room into the web page's address. This is done only if the room is on the
/// server that hosts the page.
fn follow_room(
    room: Option<Single<&InRoom>>,
    connection: Option<Single<&Connection>>,
    site: Option<Res<SiteServer>>,
) {
    let is_own_server = connection
        .zip(site)
        .is_some_and(|(connection, site)| connection.server == site.0);
    if is_own_server {
        page::set_room(room.as_ref().map(|room| room.name.as_str()));
    } else {
        page::set_room(None);
    }
}

/// Reloads the web page if the server that hosts it rejects this version of the game. A rejection means that the server
/// has been upgraded, so reloading fetches the newer version.
fn update_page(
    closed: On<ConnectionClosed>,
    connection: Single<&Connection>,
    site: If<Res<SiteServer>>,
    room: Option<Single<&InRoom>>,
    recorded_games: Query<(), With<Recording>>,
) {
    let is_outdated = closed.0 == Refusal::Version;
    // The page is not reloaded while an ordinary game is being played (and recorded), because that game can continue
    // without the server.
    if is_outdated && connection.server == site.0.0 && recorded_games.is_empty() {
        page::update_page(room.as_ref().map(|room| room.name.as_str()));
    }
}

/// Opens the web page's own text dialog for a text field. Only an HTML field brings up a phone's keyboard, or an input
/// method for languages such as Chinese.
fn ask_text(_: On<Add, TextField>, field: Single<&TextField>, settings: Res<Settings>) {
    let keys = [
        field.title,
        &format!("{}-how", field.title),
        "prompt-done",
        "reset-cancel",
    ];
    page::ask_text(
        keys.map(|key| settings.language().text(key)).into(),
        field.limit,
    );
}

/// Submits or cancels the text field once the player has closed the web page's text dialog.
fn take_text(mut commands: Commands, field: Single<&TextField>) {
    match page::take_text().as_deref() {
        Some([text]) => commands.trigger(QueueCommand::new(field.submit(text))),
        Some(_) => commands.trigger(QueueCommand::new(Back)),
        None => {}
    }
}

/// Registers a callback that writes unsaved data when the player leaves. A system cannot do this, because no frame runs
/// once the page is hidden or closed.
fn save_on_leaving(storage: Res<Storage>) {
    let queue = storage.queue.clone();
    let flush = Closure::new(move || queue.flush());
    page::save_on_leaving(&flush);
    flush.forget();
}

/// Requests fullscreen when the setting changes, and then updates the setting to the browser's real state. The browser
/// may refuse the request, and the player can leave fullscreen with Esc.
fn follow_fullscreen(mut settings: ResMut<Settings>, mut was_fullscreen: Local<bool>) {
    if settings.display.fullscreen != *was_fullscreen {
        page::set_fullscreen(settings.display.fullscreen);
    }
    *was_fullscreen = page::is_fullscreen();
    if settings.display.fullscreen != *was_fullscreen {
        settings.display.fullscreen = *was_fullscreen;
    }
}

fn take_puzzles(mut commands: Commands) {
    if let Some(text) = page::puzzles() {
        commands.insert_resource(PuzzlePack::new(text));
    }
}

fn open_uploads(mut commands: Commands) {
    while let Some(file) = page::take_file() {
        let limit = Backup::MAX_BYTES;
        let contents = if file.size() > limit as f64 {
            Err(describe_format_error(&FormatError::TooLarge { limit }))
        } else {
            Ok(file.bytes().into())
        };
        let name = file.name();
        commands.trigger(QueueCommand::new(OpenFile { name, contents }));
    }
}
