//! Practice: a game whose board, pieces and gravity the player may change, and the pages of a fumen.
//!
//! Only inputs change a game, so each change starts another from the changed position.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Book, setup_for, weightless};
use crate::{
    coach::menu_ids::PRACTICE_PAGES,
    coach::{Fumen, FumenPage, Positions, Quiz, SavedPosition},
    game::{
        ChangeSetup, Leave, Note, Play, PlaySet, Recording, RestartExercise, Resume, UndoStack,
    },
    menus::GamePages,
    notices::Notices,
    rules::{Field, GameConfig, Goal, Gravity, RuleSet, VersusRules},
    settings::Settings,
    sim::{GameRef, Games, PlayerRef, Setup, Start},
    storage::{Edit, Stored},
    text::Phrase,
};

/// The goal that turns garbage on in practice. It is too large to reach.
const GARBAGE: Goal = Goal::Garbage(1000);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(open_fumen)
        .add_observer(open_page)
        .add_observer(open_position)
        .add_observer(start_afresh)
        .add_observer(edit)
        .add_systems(Play, save.in_set(PlaySet::React));
}

#[derive(Component)]
#[require(GamePages = PRACTICE_PAGES)]
pub struct Practice;

/// Starts practice where it was left.
#[derive(Event, Clone)]
pub struct BeginPractice;

/// Puts practice to a position that was kept.
#[derive(Event, Clone)]
pub struct OpenPosition(pub SavedPosition);

/// Puts practice to an empty field.
#[derive(Event, Clone)]
pub struct StartAfresh;

/// Opens the fumen in a text at its first page, or says why it cannot.
#[derive(Event, Clone)]
pub struct OpenFumen(pub String);

/// The [`UndoStack`]'s note for a position that does not come from a fumen.
struct NoBook;

/// Changes the position in practice.
#[derive(Event, Clone)]
pub struct EditPractice {
    change: Arc<dyn Fn(&mut Field, &mut Start, &mut GameConfig) + Send + Sync>,
    /// Whether the change and the last are one step to undo.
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

    /// Sets the gravity of a level, or with 0 none.
    pub fn gravity(level: u32) -> Self {
        let usual = if level == 0 {
            weightless(default()).rules
        } else {
            default()
        };
        Self::new(move |_, _, config| {
            (config.rules.gravity, config.rules.lock_delay) = (usual.gravity, usual.lock_delay);
            config.level = level.max(1);
        })
    }

    /// Changes what locks earn and how pieces rotate. The field, the gravity and the garbage stay.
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
            start
                .queue
                .iter_mut()
                .chain(&mut start.hold)
                .for_each(|piece| *piece = piece.mirrored());
        })
    }

    pub fn garbage(is_on: bool) -> Self {
        Self::new(move |_, _, config| config.goal = if is_on { GARBAGE } else { Goal::None })
    }
}

impl Practice {
    /// From here on a piece is on the floor at once.
    pub const HIGHEST_GRAVITY: u32 = 19;

    /// The level whose gravity a game has, or 0 for none.
    pub fn gravity(config: &GameConfig) -> u32 {
        config.level * u32::from(config.rules.gravity != Gravity::Off)
    }

    /// The hold slot and the pieces that the player has chosen, or after a move every piece that is decided.
    pub fn pieces(game: &GameRef) -> Start {
        match game.clock.upcoming() {
            0 => game.setup.seats[0].start.clone(),
            _ => decided_pieces(&game.players[0]),
        }
    }

    /// The position as it stands.
    pub fn position(game: &GameRef) -> SavedPosition {
        SavedPosition {
            config: game.setup.config,
            start: Start {
                board: Some(game.players[0].board.0.clone()),
                ..Self::pieces(game)
            },
        }
    }

    /// One page, with the hold slot and every piece that is decided as its quiz.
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

    /// A page for each move that has not been undone, and one for the board that they leave.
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

fn decided_pieces(player: &PlayerRef) -> Start {
    let in_play = player.active.placement().map(|placement| placement.piece);
    Start {
        queue: in_play.into_iter().chain(player.queue.decided()).collect(),
        hold: player.hold.piece,
        ..default()
    }
}

fn begin(_: On<BeginPractice>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    match saved.current.clone() {
        Some(position) => commands.run_system_cached_with(open, (position, None)),
        None => commands.trigger(StartAfresh),
    }
}

/// The game for a position that names no rules. It keeps the rule set that was last practised.
fn fresh_config(saved: &Positions) -> GameConfig {
    let last = saved
        .current
        .as_ref()
        .and_then(|it| VersusRules::of(&it.config.rules));
    weightless(last.unwrap_or_default().rules())
}

fn start_afresh(_: On<StartAfresh>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    let position = SavedPosition {
        config: fresh_config(&saved),
        start: default(),
    };
    let note: Note = Arc::new(NoBook);
    commands.run_system_cached_with(open, (position, Some(note)));
}

fn open_position(position: On<OpenPosition>, mut commands: Commands) {
    let note: Note = Arc::new(NoBook);
    commands.run_system_cached(protect_current_position);
    commands.run_system_cached_with(open, (position.0.clone(), Some(note)));
}

/// Runs before another position replaces the current one. Undo then leads back to the current position.
/// The player's own work also goes to the kept positions, because undo does not outlast practice.
fn protect_current_position(
    mut commands: Commands,
    mut notices: ResMut<Notices>,
    saved: Res<Stored<Positions>>,
    practice: Query<(), With<Practice>>,
) {
    if saved.has_unkept_work() {
        commands.trigger(Edit::new(Positions::keep_work));
        notices.add(Phrase::new("positions-kept-for-you"));
    }
    if practice.is_empty() && saved.current.is_some() {
        commands.trigger(BeginPractice);
    }
}

/// Puts practice to a position, as one step that can be undone. It starts practice first if need be.
fn open(
    In((mut position, note)): In<(SavedPosition, Option<Note>)>,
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

/// Whether practice stands at an empty field or a fumen's page on which the player has built nothing.
fn is_untouched(game: &GameRef, stack: &UndoStack) -> bool {
    match stack.note::<Book>() {
        Some(book) => book.is_unchanged_in(game),
        None => game.players[0].score.pieces == 0 && game.setup.seats[0].start == Start::default(),
    }
}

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
        // A link opens in a new tab, so another tab may have saved a position of its own meanwhile.
        if saved.current != last_saved {
            saved.keep_work();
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
            // A browser hands over its clipboard late, perhaps in the middle of a real game.
            if !recorded.is_empty() {
                commands.trigger(Leave);
            }
            commands.run_system_cached(protect_current_position);
            commands.trigger(Book {
                fumen: Arc::new(fumen),
                index: 0,
            });
        }
        Err(error) => notices.add(error.phrase()),
    }
}

fn open_page(book: On<Book>, mut commands: Commands, saved: Res<Stored<Positions>>) {
    let position = book.position(fresh_config(&saved));
    let note: Note = Arc::new(book.clone());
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

/// Goes back to the last position that was set up. Pieces that were left to chance are dealt anew.
fn restart(_: On<RestartExercise>, mut commands: Commands, old: Single<&Setup, With<Practice>>) {
    let position = SavedPosition {
        config: old.config,
        start: old.seats[0].start.clone(),
    };
    commands.run_system_cached_with(open, (position, None));
}
