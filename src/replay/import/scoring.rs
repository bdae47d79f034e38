//! Locks a piece, and works out the score and attack that it earns under a TETR.IO round's options.

use super::{game::ImportedGame, options::Options};
use crate::{
    rules::{Clear, Goal, Spin},
    sim::{ImportedEvent, LockResult},
};

/// The points for each step of a combo after the first clear.
const COMBO_POINTS: f64 = 50.0;
const PERFECT_CLEAR_POINTS: f64 = 3500.0;

/// A player's score, level, combo and back-to-back chain under TETR.IO's rules.
#[derive(Default)]
pub struct ImportedScore {
    pub pieces: u32,
    pub lines: u32,
    pub score: f64,
    /// The number of consecutive locks that have cleared lines.
    pub combo: u32,
    /// The factor by which attacks are multiplied. It can grow as the round goes on.
    pub multiplier: f64,
    /// The length of the back-to-back chain. Quads and spin clears add to it, and so can perfect clears, depending on
    /// the options. Any other line clear resets it.
    chain: f64,
    level: f64,
    /// The lines that have been cleared towards the next level.
    level_lines: f64,
}

impl ImportedScore {
    pub fn new(options: &Options) -> Self {
        Self {
            multiplier: options.garbagemultiplier,
            level: options.startinglevel,
            ..Self::default()
        }
    }

    /// Returns the current level's gravity in rows per frame, or `None` if the game has no levels.
    pub fn gravity(&self, options: &Options) -> Option<f64> {
        let base = (options.levelgbase - (self.level - 1.0) * options.levelgspeed).max(1e-9);
        options
            .levels
            .then(|| 1.0 / 60.0 / base.powf(self.level - 1.0))
    }

    fn count_lines(&mut self, lines: u32, options: &Options) {
        self.lines += lines;
        self.level_lines += f64::from(lines);
        let needed = |level: f64| {
            if options.levelstatic {
                options.levelstaticspeed.max(1.0)
            } else {
                (level * options.levelspeed * 5.0).ceil().max(1.0)
            }
        };
        while options.levels && self.level_lines >= needed(self.level) {
            self.level_lines -= needed(self.level);
            self.level += 1.0;
        }
    }

    /// Scores a lock, and returns the lines of its five attacks, any of which may be 0.
    ///
    /// The first three are the parts of a surge, which is the attack released when a long back-to-back chain breaks.
    /// The fourth is the clear's own attack, and the fifth is the bonus for a perfect clear.
    fn score_lock(&mut self, clear: Clear, options: &Options) -> [f64; 5] {
        let is_perfect = clear.perfect && options.allclears;
        self.pieces += 1;
        self.combo = if clear.lines > 0 { self.combo + 1 } else { 0 };
        self.count_lines(clear.lines, options);

        // `credit` is how much this lock adds to the back-to-back chain.
        let perfect_credit = f64::from(is_perfect) * options.allclear_b2b;
        let counts_only_as_perfect = perfect_credit > 0.0 && !options.allclear_b2b_dupes;
        let credit = perfect_credit + f64::from(clear.is_difficult() && !counts_only_as_perfect);
        self.chain += credit;
        let mut surge = 0.0;
        if clear.lines > 0 && credit == 0.0 {
            let charge = self.chain - options.b2bcharge_at;
            self.chain = 0.0;
            if options.b2bcharging && charge > 0.0 {
                surge = ((charge + options.b2bcharge_base) * self.multiplier).floor();
            }
        }

        // These tables give the attack and the points for clearing 0 to 4 lines.
        let (attacks, points) = match clear.spin {
            Spin::None => ([0, 0, 1, 2, 4], [0, 100, 300, 500, 800]),
            Spin::Mini => ([0, 0, 1, 2, 4], [100, 200, 400, 800, 1600]),
            Spin::Full => ([0, 2, 4, 6, 10], [400, 800, 1200, 1600, 2600]),
        };
        let lines = clear.lines.min(4) as usize;
        let mut attack = f64::from(attacks[lines]);
        let mut points = f64::from(points[lines]);
        if credit > 0.0 && self.chain > 1.0 {
            points *= 1.5;
            if options.allclear_b2b_sends || !is_perfect || credit != options.allclear_b2b {
                attack += self.chain_bonus(options);
            }
        }
        let combo = f64::from(self.combo.saturating_sub(1));
        attack *= 1.0 + 0.25 * combo;
        if combo > 1.0 {
            attack = attack.max((1.25 * combo).ln_1p());
        }
        let has_digging_bonus =
            options.garbagespecialbonus && clear.cleared_garbage && clear.is_difficult();
        self.score +=
            (points + COMBO_POINTS * combo + PERFECT_CLEAR_POINTS * f64::from(is_perfect))
                * self.level;

        let third = (surge / 3.0).round();
        let own = (attack * self.multiplier).floor() + f64::from(has_digging_bonus);
        let perfect = f64::from(is_perfect) * (options.allclear_garbage * self.multiplier).floor();
        [third, third, surge - 2.0 * third, own, perfect]
    }

    /// Returns the extra lines that a back-to-back clear sends. With the `b2bchaining` option, the bonus grows with the
    /// length of the chain.
    fn chain_bonus(&self, options: &Options) -> f64 {
        if !options.b2bchaining {
            return 1.0;
        }
        let level = (0.8 * (self.chain - 1.0)).ln_1p();
        1.0 + level.floor() + f64::from(self.chain > 2.0) * (1.0 + level.fract()) / 3.0
    }
}

impl ImportedGame<'_> {
    /// Locks the piece, scores it, raises any garbage and spawns the next piece. Before calling this, write the piece's
    /// position before its final drop to the input log.
    pub fn lock(&mut self) {
        let options = self.options;
        let placement = self.piece.placement;
        let spin = self.piece.spin;
        let (_, clear) = self.field.lock_and_describe(placement, spin);
        let attack_before = self.garbage.attack;
        for lines in self.scoring.score_lock(clear, options) {
            let lines = if options.hasgarbage { lines as u16 } else { 0 };
            self.garbage.cancel_and_send(lines, self.scoring.pieces);
        }
        self.gravity = self.scoring.gravity(options).unwrap_or(self.gravity);
        if clear.lines == 0 {
            for hole in self.garbage.rise(self.frame) {
                let has_room = self.field.raise(hole.into());
                self.is_over |= !has_room;
                self.log_event(ImportedEvent::Rise(hole));
            }
        }
        self.log_waiting_garbage();
        self.log_event(ImportedEvent::Lock(LockResult {
            spin,
            attack: (self.garbage.attack - attack_before)
                .try_into()
                .unwrap_or(u16::MAX),
            score: self.scoring.score as u32,
        }));
        let is_above_field = placement.bottom_left().1 >= self.field.height();
        let may_lock_above_field = options.nolockout || (clear.lines > 0 && options.clutch);
        self.is_over |= is_above_field && !may_lock_above_field;
        self.is_over |=
            matches!(options.objective(), Goal::Lines(goal) if self.scoring.lines >= goal);
        self.has_held = false;
        let next = self.next_piece();
        self.spawn(next);
    }
}
