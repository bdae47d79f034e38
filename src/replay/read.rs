//! Reads a replay file, and checks every value so that the replay is safe to play.

use super::{
    FormatError, Metadata, Replay,
    file::{ActiveFile, BaseMode, PlayerFile, ReplayFile, StartFile},
    import,
    inputs::{WrittenInput, action_named},
    parse_json, plain_name, relayed,
};
use crate::{
    rules::{
        ATTACK_PERCENTS, Chain, Field, GameConfig, Goal, MAX_SEED, Piece, Placement, Revision,
        RuleSet, VersusRules, within,
    },
    sim::{Input, SeatSetup, Setup, Start},
};

impl Replay {
    /// Reads every game in a file, which may be a Minofall replay or a [TETR.IO replay](super::import) of several
    /// rounds. Also returns the JSON keys that were not recognised.
    pub fn all_in(name: &str, bytes: &[u8]) -> Result<(Vec<Self>, Vec<String>), FormatError> {
        if import::is_foreign(name, bytes) {
            let rounds = import::rounds(bytes)?.into_iter();
            return Ok((rounds.map(|round| round.replay).collect(), Vec::new()));
        }
        Self::parse(bytes).map(|(replay, unknown)| (vec![replay], unknown))
    }

    /// Reads and checks a Minofall replay file. Also returns the JSON keys that were not recognised.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Vec<String>), FormatError> {
        let (file, unknown_keys): (ReplayFile, _) = parse_json(bytes, Revision::LATEST as u64)?;
        let config = read_config(&file)?;
        within("seed", file.seed, 0..=MAX_SEED)?;
        let end = file.end.map(read_time).transpose();
        let end = end.map_err(|cause| FormatError::at("end", cause))?;
        let mut setup = read_setup(&file, config)?;

        // The names are used only if every player has a name.
        let names: Option<Vec<_>> = file
            .players
            .iter()
            .map(|player| player.name.as_deref().map(plain_name))
            .collect();
        let mut logs = Vec::new();
        for (seat, player) in file.players.into_iter().enumerate() {
            let log = add_player(&mut setup, seat, player)
                .map_err(|cause| FormatError::invalid(format!("players[{seat}].{cause}")))?;
            logs.push(log);
        }

        let metadata = Metadata {
            id: file.id,
            date: file.date,
            unranked: file.unranked,
            result: file.result,
            round: if file.relayed { None } else { file.round },
            names: names.unwrap_or_default(),
            is_out_of_sync: file.out_of_sync,
        };
        let replay = Self {
            setup,
            logs,
            end,
            metadata,
        };
        Ok((replay, unknown_keys))
    }
}

/// Returns the file's config, with the mode's defaults for anything that the file leaves out.
fn read_config(file: &ReplayFile) -> Result<GameConfig, FormatError> {
    let BaseMode(mode) = file.mode;
    let rules = file.rules.unwrap_or(mode.spec().rules);
    let config = GameConfig {
        mode,
        rules,
        goal: file.goal.unwrap_or(mode.implied_goal(rules.base)),
        level: file.level.unwrap_or(*rules.start_levels().start()),
    };
    config.check()?;
    Ok(config)
}

/// Builds the game's [`Setup`] from a replay file, without adding the players yet. Fails if the number of players is
/// wrong for this kind of game.
fn read_setup(file: &ReplayFile, config: GameConfig) -> Result<Setup, FormatError> {
    if file.scripted && (file.relayed || VersusRules::from_rules(&config.rules).is_none()) {
        let cause = "it needs the rules `modern` or `league`, and no `relayed`";
        return Err(FormatError::at("scripted", cause));
    }
    let players = file.players.len();
    let seats = config.mode.spec().seats;
    let mut setup = Setup::new(config, file.seed, Vec::new());
    if file.relayed {
        setup.relayed = Some(relayed::seating(file.version, config.mode, players)?);
    } else if players != seats {
        let cause = format!("this mode needs {seats}, and there are {players}");
        return Err(FormatError::at("players", cause));
    }
    setup.is_imported = file.scripted;
    setup.revision = Revision::of_version(file.version);
    Ok(setup)
}

/// Checks one player from a replay file, adds them to `setup`, and returns their inputs. An error message starts with
/// the JSON key that is wrong, such as `handling`.
fn add_player(setup: &mut Setup, seat: usize, player: PlayerFile) -> Result<Vec<Input>, String> {
    let handling = player.handling;
    handling
        .check()
        .map_err(|cause| format!("handling: {cause}"))?;
    let start = read_start(player.start, setup).map_err(|cause| format!("start.{cause}"))?;
    setup.seats.push(SeatSetup { handling, start });
    let inputs = read_inputs(player.inputs)?;
    relayed::check_inputs(setup, seat, &inputs)?;
    Ok(inputs)
}

fn read_time(millis: u64) -> Result<u32, String> {
    let time = u32::try_from(millis)
        .ok()
        .filter(|&time| time <= Goal::MAX_TIME);
    time.ok_or_else(|| format!("{millis} ms is past the limit of 24 hours of play"))
}

fn read_inputs(written: Vec<WrittenInput>) -> Result<Vec<Input>, String> {
    let mut inputs = Vec::with_capacity(written.len());
    let mut latest = 0;
    for (index, WrittenInput(millis, event)) in written.into_iter().enumerate() {
        let time = read_time(millis).map_err(|cause| format!("inputs[{index}]: {cause}"))?;
        if time < latest {
            return Err(format!(
                "inputs[{index}]: {time} ms comes after {latest} ms; inputs must be in time order"
            ));
        }
        latest = time;
        inputs.push(Input {
            time,
            event: event.0,
        });
    }
    Ok(inputs)
}

fn read_start(file: StartFile, setup: &Setup) -> Result<Start, String> {
    let at = |place: &'static str| move |cause: String| format!("{place}: {cause}");
    let rules = &setup.config.rules;
    let board = file.board.map(|rows| {
        rules
            .empty_field()
            .with_rows(&rows)
            .map_err(|cause| cause.to_string())
    });
    let board = board.transpose().map_err(at("board"))?;
    let field = board.clone().unwrap_or_else(|| setup.starting_field());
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
        chain: Chain::default(),
        ends_with_queue: false,
        queue: file
            .queue
            .unwrap_or_default()
            .chars()
            .map(read_piece)
            .collect::<Result<_, _>>()
            .map_err(at("queue"))?,
        hold: file
            .hold
            .as_deref()
            .map(read_one_piece)
            .transpose()
            .map_err(at("hold"))?,
        active: file
            .active
            .map(|active| read_placement(&active, rules, &field))
            .transpose()
            .map_err(at("active"))?,
        held: held.collect::<Result<_, _>>().map_err(at("held"))?,
        board,
    })
}

fn read_piece(letter: char) -> Result<Piece, String> {
    Piece::from_letter(letter)
        .ok_or_else(|| format!("{letter:?} is not one of the pieces I, O, T, J, L, S and Z"))
}

fn read_one_piece(text: &str) -> Result<Piece, String> {
    let letter = text
        .parse()
        .map_err(|_| format!("expected one piece letter, not {text:?}"))?;
    read_piece(letter)
}

fn read_placement(file: &ActiveFile, rules: &RuleSet, field: &Field) -> Result<Placement, String> {
    within("rotation", file.rotation, 0..=3).map_err(|cause| cause.to_string())?;
    let upright = Placement::new(
        rules.shapes(),
        read_one_piece(&file.piece)?,
        file.x.into(),
        file.y.into(),
    );
    let placement = Placement {
        rotation: file.rotation,
        ..upright
    };
    if !placement.cells().iter().all(|&(x, y)| field.contains(x, y)) {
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
