//! Plays one player's round frame by frame, and writes down what happens.

use super::{
    file::{Event, Stream},
    garbage::Garbage,
    options::{Initial, Options},
    piece::Falling,
    random::Random,
    scoring::Tally,
    shifting::Shifting,
};
use crate::{
    rules::{Action, ActionSet, Field, Goal, Piece, Placement, Preset, Rotation},
    sim::{ImportedEvent, Input, InputEvent},
};

/// The pieces that are dealt beyond the last one played, for the previews and for trying the end again.
const SPARE_PIECES: usize = 35;

pub struct Game<'a> {
    pub stream: &'a Stream<'a>,
    pub options: &'a Options,
    pub field: Field,
    pub piece: Falling,
    pub keys: ActionSet,
    pub shifting: Shifting,
    pub garbage: Garbage<'a>,
    pub tally: Tally,
    pub frame: u32,
    /// The share of the frame that has been played.
    clock: f64,
    pub gravity: f64,
    /// The advances for which a hard drop is still ignored.
    pub guard: u32,
    pub is_over: bool,
    bags: Random,
    dealt: Vec<Piece>,
    taken: usize,
    held: Option<Piece>,
    pub has_held: bool,
    script: Vec<Input>,
    /// What the script has last said of the piece and of the waiting garbage.
    told: (Placement, (u8, u8)),
}

impl<'a> Game<'a> {
    pub fn play(stream: &'a Stream<'a>) -> Self {
        let (mut game, mut events) = (Self::new(stream), stream.events.iter().peekable());
        let options = game.options;
        while !game.is_over && game.frame <= stream.last_frame {
            while let Some(&(_, event)) = events.next_if(|it| it.0 <= game.frame && !game.is_over) {
                game.apply(event);
            }
            if game.frame < stream.last_frame || stream.reason != "winner" {
                game.advance_to(1.0);
            }
            (game.frame, game.clock) = (game.frame + 1, 0.0);
            if f64::from(game.frame) > options.gmargin {
                game.gravity += options.gincrease / 60.0;
            }
            if f64::from(game.frame) > options.garbagemargin {
                game.tally.multiplier += options.garbageincrease / 60.0;
            }
        }
        game.cue(ImportedEvent::End(stream.outcome()));
        game
    }

    fn new(stream: &'a Stream<'a>) -> Self {
        let options = &stream.options;
        let mut bags = Random::new(options.seed);
        let mut first = bags.bag();
        while options.no_szo && matches!(first[0], Piece::S | Piece::Z | Piece::O) {
            first.rotate_left(1);
        }
        let (piece, tally) = (Falling::new(first[0]), Tally::new(options));
        let mut game = Self {
            stream,
            options,
            field: Preset::League.rules().empty_field(),
            told: (piece.placement, (0, 0)),
            piece,
            keys: ActionSet::default(),
            shifting: Shifting::default(),
            garbage: Garbage::new(stream),
            gravity: tally.gravity(options).unwrap_or(options.g),
            tally,
            frame: 0,
            clock: 0.0,
            guard: 0,
            is_over: false,
            bags,
            dealt: first.into(),
            taken: 1,
            held: None,
            has_held: false,
            script: Vec::new(),
        };
        game.slam();
        game
    }

    /// The pieces in the order dealt, and the script.
    pub fn into_script(mut self) -> (Vec<Piece>, Vec<Input>) {
        (0..SPARE_PIECES).for_each(|_| _ = self.next_piece());
        (self.dealt, self.script)
    }

    /// Each stated result that did not come about.
    pub fn differences(&self) -> impl Iterator<Item = String> {
        let (tally, stated) = (&self.tally, self.stream.stated);
        let figures = [
            ("pieces", tally.pieces, &stated["piecesplaced"]),
            ("lines", tally.lines, &stated["lines"]),
            ("score", tally.score as u32, &stated["score"]),
            ("attack", self.garbage.attack, &stated["garbage"]["attack"]),
            ("lines sent", self.garbage.sent, &stated["garbage"]["sent"]),
        ];
        let wrong = figures.into_iter().filter_map(|(name, played, stated)| {
            let stated = stated.as_f64().filter(|&it| it != f64::from(played))?;
            Some(format!("{name} {played}, where the file states {stated}"))
        });
        let is_as_stated = |rows: &Vec<serde_json::Value>| {
            (0..).zip(rows.iter().rev()).all(|(y, row)| {
                (0..10).all(|x| row[x as usize].is_null() == self.field.get(x, y).is_none())
            })
        };
        let has_other_board = self.stream.final_board.is_some_and(|it| !is_as_stated(it));
        wrong.chain(has_other_board.then(|| "another final board than the file states".into()))
    }

    fn advance_to(&mut self, clock: f64) {
        let span = clock - std::mem::replace(&mut self.clock, clock);
        if !self.is_over {
            self.auto_shift(span);
            self.fall(span);
            self.tell();
        }
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Key {
                action,
                is_down,
                subframe,
                is_hoisted,
            } => {
                if subframe > self.clock {
                    self.advance_to(subframe);
                }
                self.keys.set(action, is_down);
                match is_down {
                    _ if self.is_over => return,
                    true => self.press(action, is_hoisted),
                    false => {
                        self.write(InputEvent::Release(action));
                        self.release_direction(action);
                    }
                }
            }
            Event::Attack {
                id,
                lines,
                seen,
                hole,
            } => self.garbage.arrive(id, lines, seen, hole),
            Event::Confirm(id) => self.garbage.confirm(id, self.frame),
        }
        self.tell();
    }

    fn press(&mut self, action: Action, is_hoisted: bool) {
        self.write(InputEvent::Press(action));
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
            self.cue(ImportedEvent::Hold);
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

    pub fn spawn(&mut self, piece: Piece) {
        let (options, handling) = (self.options, &self.options.handling);
        self.cut_das();
        self.piece = Falling::new(piece);
        if options.version >= 19.0 && options.clutch && self.tally.combo > 0 {
            self.piece
                .lift_to(self.field.first_room(self.piece.placement));
        }
        self.told.0 = self.piece.placement;
        self.is_over |= !self.field.fits(self.piece.placement);
        if self.is_over {
            return;
        } else if handling.ihs == Initial::IfHeld
            && self.keys.contains(Action::Hold)
            && self.can_hold()
        {
            return self.hold();
        }
        let turns = self.keys.iter().filter_map(Action::rotation);
        match turns.map(|turn| turn as u8).sum::<u8>() % 4 {
            _ if handling.irs != Initial::IfHeld => {}
            1 => self.rotate(Rotation::Cw),
            2 => self.rotate(Rotation::Rotate180),
            3 => self.rotate(Rotation::Ccw),
            _ => {}
        }
        self.slam();
    }

    /// Adds to the script whatever has changed.
    fn tell(&mut self) {
        if self.told.0 != self.piece.placement {
            self.tell_place();
        }
        self.tell_waiting();
    }

    pub fn tell_waiting(&mut self) {
        let waiting = self.garbage.waiting(self.frame);
        if std::mem::replace(&mut self.told.1, waiting) != waiting {
            self.cue(ImportedEvent::Waiting(waiting.0, waiting.1));
        }
    }

    pub fn tell_place(&mut self) {
        let at = self.piece.placement;
        self.told.0 = at;
        self.cue(ImportedEvent::Move(at.x as i8, at.y as i8, at.rotation));
    }

    pub fn cue(&mut self, cue: ImportedEvent) {
        self.write(InputEvent::Imported(cue));
    }

    fn write(&mut self, event: InputEvent) {
        let time = ((f64::from(self.frame) + self.clock) * 1000.0 / 60.0) as u32;
        self.script.push(Input {
            time: time.min(Goal::MAX_TIME),
            event,
        });
    }
}
