//! The analysis board: what stands beside the viewer's field, and what is pointed out on it.

use bevy::prelude::*;

use super::{
    OpenLesson, charts,
    diagram::{cells_of_line, shown},
};
use crate::{
    bot::Move,
    coach::menu_ids::REVIEW_MENU,
    coach::{Grade, Merit, Reviewing, Verdict, exercise::BeginVariation, reviewing::ShowSummary},
    game::{BoxedEvent, FrameSet, PauseAll, Seek},
    hud::{Cell, Outline, Scene},
    input::{Device, Intent},
    menus::{Chip, Close, Context, OnPick, Page, Panel},
    players::Running,
    rules::{Aim, Block},
    sim::Clock,
    text::Phrase,
};

/// The moves that are listed around the one in view.
const LISTED: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(look_at)
        .add_observer(show_line)
        .add_systems(Update, outline.in_set(FrameSet::Describe));
}

/// Stops the board at the moment with this index.
#[derive(Event, Clone)]
pub(super) struct LookAt(pub usize);

/// Shows one of the bot's lines in full, or with none only its best move.
#[derive(Event, Clone)]
struct ShowLine(Option<(usize, usize)>);

fn look_at(look: On<LookAt>, mut commands: Commands, review: Single<&Reviewing>) {
    commands.trigger(Close(REVIEW_MENU));
    commands.trigger(PauseAll);
    commands.trigger(Seek(review.moments()[look.0].span.0));
}

fn show_line(show: On<ShowLine>, mut commands: Commands, mut review: Single<&mut Reviewing>) {
    review.line = show.0;
    commands.trigger(PauseAll);
}

impl Reviewing {
    fn line_at(&self, index: usize) -> Option<usize> {
        self.line.filter(|line| line.0 == index).map(|line| line.1)
    }
}

/// While the board stands still: the move that was played, and the bot's.
fn outline(game: Single<(&Reviewing, &Clock, Has<Running>, &mut Outline)>) {
    let (review, clock, is_running, mut outline) = game.into_inner();
    let index = review.index_at(clock.now());
    let verdict = review.verdicts().get(index).filter(|_| !is_running);
    let plan = |verdict: &Verdict| {
        let line = match review.line_at(index) {
            Some(nth) => shown(&verdict.lines[nth]),
            None if verdict.grade() == Grade::Best => &[],
            None => &verdict.lines[0][..1],
        };
        let cells = cells_of_line(&verdict.decision.position.field, line)
            .into_iter()
            .zip(line);
        let planned = |(cells, it): ([_; 4], &Move)| {
            cells.map(|at| (at, Cell::Planned(Block::Piece(it.placement.piece))))
        };
        cells.flat_map(planned).collect()
    };
    outline.set_if_neq(Outline {
        place: verdict
            .filter(|_| review.line_at(index).is_none())
            .map(|it| it.played.placement),
        plan: verdict.map(plan).unwrap_or_default(),
        cursor: None,
        is_reviewed: verdict.is_some(),
    });
}

/// The sidebar, and the keys that go with it.
pub fn page(cx: &Context, review: &Reviewing, now: u32) -> Page {
    let (index, count) = (review.index_at(now), review.moments().len());
    let verdict = review.verdicts().get(index);
    let lesson = verdict.and_then(|it| it.reason).map(|it| it.lesson());
    let words = match (review.moments().get(index), verdict) {
        (_, Some(verdict)) => verdict.phrase(),
        (None, _) if review.is_done() => Phrase::new(if count == 0 {
            "review-empty"
        } else {
            "board-end"
        }),
        _ => Phrase::new("review-progress").with("percent", review.percent_done()),
    };
    let mut panel = vec![Panel::Caption(cx.say(&words), verdict.map(rgb))];
    if count > 0 {
        panel.push(moves(cx, review, index));
        panel.push(charts::losses(cx, review, Some(index)));
    }
    // The same keys are named at every move, so that the field keeps its place.
    let last = count.checked_sub(1).filter(|_| review.is_read());
    let mistakes = review.worst_mistakes(usize::MAX);
    let next = mistakes.iter().find(|&&it| it > index).or(mistakes.first());
    let mut prompts = vec![
        (cx.prompt(&[Intent::TryMove], "board-try"))
            .does(if_any(last.map(|last| BeginVariation(index.min(last))))),
        cx.prompt(&[Intent::Review], "review-title")
            .does(ShowSummary),
    ];
    if cx.device() != Device::Touch {
        let prompt = cx.prompt(&[Intent::NextMistake], "attempt-next");
        prompts.push(prompt.does(if_any(next.copied().map(LookAt))));
    }
    let with_key = |words: String, intent| match cx.prompt(&[intent], "prompt-select").keys {
        key if key.is_empty() => words,
        key => format!("{words} ({key})"),
    };
    if let Some(verdict) = verdict {
        let chosen = review.line_at(index);
        let next = Some(chosen.map_or(0, |nth| nth + 1)).filter(|&nth| nth < verdict.lines.len());
        prompts.push(cx.shortcut(Intent::NextLine, ShowLine(next.map(|nth| (index, nth)))));
        let heading = with_key(cx.text("board-lines"), Intent::NextLine);
        panel.extend([Panel::Text(heading), lines(cx, verdict, index, chosen)]);
    }
    if let Some(id) = lesson {
        let name = cx.text_with(
            "board-lesson-on",
            "name",
            Phrase::new(&format!("lesson-{id}")),
        );
        let chip = Chip {
            label: with_key(name, Intent::Lesson),
            ..default()
        };
        panel.push(Panel::Chips(
            vec![chip],
            OnPick::new(move |_| OpenLesson(id)),
        ));
        prompts.push(cx.shortcut(Intent::Lesson, OpenLesson(id)));
    }
    panel.push(Panel::Text(cx.text("board-legend")));
    Page {
        panel,
        prompts,
        ..default()
    }
    .in_scene(Scene::REVIEW)
}

fn if_any(event: Option<impl Into<BoxedEvent>>) -> BoxedEvent {
    event.map(Into::into).unwrap_or_default()
}

fn rgb(verdict: &Verdict) -> u32 {
    match verdict.merit {
        Some(Merit::Book(_)) => 0x8fb8ff,
        _ => [0x6be3a4, 0xb9d96a, 0xffd24d, 0xf5a15c, 0xff6b6b][verdict.grade() as usize],
    }
}

fn moves(cx: &Context, review: &Reviewing, index: usize) -> Panel {
    let moments = review.moments();
    let first = index
        .saturating_sub(LISTED / 2)
        .min(moments.len().saturating_sub(LISTED));
    let chip = |nth: usize| {
        let verdict = review.verdicts().get(nth);
        Chip {
            label: moments[nth].number.to_string(),
            pieces: vec![moments[nth].played.placement.piece],
            note: verdict.map_or("…".into(), |it| cx.text(it.key())),
            rgb: verdict.map(rgb),
            is_chosen: nth == index,
        }
    };
    let chips = (first..moments.len().min(first + LISTED)).map(chip);
    Panel::Chips(chips.collect(), OnPick::new(move |nth| LookAt(first + nth)))
}

/// Each line as its pieces, with what the whole of it sends or clears.
fn lines(cx: &Context, verdict: &Verdict, index: usize, chosen: Option<usize>) -> Panel {
    let chip = |(nth, line): (usize, &Vec<Move>)| {
        let mut position = verdict.decision.position.clone();
        let is_attacking = verdict.decision.aim == Aim::Attack;
        let lines = |&it| match position.lock(it) {
            (_, attacks) if is_attacking => attacks.lines(),
            (clear, _) => clear.lines,
        };
        let sum = Phrase::new(if is_attacking {
            "board-sends"
        } else {
            "board-clears"
        })
        .with("lines", line.iter().map(lines).sum::<u32>())
        .with("pieces", line.len() as u32);
        Chip {
            pieces: shown(line).iter().map(|it| it.placement.piece).collect(),
            note: cx.say(&sum),
            is_chosen: chosen == Some(nth),
            ..default()
        }
    };
    let toggle = move |nth| ShowLine((chosen != Some(nth)).then_some((index, nth)));
    Panel::Chips(
        verdict.lines.iter().enumerate().map(chip).collect(),
        OnPick::new(toggle),
    )
}
