//! The terminal front end. It turns the terminal's events into Bevy's keyboard messages, and draws
//! the game as text. The rules and the menus are the same as in the window.

mod abilities;
mod clipboard;
mod draw;
mod export;
mod keyboard;
mod keymap;
mod long_tap;
mod output;
mod tty;
mod typed_paste;

use std::{
    io,
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::{ecs::message::MessageCursor, input::InputPlugin, prelude::*, state::app::StatesPlugin};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use crate::{
    app::add_game,
    awake::KeepAwake,
    game::{GameState, PauseAll, RefreshStoredGames},
    input::FrontEnd,
    sim::GameRef,
    storage::DiskStore,
    text::Phrase,
};
use keyboard::TerminalKeyboard;
use output::FrameWriter;
use tty::{TimedEvent, Tty};

pub use abilities::{Abilities, ColorSupport};
pub use draw::draw;

/// The longest time between two frames while something is moving, which gives 60 frames a second.
/// A key press always starts a new frame at once.
const BUSY_FRAME_INTERVAL: Duration = Duration::from_micros(16_667);
/// The longest time between two frames while nothing is moving.
const IDLE_FRAME_INTERVAL: Duration = Duration::from_millis(100);

/// Runs the game in the terminal until the player quits. The caller can use `prepare` to add
/// resources or systems to the app before its first frame.
pub fn run(prepare: impl FnOnce(&mut App)) -> Result<ExitCode, Phrase> {
    tty::check_usable()?;
    let abilities = Abilities::from_environment();
    let mut app = new_app(abilities);
    prepare(&mut app);
    let tty = Tty::take_over().map_err(describe_failure)?;
    app.insert_resource(TerminalKeyboard::new(tty.release_support));

    let result = run_frames(&mut app, &tty, abilities);
    // Keys may have arrived together with a request to exit, such as a signal. The app runs one more frame to handle
    // those keys. The game is saved when the app is dropped.
    app.update();
    if let Some(status) = tty::requested_exit_status() {
        return Ok(status.into());
    }
    result.map_err(describe_failure)?;
    Ok(ExitCode::SUCCESS)
}

fn describe_failure(error: io::Error) -> Phrase {
    Phrase::new("terminal-failed").with("detail", error.to_string())
}

fn new_app(abilities: Abilities) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin));
    add_game(&mut app, Box::new(DiskStore::in_default_folders()));
    let is_ascii = abilities.is_ascii;
    app.add_plugins((
        clipboard::plugin,
        draw::plugin,
        export::plugin,
        keyboard::plugin,
        long_tap::plugin,
    ))
    .insert_resource(FrontEnd::Terminal { is_ascii })
    .insert_resource(NextState::Pending(GameState::Menu));
    app
}

/// Runs the main loop, which updates the app, draws a frame and waits for the terminal's events.
/// Returns when the player quits or the process is asked to stop.
fn run_frames(app: &mut App, tty: &Tty, abilities: Abilities) -> io::Result<()> {
    let mut writer = FrameWriter::new(tty::size());
    let mut keep_awake_cursor = MessageCursor::<KeepAwake>::default();
    loop {
        let frame_start = Instant::now();
        // The size is read for every frame, because crossterm can lose a resize event. That happens when a key arrives
        // at the same moment, or while crossterm waits for the rest of an escape sequence.
        writer.set_size(tty::size());
        app.update();
        let world = app.world_mut();
        if draw::too_small_warning(world, abilities, writer.size()).is_some() {
            world.trigger(PauseAll);
            world.flush();
        }
        if app.should_exit().is_some() || tty::requested_exit_status().is_some() {
            return Ok(());
        }
        let frame = draw(app.world_mut(), abilities, writer.size());
        writer.write(frame)?;

        let keep_awake_requests = keep_awake_cursor.read(app.world().resource()).count();
        let interval = if keep_awake_requests > 0 {
            BUSY_FRAME_INTERVAL
        } else {
            IDLE_FRAME_INTERVAL
        };
        let time_left = interval.saturating_sub(frame_start.elapsed());
        for event in tty.wait_for_events(time_left) {
            handle_event(event, app.world_mut(), &mut writer);
        }
    }
}

fn handle_event(
    TimedEvent { event, arrived }: TimedEvent,
    world: &mut World,
    writer: &mut FrameWriter,
) {
    match event {
        Event::Key(key) => {
            let is_control_press =
                key.kind == KeyEventKind::Press && key.modifiers.contains(KeyModifiers::CONTROL);
            match key.code {
                KeyCode::Char('c') if is_control_press => {
                    world.write_message(AppExit::Success);
                }
                KeyCode::Char('l') if is_control_press => writer.request_full_redraw(),
                _ => keyboard::handle_key_event(world, key, arrived),
            }
        }
        // The terminal may have shrunk and grown back between two frames, which erases part of the screen.
        Event::Resize(..) => writer.request_full_redraw(),
        Event::FocusLost => keyboard::handle_focus_lost(world),
        Event::Paste(text) => clipboard::paste(world, &text),
        Event::FocusGained => world.trigger(RefreshStoredGames),
        Event::Mouse(_) => {}
    }
}

/// Returns the entity that has the component `C`, or `None` unless exactly one entity has it.
fn find_entity<C: Component>(world: &World) -> Option<EntityRef<'_>> {
    let mut query = world.try_query_filtered::<Entity, With<C>>()?;
    let entity = query.single(world).ok()?;
    Some(world.entity(entity))
}

/// Returns the game that has the component `C`, or `None` unless exactly one game has it.
fn find_game<C: Component>(world: &World) -> Option<GameRef<'_>> {
    let game = find_entity::<C>(world)?;
    GameRef::from_world(world, game.id())
}
