//! The second front end: it turns a terminal's events into key messages, and draws the game as text.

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

use bevy::{input::InputPlugin, prelude::*, state::app::StatesPlugin};
use ratatui::{
    crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers},
    layout::Size,
};

use crate::{
    app::add_game,
    awake::KeepAwake,
    game::{GameState, LookForChanges, PauseAll},
    input::FrontEnd,
    storage::DiskStore,
    text::Phrase,
};
use keyboard::Keyboard;
use output::Output;
use tty::Tty;

pub use abilities::{Abilities, Colors};
pub use draw::draw;

/// A key starts a frame at once, so these bound only what happens without one.
const FRAME: Duration = Duration::from_micros(16_667);
const IDLE_FRAME: Duration = Duration::from_millis(100);

/// Plays until the player quits. `prepare` may add to the app before its first frame.
pub fn run(prepare: impl FnOnce(&mut App)) -> Result<ExitCode, Phrase> {
    tty::check()?;
    let abilities = Abilities::of_environment();
    let mut app = new_app(abilities);
    prepare(&mut app);
    let failed =
        |error: io::Error| Phrase::new("terminal-failed").with("detail", error.to_string());
    let tty = Tty::take().map_err(failed)?;
    app.insert_resource(Keyboard::new(tty.promises_releases));

    let played = play(&mut app, &tty, abilities);
    // One more frame, for the keys that came with the last. Dropping the app saves the game.
    app.update();
    match (tty.stop_status(), played) {
        (Some(status), _) => Ok(status.into()),
        (None, played) => played.map(|()| ExitCode::SUCCESS).map_err(failed),
    }
}

fn new_app(abilities: Abilities) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin));
    add_game(&mut app, Box::new(DiskStore::usual()));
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

fn play(app: &mut App, tty: &Tty, abilities: Abilities) -> io::Result<()> {
    let mut output = Output::new(tty::size());
    let mut requests = bevy::ecs::message::MessageCursor::<KeepAwake>::default();
    loop {
        let began = Instant::now();
        app.update();
        let world = app.world_mut();
        if draw::missing_room(world, abilities, output.size()).is_some() {
            world.trigger(PauseAll);
            world.flush();
        }
        if app.should_exit().is_some() || tty.stop_status().is_some() {
            return Ok(());
        }
        output.show(draw(app.world_mut(), abilities, output.size()))?;

        let is_busy = requests.read(app.world().resource()).count() > 0;
        let interval = if is_busy { FRAME } else { IDLE_FRAME };
        for event in tty.events(interval.saturating_sub(began.elapsed())) {
            obey(event, app.world_mut(), &mut output);
        }
    }
}

fn obey(event: Event, world: &mut World, output: &mut Output) {
    match event {
        Event::Key(key) => {
            let is_command =
                key.kind == KeyEventKind::Press && key.modifiers.contains(KeyModifiers::CONTROL);
            match key.code {
                KeyCode::Char('c') if is_command => _ = world.write_message(AppExit::Success),
                KeyCode::Char('l') if is_command => *output = Output::new(output.size()),
                _ => keyboard::send(world, key),
            }
        }
        Event::Resize(width, height) => *output = Output::new(Size::new(width, height)),
        Event::FocusLost => keyboard::lose_focus(world),
        Event::Paste(text) => clipboard::paste(world, &text),
        Event::FocusGained => world.trigger(LookForChanges),
        Event::Mouse(_) => {}
    }
}

/// The one entity with a component, if there is one.
fn find_entity<C: Component>(world: &World) -> Option<EntityRef<'_>> {
    let entity = world
        .try_query_filtered::<Entity, With<C>>()?
        .single(world)
        .ok()?;
    Some(world.entity(entity))
}
