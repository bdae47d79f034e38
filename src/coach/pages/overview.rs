//! Builds the overview page, which sums up the coach's reviews of many games. The page fills in as the games are
//! reviewed, one after another.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::diagram::played_board;
use crate::{
    awake::keep_awake,
    coach::{
        CoachEffort, Overview, Review, StoredTraining, exercise::BeginDrills,
        menu_ids::OVERVIEW_MENU, opener_name, reviewing::Reviewer,
    },
    game::{GameState, Play, PlaySet},
    hud::Scene,
    menus::{AddPage, Context, MenuStack, Page, Panel, Row},
    records::{GameLoaded, GameStore, LoadPurpose},
    replay::Replay,
    storage::Storage,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    let is_under_way = |summing: Single<&OverviewProgress>| !summing.is_done();
    app.add_observer(open)
        .add_observer(take_loaded)
        .add_systems(
            Play,
            (advance_reviews, keep_awake)
                .run_if(is_under_way)
                .run_if(not(in_state(GameState::Playing)))
                .in_set(PlaySet::React),
        )
        .add_page(OVERVIEW_MENU, page);
}

/// Opens the overview page, which sums up the coach's reviews of many games.
#[derive(Event, Clone)]
pub enum OpenOverview {
    /// Gives an overview of these replays. Each replay is paired with the index of the player to review.
    Of(Vec<(Arc<Replay>, usize)>),
    /// Gives an overview of the stored games that have these ids.
    OfStored(Vec<String>),
}

/// Holds the totals of the games that have been reviewed so far, and the games that are still waiting. It is a
/// component of the overview page's menu.
#[derive(Component, Default)]
pub struct OverviewProgress {
    pub overview: Overview,
    waiting: VecDeque<(Arc<Replay>, usize)>,
    current: Option<Reviewer>,
}

impl OverviewProgress {
    pub fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.current.is_none()
    }
}

fn open(open: On<OpenOverview>, mut commands: Commands, stack: MenuStack, storage: Res<Storage>) {
    let mut summing = OverviewProgress::default();
    match open.clone() {
        OpenOverview::Of(games) => summing.waiting = games.into(),
        OpenOverview::OfStored(ids) => storage.run(move |store: &mut GameStore| {
            for id in &ids {
                store.load_replay(id, LoadPurpose::Overview);
            }
        }),
    }
    if let Some(top) = stack.top() {
        commands.spawn((OVERVIEW_MENU, summing, ChildOf(top.entity)));
    }
}

fn take_loaded(loaded: On<GameLoaded>, mut summing: Single<&mut OverviewProgress>) {
    if loaded.1 == LoadPurpose::Overview {
        summing.waiting.push_back((loaded.0.clone().into(), 0));
    }
}

/// Does one frame's work on the current review, and moves on to the next game when that review is
/// done.
fn advance_reviews(effort: Res<CoachEffort>, mut summing: Single<&mut OverviewProgress>) {
    let OverviewProgress {
        overview,
        waiting,
        current,
    } = &mut **summing;
    match current {
        Some(reviewer) if reviewer.is_done() => {
            overview.add(reviewer);
            *current = None;
        }
        Some(reviewer) => reviewer.work(),
        None => {
            let next = waiting
                .pop_front()
                .and_then(|(game, seat)| Review::new(game, seat, effort.0));
            *current = next.map(Reviewer::new);
        }
    }
}

fn page(cx: Context, summing: Single<&OverviewProgress>, training: Res<StoredTraining>) -> Page {
    let overview = &summing.overview;
    let rows = overview
        .habits
        .costliest()
        .into_iter()
        .map(|(habit, cost)| {
            let decisions = cost
                .worst
                .iter()
                .map(|verdict| verdict.decision.for_drill());
            let wanted = decisions.filter(|decision| !training.has_removed(decision));
            let drills = BeginDrills(wanted.collect());
            let value = cx.text_with("overview-drill", "count", drills.0.len() as u32);
            let moves = cx.text_with("overview-moves", "count", cost.moves);
            Row::button(cx.say(&Phrase::for_variant("habit", habit)), drills)
                .note(format!(
                    "{moves} · {}",
                    cx.say(&Phrase::for_variant("advice", habit))
                ))
                .value(value)
        });
    let mut panel = vec![cx.stats(overview.stats())];
    if overview.games > 0 {
        panel.push(Panel::Heading(cx.text("openers-title")));
    }
    for (id, used) in overview.openers() {
        panel.push(Panel::Text(format!(
            "{} · {}",
            cx.say(&opener_name(id)),
            cx.say(&used.phrase())
        )));
    }
    if let Some((_, cost)) = overview.habits.costliest().get(cx.focus()) {
        panel.push(Panel::Boards(vec![played_board(&cx, &cost.worst[0])]));
    }
    let left = summing.waiting.len() as u32 + u32::from(summing.current.is_some());
    Page {
        subtitle: match left {
            0 if overview.habits.costliest().is_empty() => String::new(),
            0 => cx.text("overview-habits"),
            left => cx.text_with("overview-left", "count", left),
        },
        panel,
        ..cx.list("overview-title", rows)
    }
    .in_scene(Scene::REVIEW)
}
