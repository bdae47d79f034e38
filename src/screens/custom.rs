//! Builds the page on which the player sets the rules of a custom game.

use bevy::prelude::*;

use super::{mode, settings::percent};
use crate::{
    game::{BoxedEvent, Confirm, PlayMode},
    hud::{Scene, goal_name, interval_name, mode_name, name_of},
    input::{Device, Intent},
    menus::{AddPage, Context, Diagram, Page, Panel, Row, RowKind, TextField, cycle},
    notices::Notices,
    rules::{
        Goal, Gravity, Kicks, Leveling, MAX_SEED, Mode, Preset, Randomizer, RuleSet, Scoring,
        TimedGarbage,
    },
    screens::menu_ids::CUSTOM_MENU,
    settings::ChangeSettings,
    text::Phrase,
};

/// The goals that the player can choose from.
const GOALS: [Goal; 14] = [
    Goal::None,
    Goal::Lines(10),
    Goal::Lines(20),
    Goal::Lines(40),
    Goal::Lines(100),
    Goal::Lines(150),
    Goal::Lines(1000),
    Goal::Time(60_000),
    Goal::Time(120_000),
    Goal::Time(300_000),
    Goal::Time(600_000),
    Goal::Garbage(10),
    Goal::Garbage(18),
    Goal::Garbage(100),
];
const MAX_START_LEVEL: u32 = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(apply_typed_seed)
        .add_page(CUSTOM_MENU, page);
}

fn page(cx: Context) -> Page {
    let custom = &cx.settings.custom;
    let mut rows = vec![
        cx.button("start", PlayMode(Mode::Custom)).primary(),
        mode::watch_bot_row(&cx, Mode::Custom),
    ];
    rows.extend(game_rows(&cx));
    rows.extend(piece_rows(&cx));
    rows.extend(speed_and_scoring_rows(&cx));
    rows.extend(difficulty_rows(&cx));
    rows.push(
        cx.switch("rule-fixed-seed", |settings| {
            &mut settings.custom.fixed_seed
        })
        .help(cx.text("help-seed")),
    );
    if custom.fixed_seed {
        rows.push(seed_row(&cx));
    }
    Page {
        panel: vec![
            Panel::Text(cx.text("about-custom")),
            Panel::Boards(vec![Diagram::of_field(&custom.rules.empty_field())]),
        ],
        ..Page::list(mode_name(cx.language(), Mode::Custom), rows)
    }
    .in_scene(Scene::of(Mode::Custom))
}

/// Builds the rows for the base rules, the goal, the start level and the size of the field.
fn game_rows(cx: &Context) -> Vec<Row> {
    let language = cx.language();
    let rules = cx.settings.custom.rules;
    let base = Row::choice(
        cx.text("rule-base"),
        name_of(language, "base", rules.base),
        move |step| change_base(rules, cycle(&Preset::ALL, rules.base, step)),
    );
    let levels = *rules.start_levels().start()..=MAX_START_LEVEL;
    let widths: Vec<_> = RuleSet::WIDTHS.collect();
    let heights: Vec<_> = RuleSet::HEIGHTS.collect();
    vec![
        base.help(cx.text("help-base")),
        cx.options(
            "rule-goal",
            |settings| &mut settings.custom.goal,
            &GOALS,
            |goal| goal_name(language, goal),
        ),
        cx.number(
            "rule-level",
            |settings| &mut settings.custom.level,
            levels,
            1,
            |level| level.to_string(),
        ),
        cx.options(
            "rule-width",
            |settings| &mut settings.custom.rules.width,
            &widths,
            |width| width.to_string(),
        ),
        cx.options(
            "rule-height",
            |settings| &mut settings.custom.rules.height,
            &heights,
            |height| height.to_string(),
        ),
    ]
}

/// Builds the rows for how pieces rotate, how they are dealt, and which aids the player has.
fn piece_rows(cx: &Context) -> Vec<Row> {
    let previews: Vec<_> = (0..=RuleSet::MAX_PREVIEWS).collect();
    vec![
        cx.enum_options(
            "rule-kicks",
            |settings| &mut settings.custom.rules.kicks,
            &Kicks::ALL,
            "kicks",
        )
        .help(cx.text("help-kicks")),
        cx.enum_options(
            "rule-randomizer",
            |settings| &mut settings.custom.rules.randomizer,
            &Randomizer::ALL,
            "randomizer",
        ),
        cx.options(
            "rule-previews",
            |settings| &mut settings.custom.rules.previews,
            &previews,
            |count| count.to_string(),
        ),
        cx.switch("rule-hold", |settings| &mut settings.custom.rules.hold),
        cx.switch("rule-ghost", |settings| &mut settings.custom.rules.ghost),
    ]
}

fn speed_and_scoring_rows(cx: &Context) -> Vec<Row> {
    let gravity = cx.settings.custom.rules.gravity;
    let lock_delay = |millis| {
        if millis == 0 {
            cx.text("lock-on-step")
        } else {
            cx.millis(millis)
        }
    };
    vec![
        cx.enum_options(
            "rule-gravity",
            |settings| &mut settings.custom.rules.gravity,
            &Gravity::ALL,
            "gravity",
        )
        .help(name_of(cx.language(), "help-gravity", gravity)),
        cx.enum_options(
            "rule-leveling",
            |settings| &mut settings.custom.rules.leveling,
            &Leveling::ALL,
            "leveling",
        ),
        cx.enum_options(
            "rule-scoring",
            |settings| &mut settings.custom.rules.scoring,
            &Scoring::ALL,
            "scoring",
        ),
        cx.number(
            "rule-lock-delay",
            |settings| &mut settings.custom.rules.lock_delay,
            0..=5000,
            50,
            lock_delay,
        )
        .help(cx.text("help-lock-delay")),
        cx.number(
            "rule-entry-delay",
            |settings| &mut settings.custom.rules.entry_delay,
            0..=2000,
            25,
            |millis| cx.millis(millis),
        ),
    ]
}

/// Builds the rows for an invisible stack and for garbage.
fn difficulty_rows(cx: &Context) -> Vec<Row> {
    vec![
        cx.switch("rule-invisible", |settings| {
            &mut settings.custom.rules.invisible
        }),
        cx.options(
            "rule-timed-garbage",
            |settings| &mut settings.custom.rules.garbage_interval,
            &TimedGarbage::INTERVALS,
            |millis| interval_name(cx.language(), millis),
        ),
        cx.number(
            "rule-messiness",
            |settings| &mut settings.custom.rules.messiness,
            0..=100,
            10,
            percent,
        )
        .help(cx.text("help-messiness")),
    ]
}

/// Returns the event that replaces the custom rules with those of a preset. If that would discard rules that the player
/// has changed, the event asks for confirmation first.
fn change_base(rules: RuleSet, base: Preset) -> BoxedEvent {
    let change = ChangeSettings::new(move |settings| {
        settings.custom.rules = rebased(rules, base);
        settings.custom.level = base.rules().mechanics.lowest_level;
    });
    let is_unchanged_preset = rules == rebased(rules, rules.base);
    if is_unchanged_preset {
        change.into()
    } else {
        Confirm::new("confirm-base", Phrase::new("confirm-base-text"), change).into()
    }
}

/// Returns the rules of the preset `base`, but with the field size of `rules`.
const fn rebased(rules: RuleSet, base: Preset) -> RuleSet {
    RuleSet {
        width: rules.width,
        height: rules.height,
        ..base.rules()
    }
}

fn seed_row(cx: &Context) -> Row {
    let seed = cx.settings.custom.seed;
    let typing = *cx.typing;
    let row = Row::new(RowKind::Number, cx.text("rule-seed"), move |intent| {
        if intent == Intent::Confirm {
            return ask_for_seed();
        }
        let stepped = seed.saturating_add_signed(intent.step() as i64);
        let new = typing
            .edit(seed, intent, MAX_SEED)
            .unwrap_or(stepped.min(MAX_SEED));
        set_seed(new).into()
    });
    let help = if cx.device() == Device::Touch {
        "help-tap-to-type"
    } else {
        "help-typing"
    };
    row.value(seed.to_string()).help(cx.text(help))
}

fn set_seed(seed: u64) -> ChangeSettings {
    ChangeSettings::new(move |settings| settings.custom.seed = seed)
}

/// Returns the event that opens a text field for the seed. On a phone, only a text field brings up the keyboard.
fn ask_for_seed() -> BoxedEvent {
    let field = TextField {
        title: "seed-type",
        text: String::new(),
        // The limit is longer than any valid seed, so that a number with too many digits is rejected instead of being
        // silently shortened.
        limit: 20,
        on_submit: |text| TypedSeed(text).into(),
    };
    field.open()
}

/// Carries the text that the player typed as the seed.
#[derive(Event, Clone)]
struct TypedSeed(String);

fn apply_typed_seed(typed: On<TypedSeed>, mut commands: Commands, mut notices: ResMut<Notices>) {
    match typed.0.parse() {
        Ok(seed) if seed <= MAX_SEED => commands.trigger(set_seed(seed)),
        _ => notices.add(Phrase::new("seed-type-how")),
    }
}
