//! Formats the names, results and stats of games, so that every screen words them in the same way.

use serde::Serialize;

use crate::{
    records::{GameRecord, HighScoreTable},
    replay::{Lineup, Summary},
    rules::{Action, Goal, Measure, Mode, Outcome},
    text::{self, Language, Phrase},
};

/// Returns the translated name of an enum's variant. The translation's key is `family`, a hyphen and the variant's
/// serialised name. For example, the family `mode` and the variant `Sprint` give `mode-sprint`.
pub fn name_of(language: Language, family: &str, option: impl Serialize) -> String {
    language.translate(&Phrase::for_variant(family, option))
}

/// Returns the short name of an action, for an on-screen button.
pub fn action_label(language: Language, action: Action) -> String {
    match action {
        Action::Left => "←".into(),
        Action::Right => "→".into(),
        Action::SoftDrop => "↓".into(),
        Action::Rotate180 => "180°".into(),
        Action::HardDrop => language.text("touch-drop"),
        Action::Cw => language.text("touch-cw"),
        Action::Ccw => language.text("touch-ccw"),
        Action::Hold => language.text("touch-hold"),
    }
}

pub fn goal_name(language: Language, goal: Goal) -> String {
    match goal {
        Goal::None => language.text("goal-none"),
        Goal::Lines(count) => language.text_with("goal-lines", "count", count),
        Goal::Garbage(count) => language.text_with("goal-garbage", "count", count),
        Goal::Time(millis) => text::format_clock(millis),
    }
}

/// Describes how often timed garbage rises, given the interval in milliseconds. An interval of 0 means never.
pub fn interval_name(language: Language, millis: u32) -> String {
    match millis {
        0 => language.text("off"),
        _ => language.text_with(
            "unit-every",
            "seconds",
            (f64::from(millis) / 1000.0).to_string(),
        ),
    }
}

pub fn mode_name(language: Language, mode: Mode) -> String {
    name_of(language, "mode", mode)
}

/// Returns the name of a high-score table, which states the table's goal. The name also states the start level, if the
/// mode offers more than one.
pub fn variant_name(language: Language, table: HighScoreTable) -> String {
    let goal = goal_name(language, table.goal);
    if table.mode.spec().levels.clone().count() > 1 {
        language.translate(
            &Phrase::new("variant-with-level")
                .with("goal", goal)
                .with("level", table.level),
        )
    } else {
        goal
    }
}

/// Formats a game's result as a score, a number of lines, a combo or a time, according to `measure`.
pub fn format_result(language: Language, measure: Measure, value: u64) -> String {
    match measure {
        Measure::Score => text::format_number(value),
        Measure::Lines => language.text_with("goal-lines", "count", value),
        Measure::Combo => language.text_with("call-combo", "count", value),
        Measure::Fastest | Measure::Longest => text::format_stopwatch(value as u32),
    }
}

/// Formats the main result of a game that has ended. This is normally the score or time by which the game is ranked.
/// For an unfinished race it is the number of lines cleared, and for a versus round it says who won.
pub fn headline(language: Language, game: &GameRecord) -> String {
    if game.table.mode == Mode::Versus {
        return round_outcome(language, game);
    }
    let (measure, value) = game.headline_result();
    format_result(language, measure, value)
}

/// Says who won a versus round.
fn round_outcome(language: Language, game: &GameRecord) -> String {
    let state = game.result.state;
    if state == Outcome::Playing {
        return name_of(language, "outcome", state);
    }
    let lineup = game.round.map(|round| round.lineup);
    let winner = match game.round {
        Some(round) => round.winner(&game.result),
        // A record from an older version has no `round` data. It only says whether player 0 lost, and in that case
        // player 1 is the winner.
        None => Some(usize::from(state == Outcome::Lost)),
    };
    match winner {
        None => language.text("outcome-drawn"),
        Some(seat) if game.is_played_by_bot() => {
            language.text(["outcome-left-won", "outcome-right-won"][seat])
        }
        Some(seat) if lineup == Some(Lineup::TwoPeople) => {
            language.text_with("outcome-won-by", "name", Lineup::player_name(seat))
        }
        Some(_) => name_of(language, "outcome", state),
    }
}

/// Returns a finished game's title: the name of its mode, or the names of both players for a versus round.
pub fn game_name(language: Language, game: &GameRecord) -> String {
    let Some([first, second]) = game.round.map(|round| round.lineup.names()) else {
        return mode_name(language, game.table.mode);
    };
    language.translate(
        &Phrase::new("versus-pairing")
            .with("first", first)
            .with("second", second),
    )
}

pub fn date(game: &GameRecord) -> String {
    game.date.format("%Y-%m-%d %H:%M").to_string()
}

/// Lists a game's pieces per second, keys per piece, attack per minute and finesse faults. Each is given as the text
/// key of its name and its formatted value.
pub fn rates(summary: &Summary) -> [(&'static str, String); 4] {
    [
        ("figure-pace", format!("{:.2}", summary.pieces_per_second())),
        ("figure-keys", format!("{:.2}", summary.keys_per_piece())),
        (
            "figure-attack",
            format!("{:.1}", summary.attack_per_minute()),
        ),
        ("figure-faults", text::format_number(summary.faults)),
    ]
}

/// Formats a date and time in the player's time zone. One use is to show when an exercise should next be practised.
pub fn local_time(time: chrono::DateTime<chrono::Utc>) -> String {
    let time = time.with_timezone(&chrono::Local);
    time.format("%Y-%m-%d %H:%M").to_string()
}
