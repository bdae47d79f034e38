//! Builds the analysis board: the sidebar beside a replay in the viewer, and the moves that are
//! outlined on its field.

use bevy::prelude::*;

use super::{
    OpenLesson, charts,
    diagram::{cells_of_line, drawn_moves},
};
use crate::{
    bot::PieceMove,
    coach::{
        Grade, Merit, MoveVerdict, Reviewing,
        exercise::BeginVariation,
        menu_ids::REVIEW_MENU,
        reviewing::{ShowSummary, ShownLine},
    },
    game::{BoxedEvent, FrameSet, PauseAll, Seek},
    hud::{Cell, FieldOverlay, Scene},
    input::{Device, Intent},
    menus::{Chip, Close, Context, KeyPrompt, OnPick, Page, Panel},
    players::Running,
    rules::{Aim, Block},
    sim::Clock,
    text::Phrase,
};

/// How many moves the sidebar lists, including the move in view.
const MOVES_LISTED: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(look_at)
        .add_observer(show_line)
        .add_systems(Update, update_outline.in_set(FrameSet::Describe));
}

/// Pauses the replay viewer just before the reviewed move with this index, when that move's piece spawns.
#[derive(Event, Clone)]
pub(super) struct LookAt(pub usize);

/// Draws one of the bot's suggested sequences of moves on the field. With `None`, only the bot's best move is shown.
#[derive(Event, Clone)]
struct ShowLine(Option<ShownLine>);

fn look_at(look: On<LookAt>, mut commands: Commands, review: Single<&Reviewing>) {
    commands.trigger(Close(REVIEW_MENU));
    commands.trigger(PauseAll);
    commands.trigger(Seek(review.moments()[look.0].spawned_at));
}

fn show_line(show: On<ShowLine>, mut commands: Commands, mut review: Single<&mut Reviewing>) {
    review.shown_line = show.0;
    commands.trigger(PauseAll);
}

impl Reviewing {
    /// The bot suggests several sequences of moves in place of the move at `index`. Returns which of them is drawn on
    /// the field, where 0 is the best, or `None` if none is drawn.
    fn shown_rank_at(&self, index: usize) -> Option<usize> {
        let shown = self.shown_line?;
        (shown.moment == index).then_some(shown.rank)
    }
}

/// Outlines the played move and the bot's move on the field while the viewer is paused.
fn update_outline(game: Single<(&Reviewing, &Clock, Has<Running>, &mut FieldOverlay)>) {
    let (review, clock, is_running, mut outline) = game.into_inner();
    let index = review.index_at(clock.now());
    let mut wanted = FieldOverlay::default();
    if !is_running && let Some(verdict) = review.verdicts().get(index) {
        let shown_rank = review.shown_rank_at(index);
        let line = match shown_rank {
            Some(rank) => drawn_moves(&verdict.lines[rank]),
            None if verdict.grade() == Grade::Best => &[],
            None => &verdict.lines[0][..1],
        };
        let cells_of_moves = cells_of_line(&verdict.decision.position.field, line);
        for (cells, planned) in cells_of_moves.into_iter().zip(line) {
            let look = Cell::Planned(Block::Piece(planned.placement.piece));
            wanted.plan.extend(cells.map(|at| (at, look)));
        }
        if shown_rank.is_none() {
            wanted.suggestion = Some(verdict.played.placement);
        }
        wanted.is_reviewed = true;
    }
    outline.set_if_neq(wanted);
}

/// Builds the sidebar and its key prompts for millisecond `now` of the reviewed game.
pub fn page(cx: &Context, review: &Reviewing, now: u32) -> Page {
    let index = review.index_at(now);
    let verdict = review.verdicts().get(index);
    let mut panel = vec![Panel::Caption(
        cx.say(&caption(review, index)),
        verdict.map(grade_rgb),
    )];
    if !review.moments().is_empty() {
        panel.push(move_chips(cx, review, index));
        panel.push(charts::losses(cx, review, Some(index)));
    }
    let mut prompts = visible_prompts(cx, review, index);
    if let Some(verdict) = verdict {
        let shown_rank = review.shown_rank_at(index);
        let next_rank = shown_rank.map_or(0, |rank| rank + 1);
        let next_line = (next_rank < verdict.lines.len()).then_some(ShownLine {
            moment: index,
            rank: next_rank,
        });
        prompts.push(cx.shortcut(Intent::NextLine, ShowLine(next_line)));
        let heading = with_key_name(cx, cx.text("board-lines"), Intent::NextLine);
        panel.push(Panel::Text(heading));
        panel.push(line_chips(cx, verdict, index, shown_rank));
    }
    if let Some(reason) = verdict.and_then(|verdict| verdict.reason) {
        let id = reason.lesson();
        let name = cx.text_with(
            "board-lesson-on",
            "name",
            Phrase::new(&format!("lesson-{id}")),
        );
        let chip = Chip {
            label: with_key_name(cx, name, Intent::Lesson),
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

/// Returns the verdict on the move at `index`, or else says why there is no verdict to show.
fn caption(review: &Reviewing, index: usize) -> Phrase {
    if let Some(verdict) = review.verdicts().get(index) {
        verdict.phrase()
    } else if !review.is_done() {
        Phrase::new("review-progress").with("percent", review.percent_done())
    } else if review.moments().is_empty() {
        Phrase::new("review-empty")
    } else {
        Phrase::new("board-end")
    }
}

/// Returns the key prompts under the field. The same prompts are shown at every move, even where a key does nothing.
/// Adding or removing a prompt could change the footer's height, which would shift the field.
fn visible_prompts(cx: &Context, review: &Reviewing, index: usize) -> Vec<KeyPrompt> {
    let try_move = match review.moments().len().checked_sub(1) {
        Some(last) if review.is_read() => BeginVariation(index.min(last)).into(),
        _ => BoxedEvent::default(),
    };
    let mut prompts = vec![
        cx.prompt(&[Intent::TryMove], "board-try")
            .triggers(try_move),
        cx.prompt(&[Intent::Review], "review-title")
            .triggers(ShowSummary),
    ];
    if cx.device() != Device::Touch {
        let mistakes = review.worst_mistakes(usize::MAX);
        let later_mistake = mistakes.iter().find(|&&mistake| mistake > index);
        let go_to_mistake = match later_mistake.or(mistakes.first()) {
            Some(&mistake) => LookAt(mistake).into(),
            None => BoxedEvent::default(),
        };
        prompts.push(
            cx.prompt(&[Intent::NextMistake], "attempt-next")
                .triggers(go_to_mistake),
        );
    }
    prompts
}

/// Appends the name of the key for `intent` to a label, if the player's device has such a key.
fn with_key_name(cx: &Context, label: String, intent: Intent) -> String {
    let key = cx.prompt(&[intent], "prompt-select").keys;
    if key.is_empty() {
        label
    } else {
        format!("{label} ({key})")
    }
}

/// Returns the colour in which a verdict is shown.
fn grade_rgb(verdict: &MoveVerdict) -> u32 {
    if matches!(verdict.merit, Some(Merit::Book(_))) {
        return 0x8fb8ff;
    }
    match verdict.grade() {
        Grade::Best => 0x6be3a4,
        Grade::Good => 0xb9d96a,
        Grade::Inaccuracy => 0xffd24d,
        Grade::Mistake => 0xf5a15c,
        Grade::Blunder => 0xff6b6b,
    }
}

/// Lists the moves around the move at `index`, each with its piece and its grade.
fn move_chips(cx: &Context, review: &Reviewing, index: usize) -> Panel {
    let moments = review.moments();
    let first = index
        .saturating_sub(MOVES_LISTED / 2)
        .min(moments.len().saturating_sub(MOVES_LISTED));
    let chip = |listed: usize| {
        let verdict = review.verdicts().get(listed);
        Chip {
            label: moments[listed].number.to_string(),
            pieces: vec![moments[listed].played.placement.piece],
            note: verdict.map_or("…".into(), |verdict| cx.text(verdict.key())),
            rgb: verdict.map(grade_rgb),
            is_chosen: listed == index,
        }
    };
    let chips = (first..moments.len().min(first + MOVES_LISTED)).map(chip);
    Panel::Chips(
        chips.collect(),
        OnPick::new(move |offset| LookAt(first + offset)),
    )
}

/// Builds a button for each sequence of moves that the bot suggests in place of the move at `index`. A button shows the
/// sequence's first pieces, and its total attack or cleared lines. Pressing it shows or hides those moves on the field.
fn line_chips(
    cx: &Context,
    verdict: &MoveVerdict,
    index: usize,
    shown_rank: Option<usize>,
) -> Panel {
    let chip = |(rank, line): (usize, &Vec<PieceMove>)| Chip {
        pieces: drawn_moves(line)
            .iter()
            .map(|drawn| drawn.placement.piece)
            .collect(),
        note: cx.say(&line_total(verdict, line)),
        is_chosen: shown_rank == Some(rank),
        ..default()
    };
    let toggle = move |rank| {
        let is_hidden = shown_rank != Some(rank);
        ShowLine(is_hidden.then_some(ShownLine {
            moment: index,
            rank,
        }))
    };
    Panel::Chips(
        verdict.lines.iter().enumerate().map(chip).collect(),
        OnPick::new(toggle),
    )
}

/// Describes the total result of a sequence of moves (`line`). That is the attack it sends if the player's aim is to
/// attack, and otherwise the number of lines it clears.
fn line_total(verdict: &MoveVerdict, line: &[PieceMove]) -> Phrase {
    let mut position = verdict.decision.position.clone();
    let mut lines_sent = 0;
    let mut lines_cleared = 0;
    for &chosen in line {
        let (clear, attacks) = position.lock(chosen);
        lines_sent += attacks.lines();
        lines_cleared += clear.lines;
    }
    let phrase = if verdict.decision.aim == Aim::Attack {
        Phrase::new("board-sends").with("lines", lines_sent)
    } else {
        Phrase::new("board-clears").with("lines", lines_cleared)
    };
    phrase.with("pieces", line.len() as u32)
}
