//! Builds the pause menu. The menu covers the field, so that players cannot pause to plan their moves.

use bevy::prelude::*;

use crate::{
    coach::RequestHint,
    game::{
        AskBeforeEnding, BoxedEvent, Confirm, EndGame, GameState, Leave, LiveGame, Recording,
        Restart, Resume, RetrySamePieces, restart_forfeits,
    },
    hud::mode_name,
    input::Device,
    menus::{Context, Menu, Page},
    players::NeverPauses,
    settings::Control,
    sim::Setup,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(GameState::Paused), open);
}

fn open(mut commands: Commands) {
    commands.spawn((Menu::PAUSE, DespawnOnExit(GameState::Paused)));
}

pub(super) fn page(
    cx: Context,
    live: LiveGame,
    game: Single<(
        &Setup,
        &Recording,
        Has<NeverPauses>,
        Option<&AskBeforeEnding>,
    )>,
) -> Page {
    let (Setup { config, .. }, recording, never_pauses, ask_first) = *game;
    let restart_key = if restart_forfeits(&live, recording) {
        "pause-forfeit"
    } else {
        "control-restart"
    };
    let leave_key = if live.people() > Some(0) {
        "pause-leave"
    } else {
        "title-quit"
    };
    let leave = match ask_first {
        Some(ask_first) => BoxedEvent::from(ask_first.question(Leave)),
        None => Leave.into(),
    };
    // A solo game that cannot be paused is being played for an online leaderboard, where hints are not allowed.
    let has_hints = live.is_solo() && !never_pauses;
    let rows = [
        Some(cx.button("pause-resume", Resume).primary()),
        Some(cx.button(restart_key, Restart)),
        live.is_solo()
            .then(|| cx.button("result-same-pieces", RetrySamePieces)),
        has_hints.then(|| cx.button("pause-hint", RequestHint)),
        (!config.mode.spec().can_be_lost).then(|| cx.button("pause-finish", finish(&live))),
        Some(cx.link("title-settings", Menu::SETTINGS)),
        Some(cx.button(leave_key, leave)),
    ];
    let mut restart = cx
        .control_prompt(Control::Restart, restart_key)
        .triggers(Restart);
    // On a touch screen the Restart prompt is hidden. Its button would be where the previous page had its Back button,
    // so a double tap could end the game.
    if cx.device() == Device::Touch {
        restart = restart.hidden();
    }
    let title = if never_pauses {
        "online-goes-on"
    } else {
        "pause-title"
    };
    let mut subtitle = mode_name(cx.language(), config.listed_mode());
    // The subtitle says why a game does not count for the local high scores. The online daily challenge
    // (`never_pauses`) omits this. Its fixed seed keeps it out of the local scores, but it is ranked on its own
    // leaderboard.
    if !never_pauses && let Some(&reason) = recording.metadata.unranked.first() {
        subtitle += &format!(" · {}", cx.say(&Phrase::for_variant("unranked", reason)));
    }
    Page {
        subtitle,
        prompts: [restart].into_iter().chain(cx.resume_prompts()).collect(),
        ..cx.list(title, rows)
    }
}

/// Returns the event that finishes an endless game. A human player is asked first, because a finished game cannot be
/// continued.
fn finish(live: &LiveGame) -> BoxedEvent {
    if live.people() == Some(0) {
        return EndGame::Finished.into();
    }
    let text = Phrase::new("confirm-finish-text");
    Confirm::new("confirm-finish", text, EndGame::Finished).into()
}
