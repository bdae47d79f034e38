//! Runs practice: a game in which the player can change the board, the pieces and the gravity, and
//! can open the pages of a fumen.
//!
//! Only inputs can change a running game, so each edit starts a new game from the edited position.

use std::sync::Arc;

use bevy::prelude::*;

use super::{FumenAtPage, no_gravity_config, setup_for};
use crate::{
    coach::{Fumen, FumenPage, Positions, Quiz, SavedPosition, menu_ids::PRACTICE_PAGES},
    game::{
        ChangeSetup, Leave, Play, PlaySet, Recording, RestartExercise, Resume, UndoNote, UndoStack,
    },
    menus::GamePages,
    notices::Notices,
    rules::{Field, GameConfig, Goal, Gravity, RuleSet, VersusRules},
    settings::Settings,
    sim::{GameRef, Games, PlayerRef, Setup, Start},
    storage::{Edit, Stored},
    text::Phrase,
};

/// The goal that turns garbage on in practice. A game with a `Garbage` goal keeps adding garbage rows until the player
/// has cleared that many. The number here is so large that the garbage is in effect endless.
const ENDLESS_GARBAGE: Goal = Goal::Garbage(1000);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(open_fumen)
        .add_observer(open_page)
        .add_observer(open_position)
        .add_observer(start_over)
        .add_observer(edit)
        .add_systems(Play, save.in_set(PlaySet::React));
}

/// Marks the game that is being used for practice.
#[derive(Component)]
#[require(GamePages = PRACTICE_PAGES)]
pub struct Practice;

/// Starts practice in the position that the player last left it in.
#[derive(Event, Clone)]
pub struct BeginPractice;

/// Opens a saved position in practice.
#[derive(Event, Clone)]
pub struct OpenPosition(pub SavedPosition);

/// Starts practice again on an empty field.
#[derive(Event, Clone)]
pub struct StartOver;

/// Finds a fumen in this text and opens its first page, or shows a notice that says why it cannot
/// be read.
#[derive(Event, Clone)]
pub struct OpenFumen(pub String);

/// A marker that is stored on the [`UndoStack`] in place of a [`FumenAtPage`], to record that the position does not
/// come from a fumen.
struct NoFumen;

/// Changes the position in practice.
#[derive(Event, Clone)]
pub struct EditPractice {
    change: Arc<dyn Fn(&mut Field, &mut Start, &mut GameConfig) + Send + Sync>,
    /// Whether this change joins the previous change, so that a single undo reverts both.
    pub amends: bool,
}

impl EditPractice {
    pub fn new(
        change: impl Fn(&mut Field, &mut Start, &mut GameConfig) + Send + Sync + 'static,
    ) -> Self {
        Self {
            change: Arc::new(change),
            amends: false,
        }
    }

    /// Returns the edit that sets the gravity to that of `level`. Level 0 turns gravity off.
    pub fn gravity(level: u32) -> Self {
        let preset = if level == 0 {
            no_gravity_config(default()).rules
        } else {
            default()
        };
        Self::new(move |_, _, config| {
            config.rules.gravity = preset.gravity;
            config.rules.lock_delay = preset.lock_delay;
            config.level = level.max(1);
        })
    }

    /// Returns the edit that switches to another rule set's scoring and rotation. The field, the
    /// gravity and the garbage stay as they are.
    pub fn rules(rules: VersusRules) -> Self {
        let preset = rules.rules();
        Self::new(move |_, _, config| {
            config.rules = RuleSet {
                kicks: preset.kicks,
                scoring: preset.scoring,
                ..config.rules.with_base(preset.base)
            };
        })
    }

    pub fn mirror() -> Self {
        Self::new(|board, start, _| {
            board.mirror();
            for piece in start.queue.iter_mut().chain(&mut start.hold) {
                *piece = piece.mirrored();
            }
        })
    }

    pub fn garbage(is_on: bool) -> Self {
        Self::new(move |_, _, config| {
            config.goal = if is_on { ENDLESS_GARBAGE } else { Goal::None }
        })
    }
}

impl Practice {
    /// The highest gravity level on offer. From this level on, a piece falls to the floor at once.
    pub const HIGHEST_GRAVITY: u32 = 19;

    /// Returns the level whose gravity the game has, or 0 if gravity is off.
    pub fn gravity(config: &GameConfig) -> u32 {
        if config.rules.gravity == Gravity::Off {
            0
        } else {
            config.level
        }
    }

    /// Returns the hold slot and the queue. Before the game's clock starts, they hold only the pieces that the player
    /// chose in the editor. After that, the queue has every piece that the randomizer has already decided.
    pub fn pieces(game: &GameRef) -> Start {
        match game.clock.upcoming() {
            0 => game.setup.seats[0].start.clone(),
            _ => decided_pieces(&game.players[0]),
        }
    }

    /// Returns the game's current position, in the form in which it is saved.
    pub fn position(game: &GameRef) -> SavedPosition {
        SavedPosition {
            config: game.setup.config,
            start: Start {
                board: Some(game.players[0].board.0.clone()),
                ..Self::pieces(game)
            },
        }
    }

    /// Returns the position as a fumen of one page. The page's comment is a [`Quiz`] that lists the
    /// held piece and every piece that is already decided.
    pub fn position_as_fumen(player: &PlayerRef) -> Fumen {
        let Start { hold, queue, .. } = decided_pieces(player);
        let comment = Quiz {
            hold,
            queue,
            afterwards: String::new(),
        }
        .to_string();
        Fumen {
            pages: vec![FumenPage {
                field: player.board.0.clone(),
                piece: None,
                locks: true,
                comment,
            }],
        }
    }

    /// Returns a fumen with a page for each move that has not been undone, and a last page for the
    /// resulting board.
    pub fn moves_as_fumen(stack: &UndoStack) -> Fumen {
        let page = |(field, piece)| FumenPage {
            field,
            piece,
            locks: true,
            comment: String::new(),
        };
        Fumen {
            pages: stack.boards().into_iter().map(page).collect(),
        }
    }
}

/// Returns the player's held piece and queue. The queue starts with the piece in play, followed by every piece that the
/// randomizer has already decided.
fn decided_pieces(player: &PlayerRef) -> Start {
    let in_play = player.active.placement().map(|placement| placement.piece);
    Start {
        queue: in_play
            .into_iter()
            .chain(player.queue.known_pieces())
            .collect(),
        hold: player.hold.piece,
        ..default()
    }
}

fn begin(_: On<BeginPractice>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    match saved.current.clone() {
        Some(position) => commands.run_system_cached_with(open, (position, None)),
        None => commands.trigger(StartOver),
    }
}

/// Returns the game config for a practice position that comes without rules, such as an empty field. The config uses
/// the rule set from the player's last practice.
fn fresh_config(saved: &Positions) -> GameConfig {
    let last = saved
        .current
        .as_ref()
        .and_then(|position| VersusRules::from_rules(&position.config.rules));
    no_gravity_config(last.unwrap_or_default().rules())
}

fn start_over(_: On<StartOver>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    let position = SavedPosition {
        config: fresh_config(&saved),
        start: default(),
    };
    let note: UndoNote = Arc::new(NoFumen);
    commands.run_system_cached_with(open, (position, Some(note)));
}

fn open_position(position: On<OpenPosition>, mut commands: Commands) {
    let note: UndoNote = Arc::new(NoFumen);
    commands.run_system_cached(protect_current_position);
    commands.run_system_cached_with(open, (position.0.clone(), Some(note)));
}

/// Keeps the current practice position from being lost when another position is about to replace it.
///
/// If practice is closed, it is opened at the current position first, so that undo can lead back there. The undo
/// history is lost when practice closes, so a position that the player built is also added to the saved positions.
fn protect_current_position(
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    saved: Res<Stored<Positions>>,
    practice: Query<(), With<Practice>>,
) {
    if saved.has_unsaved_work() {
        commands.trigger(Edit::new(Positions::save_work));
        notices.add(Phrase::new("positions-kept-for-you"));
    }
    if practice.is_empty() && saved.current.is_some() {
        commands.trigger(BeginPractice);
    }
}

/// Opens a position in practice, as one step that can be undone. It starts practice first if
/// practice is not running.
fn open(
    In((mut position, note)): In<(SavedPosition, Option<UndoNote>)>,
    mut commands: Commands,
    settings: Res<Settings>,
    practice: Query<(), With<Practice>>,
) {
    position.make_room_to_spawn();
    let setup = setup_for(&settings, position.config, position.start);
    if practice.is_empty() {
        let exercise = (Practice, UndoStack::default());
        super::begin(&mut commands, setup.clone(), exercise, restart);
    }
    commands.trigger(ChangeSetup {
        setup,
        amends: false,
        note,
    });
    commands.trigger(Resume);
}

/// Returns whether the player has built nothing yet in practice, so that the board is still empty or still matches the
/// open fumen page.
fn is_untouched(game: &GameRef, stack: &UndoStack) -> bool {
    match stack.note::<FumenAtPage>() {
        Some(opened) => opened.is_unchanged_in(game),
        None => game.players[0].score.pieces == 0 && game.setup.seats[0].start == Start::default(),
    }
}

/// Stores the position in `practice.json` whenever it changes.
fn save(
    mut commands: Commands,
    practice: Single<(Entity, &UndoStack), With<Practice>>,
    games: Games,
    saved: Res<Stored<Positions>>,
) {
    let (entity, stack) = *practice;
    let Some(game) = games.get(entity) else {
        return;
    };
    let position = Some(Practice::position(&game));
    if position == saved.current {
        return;
    }
    let last_saved = saved.current.clone();
    let is_untouched = is_untouched(&game, stack);
    commands.trigger(Edit::new(move |saved: &mut Positions| {
        // In a browser, two tabs of the game share the same practice file. Another tab may have stored its own current
        // position since this tab's last save. That position is moved to the saved positions, so that this save does
        // not destroy it.
        if saved.current != last_saved {
            saved.save_work();
        }
        saved.current.clone_from(&position);
        saved.is_untouched = is_untouched;
    }));
}

fn open_fumen(
    open: On<OpenFumen>,
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    recorded: Query<(), With<Recording>>,
) {
    match Fumen::read(&open.0) {
        Ok(fumen) => {
            // A browser delivers pasted text some time after the key press. If the player has started an ordinary game
            // in the meantime, that game is closed before the pasted fumen opens in practice.
            if !recorded.is_empty() {
                commands.trigger(Leave);
            }
            commands.run_system_cached(protect_current_position);
            commands.trigger(FumenAtPage {
                fumen: Arc::new(fumen),
                index: 0,
            });
        }
        Err(error) => notices.add(error.phrase()),
    }
}

fn open_page(opened: On<FumenAtPage>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    let position = opened.position(fresh_config(&saved));
    let note: UndoNote = Arc::new(opened.clone());
    commands.run_system_cached_with(open, (position, Some(note)));
}

fn edit(
    edit: On<EditPractice>,
    mut commands: Commands,
    practice: Single<Entity, With<Practice>>,
    games: Games,
) {
    let Some(game) = games.get(*practice) else {
        return;
    };
    let mut board = game.players[0].board.0.clone();
    let mut position = Practice::position(&game);
    (edit.change)(&mut board, &mut position.start, &mut position.config);
    position.start.board = Some(board);
    position.make_room_to_spawn();

    let mut setup = game.setup.clone();
    setup.config = position.config;
    setup.seats[0].start = position.start;
    commands.trigger(ChangeSetup {
        setup,
        amends: edit.amends,
        note: None,
    });
}

/// Restarts from the last position that the player set up. The pieces that the player did not
/// choose are dealt again at random.
fn restart(_: On<RestartExercise>, mut commands: Commands, old: Single<&Setup, With<Practice>>) {
    let position = SavedPosition {
        config: old.config,
        start: old.seats[0].start.clone(),
    };
    commands.run_system_cached_with(open, (position, None));
}
