//! A small field on which to try the handling, apart from any paused game.

use bevy::prelude::*;

use crate::{
    rules::{Course, CourseKind, Field, Handling, Leveling, Piece, Placement, RuleSet},
    sim::{FrameSet, Input, InputEvent, Setup, Simulation},
    storage::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        advance
            .run_if(resource_exists::<Tryout>)
            .in_set(FrameSet::Simulate),
    );
}

/// While this resource exists, the play keys go to its field.
#[derive(Resource)]
pub struct Tryout {
    simulation: Simulation,
    pending: Vec<InputEvent>,
    handling: Handling,
    micros: u64,
}

impl Tryout {
    pub fn course() -> Course {
        let zen = CourseKind::Zen.usual();
        Course {
            rules: RuleSet {
                height: 10,
                leveling: Leveling::Fixed,
                ..zen.rules
            },
            ..zen
        }
    }

    pub fn new(handling: Handling) -> Self {
        let simulation = Simulation::new(Setup::solo(Self::course(), 0, handling), Vec::new());
        Self {
            simulation,
            pending: Vec::new(),
            handling,
            micros: 0,
        }
    }

    /// A position with every kind of block, to show while nobody is trying.
    pub fn still_life() -> (Field, Option<Placement>) {
        let rules = Self::course().rules;
        let rows = [
            "I.........",
            "IL.....OOJ",
            "ILSS...OOJ",
            "ILLSS.ZZJJ",
            "GGGGGG.ZZG",
        ];
        let field = rules.empty_field().with_rows(&rows);
        let piece = rules.entry(Piece::T).moved(0, -3);
        (field.expect("the rows fit the field"), Some(piece))
    }

    pub fn send(&mut self, event: InputEvent) {
        self.pending.push(event);
    }

    pub fn position(&self) -> (Field, Option<Placement>) {
        let player = self.simulation.snapshot().players.swap_remove(0);
        (player.board.0, player.active.placement())
    }
}

fn advance(time: Res<Time>, settings: Res<Settings>, tryout: ResMut<Tryout>) {
    let tryout = tryout.into_inner();
    if std::mem::replace(&mut tryout.handling, settings.handling) != settings.handling {
        tryout
            .pending
            .insert(0, InputEvent::Handling(settings.handling));
    }
    tryout.micros += time.delta().as_micros() as u64;
    let time = (tryout.micros / 1000) as u32;
    tryout.simulation.extend_script(
        0,
        tryout.pending.drain(..).map(|event| Input { time, event }),
    );
    tryout.simulation.run_through(time);
}
