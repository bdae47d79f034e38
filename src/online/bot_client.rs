//! Lets the bot play online in place of a person, for `minofall join`.

use bevy::prelude::*;

use crate::{
    bot::Skill,
    players::{BotPlayer, BotTiming},
    protocol::RoomOptions,
};

/// While this resource exists, the bot plays this client's board in every online round.
#[derive(Resource, Clone)]
pub struct PlaysAsBot {
    pub level: u32,
    pub timing: BotTiming,
    /// The command line of an external program that chooses the bot's moves.
    #[cfg(not(target_arch = "wasm32"))]
    pub program: Option<String>,
    /// The room options that the bot requests. They are used only if nobody has chosen the room's options yet.
    pub options: Option<RoomOptions>,
}

impl PlaysAsBot {
    /// Creates the component that plays the bot's board for one round.
    pub(super) fn new_player(&self, seed: u64) -> BotPlayer {
        let bot = BotPlayer::new(Skill::at_level(self.level), self.timing, seed);
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(program) = &self.program {
            return bot.with_program(program);
        }
        bot
    }
}
