//! Remembers for a moment what there is to say about each seat's last lock.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    rules::Clear,
    screens::call_outs,
    sim::{FrameSet, LevelRose, PieceLocked},
    text::Language,
};

const LIFE: Duration = Duration::from_millis(1800);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (forget, remember).chain().in_set(FrameSet::Hud));
}

/// On a player whose recent lock is worth a word.
#[derive(Component)]
pub struct CallOut {
    clear: Clear,
    new_level: Option<u32>,
    until: Duration,
}

impl CallOut {
    pub fn words(&self, language: Language) -> Vec<String> {
        let mut words = call_outs(language, self.clear);
        words
            .extend((self.new_level).map(|level| language.text_with("call-level", "level", level)));
        words
    }
}

fn remember(
    mut commands: Commands,
    time: Res<Time>,
    (mut locks, mut levels): (MessageReader<PieceLocked>, MessageReader<LevelRose>),
) {
    let levels: Vec<_> = levels.read().collect();
    for PieceLocked { player, lock } in locks.read() {
        let rose = levels.iter().find(|rose| rose.player == *player);
        let call_out = CallOut {
            clear: lock.clear,
            new_level: rose.map(|rose| rose.level),
            until: time.elapsed() + LIFE,
        };
        if !call_out.words(Language::English).is_empty() {
            commands.entity(*player).try_insert(call_out);
        }
    }
}

fn forget(mut commands: Commands, time: Res<Time>, call_outs: Query<(Entity, &CallOut)>) {
    for (player, call_out) in &call_outs {
        if call_out.until <= time.elapsed() {
            commands.entity(player).try_remove::<CallOut>();
        }
    }
}
