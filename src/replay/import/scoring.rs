//! A lock, and what it earns under a round's options.

use super::{game::Game, options::Options};
use crate::{
    rules::{Clear, Goal, Spin},
    sim::{ImportedEvent, LockResult},
};

#[derive(Default)]
pub struct Tally {
    pub pieces: u32,
    pub lines: u32,
    pub score: f64,
    /// The clears in a row.
    pub combo: u32,
    /// What time has made of each attack.
    pub multiplier: f64,
    /// The credit that difficult clears have earned since the last plain one.
    chain: f64,
    level: f64,
    level_lines: f64,
}

impl Tally {
    pub fn new(options: &Options) -> Self {
        Self {
            multiplier: options.garbagemultiplier,
            level: options.startinglevel,
            ..Self::default()
        }
    }

    /// The level's gravity, in a game with levels.
    pub fn gravity(&self, options: &Options) -> Option<f64> {
        let base = (options.levelgbase - (self.level - 1.0) * options.levelgspeed).max(1e-9);
        options
            .levels
            .then(|| 1.0 / 60.0 / base.powf(self.level - 1.0))
    }

    fn count_lines(&mut self, lines: u32, options: &Options) {
        self.lines += lines;
        self.level_lines += f64::from(lines);
        let needed = |level: f64| match options.levelstatic {
            true => options.levelstaticspeed.max(1.0),
            false => (level * options.levelspeed * 5.0).ceil().max(1.0),
        };
        while options.levels && self.level_lines >= needed(self.level) {
            self.level_lines -= needed(self.level);
            self.level += 1.0;
        }
    }

    /// Scores a lock, and gives its attacks: any surge in three parts, its own, and any perfect clear's.
    fn earn(&mut self, clear: Clear, options: &Options) -> [f64; 5] {
        let is_perfect = clear.perfect && options.allclears;
        self.pieces += 1;
        self.combo = (self.combo + 1) * u32::from(clear.lines > 0);
        self.count_lines(clear.lines, options);

        let for_perfect = f64::from(is_perfect) * options.allclear_b2b;
        let is_dropped = for_perfect > 0.0 && !options.allclear_b2b_dupes;
        let credit = for_perfect + f64::from(clear.is_difficult() && !is_dropped);
        self.chain += credit;
        let mut surge = 0.0;
        if clear.lines > 0 && credit == 0.0 {
            let charge = std::mem::take(&mut self.chain) - options.b2bcharge_at;
            if options.b2bcharging && charge > 0.0 {
                surge = ((charge + options.b2bcharge_base) * self.multiplier).floor();
            }
        }

        let (attacks, points) = match clear.spin {
            Spin::None => ([0, 0, 1, 2, 4], [0, 100, 300, 500, 800]),
            Spin::Mini => ([0, 0, 1, 2, 4], [100, 200, 400, 800, 1600]),
            Spin::Full => ([0, 2, 4, 6, 10], [400, 800, 1200, 1600, 2600]),
        };
        let lines = clear.lines.min(4) as usize;
        let (mut attack, mut points) = (f64::from(attacks[lines]), f64::from(points[lines]));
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
        let for_digging = options.garbagespecialbonus && clear.digs && clear.is_difficult();
        self.score += (points + 50.0 * combo + 3500.0 * f64::from(is_perfect)) * self.level;

        let third = (surge / 3.0).round();
        let own = (attack * self.multiplier).floor() + f64::from(for_digging);
        let perfect = f64::from(is_perfect) * (options.allclear_garbage * self.multiplier).floor();
        [third, third, surge - 2.0 * third, own, perfect]
    }

    fn chain_bonus(&self, options: &Options) -> f64 {
        let level = (0.8 * (self.chain - 1.0)).ln_1p();
        match options.b2bchaining {
            false => 1.0,
            true => 1.0 + level.floor() + f64::from(self.chain > 2.0) * (1.0 + level.fract()) / 3.0,
        }
    }
}

impl Game<'_> {
    /// The script has to know where the piece is.
    pub fn lock(&mut self) {
        let (options, placement, spin) = (self.options, self.piece.placement, self.piece.spin);
        let (_, clear) = self.field.lock_and_describe(placement, spin);
        let before = self.garbage.attack;
        for lines in self.tally.earn(clear, options) {
            self.garbage.answer(
                lines as u16 * u16::from(options.hasgarbage),
                self.tally.pieces,
            );
        }
        self.gravity = self.tally.gravity(options).unwrap_or(self.gravity);
        if clear.lines == 0 {
            for hole in self.garbage.rise(self.frame) {
                self.is_over |= !self.field.raise(hole.into());
                self.cue(ImportedEvent::Rise(hole));
            }
        }
        self.tell_waiting();
        self.cue(ImportedEvent::Lock(LockResult {
            spin,
            attack: (self.garbage.attack - before)
                .try_into()
                .unwrap_or(u16::MAX),
            score: self.tally.score as u32,
        }));
        let is_excused = options.nolockout || clear.lines > 0 && options.clutch;
        self.is_over |= placement.bottom_left().1 >= self.field.height() && !is_excused;
        self.is_over |=
            matches!(options.objective(), Goal::Lines(goal) if self.tally.lines >= goal);
        self.has_held = false;
        let next = self.next_piece();
        self.spawn(next);
    }
}
