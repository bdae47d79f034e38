//! Sets up a position, and starts a game from that position.

use minofall::internals::{
    GameConfig, Handling, Mode, Piece, Placement, RuleSet, Start, StartGame,
};

use super::TestGame;

/// Builds the rules, the handling, the board and the queue with which a test's game starts.
pub struct PositionBuilder {
    config: GameConfig,
    handling: Handling,
    start: Start,
}

impl PositionBuilder {
    /// Starts building a Marathon game that deals `pieces` first, such as `"TIO"`.
    pub fn dealing(pieces: &str) -> Self {
        Self::of(Mode::Marathon, pieces)
    }

    /// Starts building a game of `mode` that deals `pieces` first.
    pub fn of(mode: Mode, pieces: &str) -> Self {
        let queue = pieces.chars().filter_map(Piece::from_letter).collect();
        Self {
            config: mode.default_config(),
            handling: Handling::default(),
            start: Start {
                queue,
                ..Start::default()
            },
        }
    }

    pub fn level(mut self, level: u32) -> Self {
        self.config.level = level;
        self
    }

    pub fn rules(mut self, change: impl FnOnce(&mut RuleSet)) -> Self {
        change(&mut self.config.rules);
        self
    }

    pub fn handling(mut self, change: impl FnOnce(&mut Handling)) -> Self {
        change(&mut self.handling);
        self
    }

    /// Sets the board. `picture` lists the rows from the highest down, separated by white space.
    pub fn board(mut self, picture: &str) -> Self {
        let rows: Vec<_> = picture.split_whitespace().collect();
        self.start.board = Some(self.config.rules.empty_field().with_rows(&rows).unwrap());
        self
    }

    /// Sets the active piece, with its centre at column `x` and row `y`.
    pub fn active(mut self, piece: Piece, rotation: u8, x: i32, y: i32) -> Self {
        let upright = Placement::new(self.config.rules.shapes(), piece, x, y);
        self.start.active = Some(Placement {
            rotation,
            ..upright
        });
        self
    }

    /// Starts the game, and returns it after the countdown, just before its first tick.
    pub fn play(self) -> TestGame {
        let mut game = TestGame::new();
        game.change_settings(|settings| settings.handling = self.handling);
        game.trigger(StartGame::new(self.config, None));
        game.change_setup(|setup| setup.seats[0].start = self.start);
        game.wait_out_countdown();
        game
    }
}
