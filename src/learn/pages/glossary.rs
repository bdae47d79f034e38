//! Builds the glossary. Beside the selected term, a small game plays a lesson's solution as an
//! example.

use bevy::prelude::*;

use crate::{
    game::{BoxedEvent, Play, PlaySet},
    hud::Picture,
    input::{Device, Intent},
    learn::{BeginLesson, Challenge, Lesson, inputs_for, menu_ids::GLOSSARY_MENU},
    menus::{AddPage, Context, Diagram, Page, Panel, Row},
    players::Running,
    rules::{Handling, RuleSet},
    settings::Settings,
    sim::{Clock, Games, InputLog, PlayerOf},
};

/// Each entry is a term's id, and the id and step index of the lesson that serves as its example.
const TERMS: [(&str, &str, usize); 22] = [
    ("ghost", "move", 1),
    ("clear", "lines", 2),
    ("hold", "hold", 1),
    ("stack", "flat", 1),
    ("hole", "skim", 0),
    ("quad", "quad", 1),
    ("well", "quad", 0),
    ("tuck", "tuck", 0),
    ("skim", "skim", 1),
    ("garbage", "dig", 1),
    ("t-spin", "t-spin", 0),
    ("overhang", "t-slot", 0),
    ("kick", "triple", 0),
    ("twist", "twist", 0),
    ("back-to-back", "back-to-back", 1),
    ("combo", "combo", 1),
    ("attack", "attack", 1),
    ("cancel", "cancel", 0),
    ("perfect", "perfect", 1),
    ("bag", "opener", 0),
    ("das", "finesse", 0),
    ("finesse", "finesse", 1),
];

/// How many times an example plays. The board then stands still, so that a page that is left open
/// uses no processor time.
const MAX_SHOWINGS: u32 = 3;
/// The milliseconds between an example's last key press and its next showing.
const PAUSE_BETWEEN_SHOWINGS: u32 = 1200;
/// The height in rows of the field on which examples are played.
const EXAMPLE_HEIGHT: u8 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_page(GLOSSARY_MENU, page)
        .add_systems(Play, play_example.in_set(PlaySet::React));
}

/// Marks the small game that plays a term's example.
#[derive(Component)]
struct Example {
    /// The index in [`TERMS`] of the glossary term that this example illustrates.
    term: usize,
    /// How many times the example has been shown, including this time.
    showings: u32,
    /// The time on the example game's clock, in milliseconds, at which the current playback of the example ends.
    ends_at: u32,
}

fn example_rules() -> RuleSet {
    RuleSet {
        height: EXAMPLE_HEIGHT,
        ..default()
    }
}

/// Starts and repeats the selected term's example, and removes it when the selection changes or the
/// glossary closes.
fn play_example(
    mut commands: Commands,
    cx: Context,
    example: Option<Single<(Entity, &Example, &Clock)>>,
) {
    let term = (cx.stack.menu() == GLOSSARY_MENU).then(|| cx.focus().min(TERMS.len() - 1));
    let mut showings = 1;
    if let Some(&(game, example, clock)) = example.as_deref() {
        if Some(example.term) == term {
            if clock.now() < example.ends_at {
                return;
            }
            if example.showings == MAX_SHOWINGS {
                commands.entity(game).remove::<Running>();
                return;
            }
            showings += example.showings;
        }
        commands.entity(game).despawn();
    }
    if let Some(term) = term {
        spawn_example(&mut commands, &cx.settings, term, showings);
    }
}

fn spawn_example(commands: &mut Commands, settings: &Settings, term: usize, showings: u32) {
    let (_, lesson, step) = TERMS[term];
    let Some(mut task) = Lesson::named(lesson).map(|lesson| lesson.steps[step].task()) else {
        return;
    };
    let rules = example_rules();
    let solution = task.plan().map(|(_, moves)| moves);
    task.field = rules
        .empty_field()
        .with_rows(&task.field.to_rows())
        .unwrap_or(task.field);
    let mut setup = Challenge::setup(settings, &task, rules);
    setup.seats[0].handling = Handling::DEFAULT;
    let inputs = inputs_for(&task, &solution.unwrap_or_default(), &setup.config.rules);
    let ends_at = inputs.last().map_or(0, |input| input.time) + PAUSE_BETWEEN_SHOWINGS;
    let game = commands
        .spawn(Example {
            term,
            showings,
            ends_at,
        })
        .id();
    let player = commands.spawn(PlayerOf(game)).id();
    commands
        .entity(game)
        .insert(setup)
        .insert(Running::default());
    commands
        .entity(player)
        .insert(InputLog::new(inputs, u32::MAX));
}

fn page(cx: Context, games: Games, example: Option<Single<Entity, With<Example>>>) -> Page {
    // On a touch screen, tapping a term only selects it, so that the player can read it without
    // starting its lesson.
    let is_touch = cx.device() == Device::Touch;
    let lesson_of = |term: usize| {
        Lesson::named(TERMS[term].1)
            .map(|lesson| BeginLesson(lesson).into())
            .unwrap_or_default()
    };
    let row = |(index, (term, ..)): (usize, (&str, &str, usize))| {
        let event: BoxedEvent = if is_touch {
            default()
        } else {
            lesson_of(index)
        };
        Row::button(cx.text(&format!("term-{term}")), event)
            .small()
            .help(cx.text(&format!("term-{term}-means")))
    };
    let to_lesson = cx
        .prompt(&[Intent::TakeOver], "glossary-lesson")
        .triggers(lesson_of(cx.focus().min(TERMS.len() - 1)));
    let mut board = Diagram {
        rows: 12,
        ..Diagram::of_field(&example_rules().empty_field())
    };
    if let Some(game) = example.and_then(|game| games.get(*game)) {
        board.picture = Picture::of_player(&game, &game.players[0], None);
    }
    Page {
        prompts: vec![to_lesson],
        panel: vec![Panel::Boards(vec![board])],
        ..cx.list("glossary-title", TERMS.into_iter().enumerate().map(row))
    }
}
