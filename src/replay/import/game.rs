//! Plays one player's round frame by frame under TETR.IO's rules, and records what happens in an input log.

use super::{
    file::{PlayerRecording, RecordedEvent},
    garbage::ImportedGarbage,
    options::{InitialAction, Options},
    piece::ImportedPiece,
    random::Random,
    scoring::ImportedScore,
    shifting::Shifting,
};
use crate::{
    rules::{Action, ActionSet, Field, Goal, Piece, Placement, Preset, Rotation},
    sim::{ImportedEvent, Input, InputEvent},
};

/// How many extra pieces are generated after the last piece that was played. They fill the previews, and let a viewer
/// take over near the end of the replay and keep playing.
const SPARE_PIECES: usize = 35;

/// One player's game under TETR.IO's rules, while it is being imported.
pub struct ImportedGame<'a> {
    pub recording: &'a PlayerRecording<'a>,
    pub options: &'a Options,
    pub field: Field,
    pub piece: ImportedPiece,
    pub keys: ActionSet,
    pub shifting: Shifting,
    pub garbage: ImportedGarbage<'a>,
    pub scoring: ImportedScore,
    pub frame: u32,
    /// How much of the current frame has been played, from 0 to 1.
    subframe: f64,
    /// The current gravity in rows per frame.
    pub gravity: f64,
    /// The number of further calls to `fall` during which a hard drop is ignored. This is TETR.IO's protection against
    /// a hard drop that comes just after a piece has locked by itself.
    pub hard_drop_guard: u32,
    pub is_over: bool,
    bags: Random,
    dealt: Vec<Piece>,
    /// How many of the `dealt` pieces have been taken from the queue.
    taken: usize,
    held: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub has_held: bool,
    log: Vec<Input>,
    /// The piece's position as it was last written to the input log, `log`.
    logged_placement: Placement,
    /// Two counts, as last written to the input log: the incoming garbage lines, and how many of those lines are ready
    /// to rise.
    logged_waiting: (u8, u8),
}

impl<'a> ImportedGame<'a> {
    /// Plays a whole recording, and returns the finished game.
    pub fn play(recording: &'a PlayerRecording<'a>) -> Self {
        let mut game = Self::new(recording);
        let mut events = recording.events.iter().peekable();
        let options = game.options;
        while !game.is_over && game.frame <= recording.last_frame {
            while !game.is_over
                && let Some(&(_, event)) = events.next_if(|(frame, _)| *frame <= game.frame)
            {
                game.apply(event);
            }
            // In TETR.IO, the winner's game stops partway through its last frame, so the rest of that frame is not
            // played here either.
            if game.frame < recording.last_frame || recording.reason != "winner" {
                game.advance_to(1.0);
            }
            game.frame += 1;
            game.subframe = 0.0;
            if f64::from(game.frame) > options.gmargin {
                game.gravity += options.gincrease / 60.0;
            }
            if f64::from(game.frame) > options.garbagemargin {
                game.scoring.multiplier += options.garbageincrease / 60.0;
            }
        }
        game.log_event(ImportedEvent::End(recording.outcome()));
        game
    }

    fn new(recording: &'a PlayerRecording<'a>) -> Self {
        let options = &recording.options;
        let mut bags = Random::new(options.seed);
        let mut first = bags.bag();
        while options.no_szo && matches!(first[0], Piece::S | Piece::Z | Piece::O) {
            first.rotate_left(1);
        }
        let piece = ImportedPiece::new(first[0]);
        let scoring = ImportedScore::new(options);
        let mut game = Self {
            recording,
            options,
            field: Preset::League.rules().empty_field(),
            logged_placement: piece.placement,
            logged_waiting: (0, 0),
            piece,
            keys: ActionSet::default(),
            shifting: Shifting::default(),
            garbage: ImportedGarbage::new(recording),
            gravity: scoring.gravity(options).unwrap_or(options.g),
            scoring,
            frame: 0,
            subframe: 0.0,
            hard_drop_guard: 0,
            is_over: false,
            bags,
            dealt: first.into(),
            taken: 1,
            held: None,
            has_held: false,
            log: Vec::new(),
        };
        game.drop_if_instant();
        game
    }

    /// Returns the pieces in the order in which they were dealt, and the input log.
    pub fn into_pieces_and_log(mut self) -> (Vec<Piece>, Vec<Input>) {
        for _ in 0..SPARE_PIECES {
            self.next_piece();
        }
        (self.dealt, self.log)
    }

    /// Describes each difference between the simulated result and the result stated in the TETR.IO file.
    pub fn differences(&self) -> Vec<String> {
        let scoring = &self.scoring;
        let stated = self.recording.stated_stats;
        let stats = [
            ("pieces", scoring.pieces, &stated["piecesplaced"]),
            ("lines", scoring.lines, &stated["lines"]),
            ("score", scoring.score as u32, &stated["score"]),
            ("attack", self.garbage.attack, &stated["garbage"]["attack"]),
            ("lines sent", self.garbage.sent, &stated["garbage"]["sent"]),
        ];
        let mut differences = Vec::new();
        for (name, played, stated) in stats {
            if let Some(stated) = stated.as_f64()
                && stated != f64::from(played)
            {
                differences.push(format!("{name} {played}, where the file states {stated}"));
            }
        }
        if self
            .recording
            .final_board
            .is_some_and(|rows| !self.matches_board(rows))
        {
            differences.push("another final board than the file states".into());
        }
        differences
    }

    /// Returns whether the field has the same cells filled as `rows`, a board from the file with its top row first.
    fn matches_board(&self, rows: &[serde_json::Value]) -> bool {
        (0..).zip(rows.iter().rev()).all(|(y, row)| {
            (0..10).all(|x| row[x as usize].is_null() == self.field.get(x, y).is_none())
        })
    }

    /// Plays the current frame up to `subframe`, which runs from 0 to 1.
    fn advance_to(&mut self, subframe: f64) {
        let span = subframe - self.subframe;
        self.subframe = subframe;
        if !self.is_over {
            self.auto_shift(span);
            self.fall(span);
            self.log_changes();
        }
    }

    fn apply(&mut self, event: RecordedEvent) {
        match event {
            RecordedEvent::Key {
                action,
                is_down,
                subframe,
                is_hoisted,
            } => {
                if subframe > self.subframe {
                    self.advance_to(subframe);
                }
                self.keys.set(action, is_down);
                if self.is_over {
                    return;
                }
                if is_down {
                    self.press(action, is_hoisted);
                } else {
                    self.log_input(InputEvent::Release(action));
                    self.release_direction(action);
                }
            }
            RecordedEvent::Attack {
                id,
                lines,
                seen,
                hole,
            } => self.garbage.arrive(id, lines, seen, hole),
            RecordedEvent::Confirm(id) => self.garbage.confirm(id, self.frame),
        }
        self.log_changes();
    }

    fn press(&mut self, action: Action, is_hoisted: bool) {
        self.log_input(InputEvent::Press(action));
        match action {
            Action::Left | Action::Right => self.press_direction(action, is_hoisted),
            Action::SoftDrop => {}
            Action::HardDrop => self.hard_drop(),
            Action::Hold => self.hold(),
            Action::Cw => self.rotate(Rotation::Cw),
            Action::Ccw => self.rotate(Rotation::Ccw),
            Action::Rotate180 => self.rotate(Rotation::Rotate180),
        }
    }

    fn can_hold(&self) -> bool {
        self.options.display_hold && !self.has_held
    }

    fn hold(&mut self) {
        if self.can_hold() {
            self.has_held = true;
            self.log_event(ImportedEvent::Hold);
            let piece = self.held.replace(self.piece.placement.piece);
            let piece = piece.unwrap_or_else(|| self.next_piece());
            self.spawn(piece);
        }
    }

    pub fn next_piece(&mut self) -> Piece {
        if self.taken == self.dealt.len() {
            self.dealt.extend(self.bags.bag());
        }
        self.taken += 1;
        self.dealt[self.taken - 1]
    }

    /// Brings a piece into play, and applies initial hold and initial rotation if their keys are held.
    pub fn spawn(&mut self, piece: Piece) {
        let options = self.options;
        let handling = &options.handling;
        self.cut_das();
        self.piece = ImportedPiece::new(piece);
        // After a line clear, the "clutch" rule moves a blocked piece up until it fits.
        if options.version >= 19.0 && options.clutch && self.scoring.combo > 0 {
            self.piece
                .lift_to(self.field.lift_until_free(self.piece.placement));
        }
        self.logged_placement = self.piece.placement;
        self.is_over |= !self.field.fits(self.piece.placement);
        if self.is_over {
            return;
        }
        if handling.ihs == InitialAction::IfHeld
            && self.keys.contains(Action::Hold)
            && self.can_hold()
        {
            self.hold();
            return;
        }
        if handling.irs == InitialAction::IfHeld {
            self.apply_initial_rotation();
        }
        self.drop_if_instant();
    }

    /// Rotates a new piece by the sum of the rotation keys that are held.
    fn apply_initial_rotation(&mut self) {
        let rotations = self.keys.iter().filter_map(Action::rotation);
        let quarter_turns: u8 = rotations.map(|rotation| rotation as u8).sum();
        match quarter_turns % 4 {
            1 => self.rotate(Rotation::Cw),
            2 => self.rotate(Rotation::Rotate180),
            3 => self.rotate(Rotation::Ccw),
            _ => {}
        }
    }

    /// Logs the piece's position and the waiting garbage, if they have changed.
    fn log_changes(&mut self) {
        if self.logged_placement != self.piece.placement {
            self.log_placement();
        }
        self.log_waiting_garbage();
    }

    pub fn log_waiting_garbage(&mut self) {
        let waiting = self.garbage.waiting(self.frame);
        if waiting != self.logged_waiting {
            self.logged_waiting = waiting;
            let (lines, ready) = waiting;
            self.log_event(ImportedEvent::Waiting(lines, ready));
        }
    }

    pub fn log_placement(&mut self) {
        let placement = self.piece.placement;
        self.logged_placement = placement;
        self.log_event(ImportedEvent::Move(
            placement.x as i8,
            placement.y as i8,
            placement.rotation,
        ));
    }

    pub fn log_event(&mut self, event: ImportedEvent) {
        self.log_input(InputEvent::Imported(event));
    }

    /// Adds an event to the input log at the current time.
    fn log_input(&mut self, event: InputEvent) {
        let time = ((f64::from(self.frame) + self.subframe) * 1000.0 / 60.0) as u32;
        self.log.push(Input {
            time: time.min(Goal::MAX_TIME),
            event,
        });
    }
}
