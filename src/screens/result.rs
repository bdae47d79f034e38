//! Shows the result page shortly after a game ends, and builds that page for a solo game.

use std::time::Duration;

use bevy::prelude::*;

use super::{breakdown, files::ExportReplay, history, medals};
use crate::{
    awake::keep_awake,
    coach::open_review,
    game::{
        GameState, LastGame, Leave, Match, Play, PlaySet, Restart, RetrySamePieces, RoundOf,
        ShownGame, Watch,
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

/// How long the final board stays on screen before the result appears. Late presses that were meant for the game do
/// nothing during this time.
const RESULT_DELAY: Duration = Duration::from_millis(1100);
/// The result page is held back until the player has gone this long without pressing a game key or touching the screen.
const QUIET_TIME: Duration = Duration::from_millis(500);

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

/// Holds the time that is left until the result is shown. It is a component of the [`LastGame`] entity.
#[derive(Component)]
struct ResultDelay(Duration);

/// Opens the result: after a delay if the game ended by itself, or at once if the player ended it.
fn open(add: On<Add, LastGame>, mut commands: Commands, clock: ShownGame<Clock>) {
    if clock.is_stopped() {
        commands
            .entity(add.entity)
            .insert((Menu::NONE, ResultDelay(RESULT_DELAY)));
    } else {
        commands.entity(add.entity).insert(Menu::RESULT);
    }
}

/// Delays the result page while the player is still pressing the keys that move a piece.
fn wait_for_quiet(press: On<MenuPress>, mut delay: Single<&mut ResultDelay>) {
    let is_piece_control = |intent: &Intent| matches!(intent, Intent::Bound(Control::Piece(_)));
    if press.0.iter().any(is_piece_control) {
        delay.0 = delay.0.max(QUIET_TIME);
    }
}

fn count_down(
    mut commands: Commands,
    time: Res<Time>,
    touches: Res<Touches>,
    mut delay: Single<&mut ResultDelay>,
) {
    if touches.any_just_pressed() {
        delay.0 = delay.0.max(QUIET_TIME);
    } else if let Some(time_left) = delay.0.checked_sub(time.delta()) {
        delay.0 = time_left;
    } else {
        commands.run_system_cached(show_result);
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
    let leave_row_index = rows.len() - 1;
    rows.insert(
        leave_row_index,
        cx.button("result-same-pieces", RetrySamePieces).small(),
    );
    let (measure, value) = game.headline_result();
    let mut panel = vec![Panel::CountingHeadline(measure, value)];
    panel.extend(run.map(|run| Panel::Heading(cx.say(&run.phrase()))));
    // `remarks` explains why a game does not count for the local high scores. It is skipped for a game that was played
    // for an online leaderboard (`run`). Otherwise the daily challenge would be called unranked because of its fixed
    // seed, although it is ranked online.
    if run.is_none() {
        panel.extend(history::remarks(&cx, game));
    }
    if game.is_ranked() {
        panel.extend(comparison_with_best(&cx, last));
        panel.extend(medal_news(&cx, last));
        panel.extend(medals::earned_up_to(
            &cx,
            game.table,
            game.table.medal(value),
        ));
    }
    panel.push(Panel::Boards(
        last.boards.iter().map(Diagram::of_field).collect(),
    ));
    panel.extend(breakdown::tabs(&cx, last));
    let mut prompts = Vec::new();
    prompts.extend(review_prompt(&cx, last));
    prompts.push(
        cx.control_prompt(Control::Restart, "result-again")
            .triggers(Restart),
    );
    prompts.push(cx.prompt(&[Intent::Back], "result-leave").triggers(Leave));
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

/// Builds the rows that review, watch, export and share the last game's replay. The last row leaves the result.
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

/// Builds the prompt that opens the coach's review of the last game. Returns `None` if the coach cannot review it.
pub(super) fn review_prompt(cx: &Context, last: &LastGame) -> Option<KeyPrompt> {
    open_review(&last.replay, 0).map(|review| {
        cx.prompt(&[Intent::Review], "review-title")
            .triggers(review)
    })
}

/// Says how the game compares with the player's previous best. A player who cleared no lines is told how to clear one
/// instead.
fn comparison_with_best(cx: &Context, last: &LastGame) -> Option<Panel> {
    let game = &last.record;
    if game.result.lines == 0 {
        return Some(Panel::Text(cx.text("guide-goal")));
    }
    let Some(best) = &last.earlier_best else {
        let is_first_place = last.place == Some(0);
        return is_first_place.then(|| Panel::GoodNews(cx.text("result-first-best")));
    };
    let gap = medals::gap(cx, game.table.measure(), [best.value(), game.value()]);
    Some(match last.place {
        Some(0) => Panel::GoodNews(cx.text_with("result-new-best", "gap", gap)),
        Some(place) => {
            let phrase = Phrase::new("result-place")
                .with("place", place as u32 + 1)
                .with("gap", gap);
            Panel::Text(cx.say(&phrase))
        }
        None => Panel::Text(cx.text_with("result-best", "gap", gap)),
    })
}

/// Announces a medal that the player has earned for the first time, and says how far the game was from the next medal.
fn medal_news(cx: &Context, last: &LastGame) -> Vec<Panel> {
    let table = last.record.table;
    let value = last.record.value();
    let earlier_medal = last
        .earlier_best
        .as_ref()
        .and_then(|best| table.medal(best.value()));
    let mut news = Vec::new();
    if let Some(medal) = table.medal(value)
        && Some(medal) > earlier_medal
    {
        news.push(Panel::GoodNews(cx.text_with(
            "medal-won",
            "medal",
            Phrase::for_variant("medal", medal),
        )));
    }
    news.extend(medals::missed_by(cx, table, value).map(Panel::Text));
    news
}
