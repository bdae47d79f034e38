//! Runs a bot program in the arena and limits its thinking time. The program is paused outside its own turn, so that
//! neither bot thinks during the other's time.

use std::{
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use super::cpu_clock::CpuClock;
use crate::bot::{
    BotPosition, PieceMove,
    tbp::{BotFault, TbpClient},
};

/// The shortest wait between two readings of a bot's processor clock.
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The most times that a bot is asked for one move. A bot that has no move yet gets more thinking time and is asked
/// again. If it still has none at the last request, it has resigned.
const MAX_REQUESTS: u32 = 5;

/// The time that a bot is allowed in the arena.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimits {
    /// The processor time that the bot may think for each move.
    pub think_time: Duration,
    /// The wall-clock time that the bot has to start up, or to answer once it is asked for a move.
    pub timeout: Duration,
}

/// A bot program that plays in the arena.
#[derive(Debug)]
pub struct ArenaBot {
    command_line: String,
    limits: TimeLimits,
    name: String,
    /// The running program. After a fault this is `None`, until the next move starts the program again.
    running: Option<RunningProgram>,
    moves: u32,
    /// The total thinking time that the bot has used over all its moves.
    used: Duration,
}

#[derive(Debug)]
struct RunningProgram {
    client: TbpClient,
    clock: Option<CpuClock>,
    /// The time that the bot has used beyond its allowance. It is deducted from the following moves.
    overrun: Duration,
}

impl ArenaBot {
    pub fn launch(command_line: &str, limits: TimeLimits) -> Result<Self, BotFault> {
        let running = RunningProgram::launch(command_line, limits)?;
        Ok(Self {
            command_line: command_line.into(),
            limits,
            name: running.client.name().into(),
            running: Some(running),
            moves: 0,
            used: Duration::ZERO,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the thinking time that the bot has really used for a move, on average.
    pub fn average_move_time(&self) -> Duration {
        self.used / self.moves.max(1)
    }

    /// Returns the bot's move, or `None` if it resigns. If the previous call ended in a fault, the program is first
    /// started again.
    pub fn choose(&mut self, position: &BotPosition) -> Result<Option<PieceMove>, BotFault> {
        let mut running = match self.running.take() {
            Some(running) => running,
            None => RunningProgram::launch(&self.command_line, self.limits)?,
        };
        let overrun_before = running.overrun;
        let chosen = running.choose(position, self.limits)?;
        self.moves += 1;
        self.used += running.overrun - overrun_before;
        running.overrun = running.overrun.saturating_sub(self.limits.think_time);
        self.running = Some(running);
        Ok(chosen)
    }
}

impl RunningProgram {
    fn launch(command_line: &str, limits: TimeLimits) -> Result<Self, BotFault> {
        let mut client = TbpClient::launch(command_line, limits.timeout, Stdio::inherit())?;
        client.process().set_paused(true);
        Ok(Self {
            clock: CpuClock::for_process(client.process().id()),
            client,
            overrun: Duration::ZERO,
        })
    }

    fn choose(
        &mut self,
        position: &BotPosition,
        limits: TimeLimits,
    ) -> Result<Option<PieceMove>, BotFault> {
        self.client.send_position(position);
        self.client.process().set_paused(false);
        let mut chosen = None;
        for request in 0..MAX_REQUESTS {
            // A bot that overran its time on earlier moves pays that time back by thinking less now. It always keeps at
            // least half of this move's time.
            let time = if request == 0 {
                limits.think_time - self.overrun.min(limits.think_time / 2)
            } else {
                limits.think_time
            };
            self.let_think(time, limits.timeout);
            chosen = self.client.suggest(position, limits.timeout)?;
            if chosen.is_some() {
                break;
            }
        }
        self.client.process().set_paused(true);
        if let Some(clock) = &mut self.clock {
            self.overrun += clock.read().used;
        }
        Ok(chosen)
    }

    /// Waits until the bot has used `time` of processor time, or has gone idle. Without a processor clock, this waits
    /// for `time` on the wall clock.
    fn let_think(&mut self, time: Duration, patience: Duration) {
        let Some(clock) = &mut self.clock else {
            self.overrun += time;
            thread::sleep(time);
            return;
        };
        let started = Instant::now();
        let mut used = Duration::ZERO;
        while used < time && started.elapsed() < time + patience {
            thread::sleep((time - used).max(POLL_INTERVAL));
            let reading = clock.read();
            used += reading.used;
            if !reading.is_busy && reading.used.is_zero() {
                break;
            }
        }
        self.overrun += used;
    }
}
