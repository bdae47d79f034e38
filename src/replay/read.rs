//! From bytes to a replay that is safe to play.

use super::{
    FormatError, Metadata, Replay,
    file::{ActiveFile, BaseMode, ReplayFile, StartFile},
    import,
    inputs::{WrittenInput, action_named},
    parse_json, plain_name, relayed,
};
use crate::{
    rules::{
        ATTACK_PERCENTS, Field, GameConfig, Goal, MAX_SEED, Piece, Placement, Revision, RuleSet,
        VersusRules, within,
    },
    sim::{Input, SeatSetup, Setup, Start},
};

impl Replay {
    /// The games in a file: one of ours, or the rounds of an [import](super::import). With them come
    /// the keys that were not known.
    pub fn all_in(name: &str, bytes: &[u8]) -> Result<(Vec<Self>, Vec<String>), FormatError> {
        if import::is_foreign(name, bytes) {
            let rounds = import::rounds(bytes)?.into_iter();
            return Ok((rounds.map(|round| round.replay).collect(), Vec::new()));
        }
        Self::parse(bytes).map(|(replay, unknown)| (vec![replay], unknown))
    }

    /// Reads and checks a file. With the replay come the keys that it did not know.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Vec<String>), FormatError> {
        let (file, unknown): (ReplayFile, _) = parse_json(bytes, Revision::LATEST as u64)?;
        let ReplayFile {
            id,
            date,
            mode: BaseMode(mode),
            rules,
            seed,
            unranked,
            result,
            players,
            ..
        } = file;
        let rules = rules.unwrap_or(mode.row().rules);
        let goal = file.goal.unwrap_or(mode.default_goal(rules.base));
        let config = GameConfig {
            mode,
            rules,
            goal,
            level: file.level.unwrap_or(*rules.start_levels().start()),
        };
        config.check()?;
        within("seed", seed, 0..=MAX_SEED)?;
        let end = file
            .end
            .map(time)
            .transpose()
            .map_err(|cause| FormatError::at("end", cause))?;
        let mut setup = Setup::new(config, seed, Vec::new());
        setup.is_scripted = file.scripted;
        if file.scripted && (file.relayed || VersusRules::of(&rules).is_none()) {
            let cause = "it needs the rules `modern` or `league`, and no `relayed`";
            return Err(FormatError::at("scripted", cause));
        } else if file.relayed {
            setup.relayed = Some(relayed::seating(file.version, mode, players.len())?);
        } else if players.len() != mode.row().seats {
            return Err(FormatError::at(
                "players",
                format!(
                    "this mode needs {}, and there are {}",
                    mode.row().seats,
                    players.len()
                ),
            ));
        }
        let names = players
            .iter()
            .map(|player| player.name.as_deref().map(plain_name));
        let names = names.collect::<Option<_>>().unwrap_or_default();
        setup.revision = Revision::of_version(file.version);
        let mut logs = Vec::new();
        for (index, player) in players.into_iter().enumerate() {
            let blame = |cause: String| FormatError::invalid(format!("players[{index}].{cause}"));
            player
                .handling
                .check()
                .map_err(|cause| blame(format!("handling: {cause}")))?;
            let start =
                start(player.start, &setup).map_err(|cause| blame(format!("start.{cause}")))?;
            setup.seats.push(SeatSetup {
                handling: player.handling,
                start,
            });
            let inputs = log(player.inputs).map_err(blame)?;
            relayed::check_entries(&setup, index, &inputs).map_err(blame)?;
            logs.push(inputs);
        }
        let metadata = Metadata {
            id,
            date,
            unranked,
            result,
            round: file.round.filter(|_| !file.relayed),
            names,
            is_out_of_sync: file.out_of_sync,
        };
        Ok((
            Self {
                setup,
                logs,
                end,
                metadata,
            },
            unknown,
        ))
    }
}

fn time(millis: u64) -> Result<u32, String> {
    let time = u32::try_from(millis)
        .ok()
        .filter(|&time| time <= Goal::MAX_TIME);
    time.ok_or_else(|| format!("{millis} ms is past the limit of 24 hours of play"))
}

fn log(inputs: Vec<WrittenInput>) -> Result<Vec<Input>, String> {
    let mut latest = 0;
    let checked = inputs
        .into_iter()
        .enumerate()
        .map(|(index, WrittenInput(millis, event))| match time(millis) {
            Ok(time) if time >= latest => {
                latest = time;
                Ok(Input {
                    time,
                    event: event.0,
                })
            }
            Ok(time) => Err(format!(
                "inputs[{index}]: {time} ms comes after {latest} ms; inputs must be in time order"
            )),
            Err(cause) => Err(format!("inputs[{index}]: {cause}")),
        });
    checked.collect()
}

fn start(file: StartFile, setup: &Setup) -> Result<Start, String> {
    let at = |place: &'static str| move |cause: String| format!("{place}: {cause}");
    let rules = &setup.config.rules;
    let board = file.board.map(|rows| {
        rules
            .empty_field()
            .with_rows(&rows)
            .map_err(|cause| cause.to_string())
    });
    let board = board.transpose().map_err(at("board"))?;
    let field = board.clone().unwrap_or_else(|| setup.first_field());
    let held = file
        .held
        .iter()
        .map(|(name, charge)| Ok((action_named(name)?, *charge)));
    if let Some(percent) = file.attack_percent {
        within("attack_percent", percent, ATTACK_PERCENTS).map_err(|cause| cause.to_string())?;
    }
    Ok(Start {
        attack_percent: file.attack_percent,
        attacks: Vec::new(),
        chain: Default::default(),
        ends_with_queue: false,
        queue: file
            .queue
            .unwrap_or_default()
            .chars()
            .map(piece)
            .collect::<Result<_, _>>()
            .map_err(at("queue"))?,
        hold: file
            .hold
            .as_deref()
            .map(one_piece)
            .transpose()
            .map_err(at("hold"))?,
        active: file
            .active
            .map(|active| placement(&active, rules, &field))
            .transpose()
            .map_err(at("active"))?,
        held: held.collect::<Result<_, _>>().map_err(at("held"))?,
        board,
    })
}

fn piece(letter: char) -> Result<Piece, String> {
    Piece::from_letter(letter)
        .ok_or_else(|| format!("{letter:?} is not one of the pieces I, O, T, J, L, S and Z"))
}

fn one_piece(text: &str) -> Result<Piece, String> {
    piece(
        text.parse()
            .map_err(|_| format!("expected one piece letter, not {text:?}"))?,
    )
}

fn placement(file: &ActiveFile, rules: &RuleSet, field: &Field) -> Result<Placement, String> {
    within("rotation", file.rotation, 0..=3).map_err(|cause| cause.to_string())?;
    let upright = Placement::new(
        rules.shapes(),
        one_piece(&file.piece)?,
        file.x.into(),
        file.y.into(),
    );
    let placement = Placement {
        rotation: file.rotation,
        ..upright
    };
    if !placement.cells().iter().all(|&(x, y)| field.holds(x, y)) {
        Err(format!(
            "the piece at ({}, {}) is outside the field",
            file.x, file.y
        ))
    } else if !field.fits(placement) && !rules.runs_in_frames() {
        Err(format!(
            "the piece at ({}, {}) overlaps the board",
            file.x, file.y
        ))
    } else {
        Ok(placement)
    }
}
