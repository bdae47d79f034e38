//! How the last game went.

use std::time::Duration;

use bevy::prelude::*;

use super::{breakdown, files::ExportReplay, history, medals};
use crate::{
    awake::keep_awake,
    coach::open_review,
    game::{
        GameState, LastGame, Leave, Match, Play, PlaySet, Restart, RetrySamePieces, RoundOf,
        Staged, Watch,
    },
    hud::{Scene, mode_name, variant_name},
    input::{Intent, MenuPress},
    menus::{AddPage, Context, Diagram, KeyPrompt, Menu, Page, Panel, Row},
    online::{RunOutcome, ShareReplay},
    rules::Outcome,
    settings::Control,
    sim::Clock,
    text::Phrase,
};

/// How long the last position stays in view, and how long keys meant for it can do no harm.
const BEFORE_RESULT: Duration = Duration::from_millis(1100);
/// While keys for the piece keep coming, the result waits for this much quiet.
const QUIET: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(wait_for_quiet)
        .add_systems(
            Play,
            (count_down, keep_awake)
                .run_if(any_with_component::<ResultDelay>)
                .in_set(PlaySet::React),
        )
        .add_systems(OnExit(GameState::Over), show_result)
        .add_page(Menu::RESULT, page);
}

/// The time until the result is shown.
#[derive(Component)]
struct ResultDelay(Duration);

fn open(add: On<Add, LastGame>, mut commands: Commands, clock: Staged<Clock>) {
    if clock.is_stopped() {
        commands
            .entity(add.entity)
            .insert((Menu::NONE, ResultDelay(BEFORE_RESULT)));
    } else {
        commands.entity(add.entity).insert(Menu::RESULT);
    }
}

fn wait_for_quiet(press: On<MenuPress>, mut delay: Single<&mut ResultDelay>) {
    if press
        .0
        .iter()
        .any(|intent| matches!(intent, Intent::Bound(Control::Piece(_))))
    {
        delay.0 = delay.0.max(QUIET);
    }
}

fn count_down(
    mut commands: Commands,
    time: Res<Time>,
    touches: Res<Touches>,
    mut delay: Single<&mut ResultDelay>,
) {
    match delay.0.checked_sub(time.delta()) {
        _ if touches.any_just_pressed() => delay.0 = delay.0.max(QUIET),
        Some(left) => delay.0 = left,
        None => commands.run_system_cached(show_result),
    }
}

fn show_result(mut commands: Commands, waiting: Query<Entity, With<ResultDelay>>) {
    for last in &waiting {
        commands
            .entity(last)
            .try_remove::<ResultDelay>()
            .try_insert(Menu::RESULT);
    }
}

/// Shows the result of a round if the last game belongs to a match, and of a single game otherwise.
fn page(
    cx: Context,
    last: Single<(&LastGame, Option<&RoundOf>, Option<&RunOutcome>)>,
    matches: Query<&Match>,
) -> Page {
    let (last, round_of, run) = *last;
    match round_of.and_then(|round_of| matches.get(round_of.0).ok()) {
        Some(current) => super::match_result::page(cx, last, current),
        None => single_game_page(cx, last, run),
    }
}

fn single_game_page(cx: Context, last: &LastGame, run: Option<&RunOutcome>) -> Page {
    let game = &last.record;
    let mut rows = vec![cx.button("result-again", Restart).primary()];
    rows.extend(replay_rows(&cx, last));
    rows.insert(
        rows.len() - 1,
        cx.button("result-same-pieces", RetrySamePieces).small(),
    );
    let (measure, value) = game.achievement();
    let mut panel = vec![Panel::Count(measure, value)];
    panel.extend(run.map(|run| Panel::Heading(cx.say(&run.phrase()))));
    // The daily challenge's seed keeps it out of the tables here, which is no news beside its place there.
    if run.is_none() {
        panel.extend(history::remarks(&cx, game));
    }
    if game.is_ranked() {
        panel.extend(standing(&cx, last));
        panel.extend(medal_news(&cx, last));
        panel.extend(medals::up_to(&cx, game.table, game.table.medal(value)));
    }
    panel.push(Panel::Boards(last.boards.iter().map(Diagram::of).collect()));
    panel.extend(breakdown::tabs(&cx, last));
    let mut prompts = vec![
        cx.control(Control::Restart, "result-again").does(Restart),
        cx.prompt(&[Intent::Back], "result-leave").does(Leave),
    ];
    prompts.splice(0..0, review_prompt(&cx, last));
    let title = cx.text(if game.result.state == Outcome::Lost {
        "result-lost"
    } else {
        "result-won"
    });
    let subtitle = format!(
        "{} · {}",
        mode_name(cx.language(), game.table.mode),
        variant_name(cx.language(), game.table)
    );
    Page {
        subtitle,
        panel,
        prompts,
        ..Page::list(title, rows)
    }
    .in_scene(Scene::of(game.table.mode))
}

/// What can be done with the last game's replay, and the way out.
pub(super) fn replay_rows(cx: &Context, last: &LastGame) -> Vec<Row> {
    let review = open_review(&last.replay, 0).map(|review| cx.button("review-title", review));
    let others = [
        cx.button("result-watch", Watch::new(last.replay.clone())),
        cx.button("viewer-export", ExportReplay(last.replay.clone())),
        cx.button("online-share", ShareReplay(last.replay.clone())),
        cx.button("result-leave", Leave),
    ];
    review.into_iter().chain(others).map(Row::small).collect()
}

/// The one key that reviews the last game, if it can be.
pub(super) fn review_prompt(cx: &Context, last: &LastGame) -> Option<KeyPrompt> {
    open_review(&last.replay, 0)
        .map(|review| cx.prompt(&[Intent::Review], "review-title").does(review))
}

/// Where the game stands against the player's best.
fn standing(cx: &Context, last: &LastGame) -> Option<Panel> {
    let game = &last.record;
    let gap = last
        .earlier_best
        .as_ref()
        .map(|best| medals::gap(cx, game.table.measure(), [best.value(), game.value()]));
    Some(match (last.place, gap) {
        _ if game.result.lines == 0 => Panel::Text(cx.text("guide-goal")),
        (Some(0), None) => Panel::Cheer(cx.text("result-first-best")),
        (Some(0), Some(gap)) => Panel::Cheer(cx.text_with("result-new-best", "gap", gap)),
        (Some(place), gap) => Panel::Text(
            cx.say(
                &Phrase::new("result-place")
                    .with("place", place as u32 + 1)
                    .with("gap", gap?),
            ),
        ),
        (None, gap) => Panel::Text(cx.text_with("result-best", "gap", gap?)),
    })
}

/// The medal that the game has won, and how far it was from the next.
fn medal_news(cx: &Context, last: &LastGame) -> impl Iterator<Item = Panel> {
    let (table, value) = (last.record.table, last.record.value());
    let earlier = last
        .earlier_best
        .as_ref()
        .and_then(|best| table.medal(best.value()));
    let won = table.medal(value).filter(|&medal| Some(medal) > earlier);
    let cheer = won.map(|medal| {
        Panel::Cheer(cx.text_with("medal-won", "medal", Phrase::named("medal", medal)))
    });
    cheer
        .into_iter()
        .chain(medals::missed_by(cx, table, value).map(Panel::Text))
}
