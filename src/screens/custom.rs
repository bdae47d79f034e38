//! A game of the player's own making.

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

const GOALS: [Goal; 14] = {
    use Goal::*;
    [
        None,
        Lines(10),
        Lines(20),
        Lines(40),
        Lines(100),
        Lines(150),
        Lines(1000),
        Time(60_000),
        Time(120_000),
        Time(300_000),
        Time(600_000),
        Garbage(10),
        Garbage(18),
        Garbage(100),
    ]
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_typed_seed)
        .add_page(CUSTOM_MENU, page);
}

fn page(cx: Context) -> Page {
    let (custom, language) = (&cx.settings.custom, cx.language());
    let rules = custom.rules;
    let base = Row::choice(
        cx.text("rule-base"),
        name_of(language, "base", rules.base),
        move |step| change_base(rules, cycle(&Preset::ALL, rules.base, step)),
    );
    let (widths, heights, previews): (Vec<_>, Vec<_>, Vec<_>) = (
        RuleSet::WIDTHS.collect(),
        RuleSet::HEIGHTS.collect(),
        (0..=RuleSet::MAX_PREVIEWS).collect(),
    );
    let levels = *custom.rules.start_levels().start()..=30;
    let lock_delay = |millis| {
        if millis == 0 {
            cx.text("lock-on-step")
        } else {
            cx.millis(millis)
        }
    };
    let mut rows = vec![
        cx.button("start", PlayMode(Mode::Custom)).primary(),
        mode::watch_bot_row(&cx, Mode::Custom),
        base.help(cx.text("help-base")),
        cx.options(
            "rule-goal",
            |s| &mut s.custom.goal,
            &GOALS,
            |goal| goal_name(language, goal),
        ),
        cx.number(
            "rule-level",
            |s| &mut s.custom.level,
            levels,
            1,
            |level| level.to_string(),
        ),
        cx.options(
            "rule-width",
            |s| &mut s.custom.rules.width,
            &widths,
            |width| width.to_string(),
        ),
        cx.options(
            "rule-height",
            |s| &mut s.custom.rules.height,
            &heights,
            |height| height.to_string(),
        ),
        cx.named(
            "rule-kicks",
            |s| &mut s.custom.rules.kicks,
            &Kicks::ALL,
            "kicks",
        )
        .help(cx.text("help-kicks")),
        cx.named(
            "rule-randomizer",
            |s| &mut s.custom.rules.randomizer,
            &Randomizer::ALL,
            "randomizer",
        ),
        cx.options(
            "rule-previews",
            |s| &mut s.custom.rules.previews,
            &previews,
            |count| count.to_string(),
        ),
        cx.switch("rule-hold", |s| &mut s.custom.rules.hold),
        cx.switch("rule-ghost", |s| &mut s.custom.rules.ghost),
        cx.named(
            "rule-gravity",
            |s| &mut s.custom.rules.gravity,
            &Gravity::ALL,
            "gravity",
        )
        .help(name_of(language, "help-gravity", custom.rules.gravity)),
        cx.named(
            "rule-leveling",
            |s| &mut s.custom.rules.leveling,
            &Leveling::ALL,
            "leveling",
        ),
        cx.named(
            "rule-scoring",
            |s| &mut s.custom.rules.scoring,
            &Scoring::ALL,
            "scoring",
        ),
        cx.number(
            "rule-lock-delay",
            |s| &mut s.custom.rules.lock_delay,
            0..=5000,
            50,
            lock_delay,
        )
        .help(cx.text("help-lock-delay")),
        cx.number(
            "rule-entry-delay",
            |s| &mut s.custom.rules.entry_delay,
            0..=2000,
            25,
            |millis| cx.millis(millis),
        ),
        cx.switch("rule-invisible", |s| &mut s.custom.rules.invisible),
        cx.options(
            "rule-timed-garbage",
            |s| &mut s.custom.rules.garbage_interval,
            &TimedGarbage::INTERVALS,
            |millis| interval_name(language, millis),
        ),
        cx.number(
            "rule-messiness",
            |s| &mut s.custom.rules.messiness,
            0..=100,
            10,
            percent,
        )
        .help(cx.text("help-messiness")),
        cx.switch("rule-fixed-seed", |s| &mut s.custom.fixed_seed)
            .help(cx.text("help-seed")),
    ];
    rows.extend(custom.fixed_seed.then(|| seed_row(&cx)));
    Page {
        panel: vec![
            Panel::Text(cx.text("about-custom")),
            Panel::Boards(vec![Diagram::of(&rules.empty_field())]),
        ],
        ..Page::list(mode_name(language, Mode::Custom), rows)
    }
    .in_scene(Scene::of(Mode::Custom))
}

/// Asks first if the player has changed any rule.
fn change_base(rules: RuleSet, base: Preset) -> BoxedEvent {
    let change = ChangeSettings::new(move |settings| {
        (settings.custom.rules, settings.custom.level) =
            (rebased(rules, base), base.rules().mechanics.lowest_level);
    });
    if rules == rebased(rules, rules.base) {
        change.into()
    } else {
        Confirm::new("confirm-base", Phrase::new("confirm-base-text"), change).into()
    }
}

/// A preset's own rules, on the same field.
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

/// A text field is what brings up a phone's keyboard.
fn ask_for_seed() -> BoxedEvent {
    let field = TextField {
        title: "seed-type",
        text: String::new(),
        // The field takes more digits than a seed has, so that a longer number is refused and not cut short.
        limit: 20,
        then: |text| TypedSeed(text).into(),
    };
    field.open()
}

/// What the player has typed as a seed.
#[derive(Event, Clone)]
struct TypedSeed(String);

fn take_typed_seed(typed: On<TypedSeed>, mut commands: Commands, mut notices: ResMut<Notices>) {
    match typed.0.parse() {
        Ok(seed) if seed <= MAX_SEED => commands.trigger(set_seed(seed)),
        _ => notices.add(Phrase::new("seed-type-how")),
    }
}
