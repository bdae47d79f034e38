//! The tools under the field of practice, while its board, its queue or its hold is edited.

use bevy::prelude::*;

use crate::{
    coach::exercise::{Brush, EditPractice, Paint, Practice, SetBrush, Tool, UseTool},
    game::{BoxedEvent, LiveGame, Resume},
    hud::Scene,
    input::{Device, Intent},
    menus::{Context, KeyPrompt, Page, cycle},
    rules::{Block, Field, Piece},
    sim::Start,
};

/// A queue is shown by its last pieces, where the editing is.
const QUEUE_SHOWN: usize = 14;
const TOOLS: [(Tool, &str); 3] = [
    (Tool::Board, "editor-board"),
    (Tool::Queue, "editor-queue"),
    (Tool::Hold, "hud-hold"),
];

pub(super) fn page(cx: Context, tool: Tool, brush: Brush, live: &LiveGame) -> Page {
    let Some(game) = live.get() else {
        return default();
    };
    let Start { queue, hold, .. } = Practice::pieces(&game);
    let mut prompts = vec![match tool {
        Tool::Board => KeyPrompt::caption(cx.text("paint-how")),
        Tool::Queue if queue.is_empty() => KeyPrompt::caption(cx.text("editor-queue-how")),
        Tool::Queue => {
            KeyPrompt::default().showing(queue[queue.len().saturating_sub(QUEUE_SHOWN)..].into())
        }
        Tool::Hold => KeyPrompt::caption(cx.text("editor-hold-how")).showing(Vec::from_iter(hold)),
    }];
    let blocks = Vec::from_iter(
        Piece::ALL
            .map(Block::Piece)
            .into_iter()
            .chain((tool == Tool::Board).then_some(Block::Garbage)),
    );
    prompts.extend(blocks.iter().map(|&block| swatch(&cx, tool, brush, block)));
    prompts.extend(TOOLS.into_iter().zip(1..).map(|((other, key), digit)| {
        with_key(
            &cx,
            cx.prompt(&[Intent::Digit(digit)], key),
            &digit.to_string(),
        )
        .chosen_if(other == tool)
        .does(UseTool(other))
    }));
    // Buttons for fingers fill their lines anyway.
    prompts[1 + blocks.len()].starts_line = cx.device() != Device::Touch;
    let next_block = |step| {
        SetBrush(Brush {
            block: cycle(&blocks, brush.block, step),
            ..brush
        })
    };
    // A keyboard has a key for each tool and for each block, so only a pad needs those named that step through them.
    let for_pad = |prompt: KeyPrompt| {
        if cx.device() == Device::Pad {
            prompt
        } else {
            prompt.unnamed()
        }
    };
    let mut keys = vec![
        for_pad(cx.prompt(&[Intent::NextTab], "editor-tool")).does(UseTool(cycle(
            &TOOLS.map(|(tool, _)| tool),
            tool,
            1,
        ))),
    ];
    if tool == Tool::Board {
        keys.extend(cursor_keys(&cx, brush, game.players[0].board));
        keys.push(for_pad(cx.prompt(&[Intent::More], "paint-brush")).does(next_block(1)));
    } else {
        keys.extend(
            [Intent::Left, Intent::Right]
                .map(|intent| cx.shortcut(intent, next_block(intent.step()))),
        );
        keys.push(
            for_pad(cx.prompt(&[Intent::Confirm], "prompt-select")).does(pick(
                tool,
                brush,
                brush.block,
            )),
        );
    }
    prompts.extend(keys.into_iter().filter(|_| cx.device() != Device::Touch));
    prompts.extend((tool == Tool::Queue).then(|| {
        cx.prompt(&[Intent::Erase], "editor-erase")
            .does(EditPractice::new(|_, start, _| _ = start.queue.pop()))
    }));
    let clear = EditPractice::new(move |board, start, _| match tool {
        Tool::Board => board.empty(),
        Tool::Queue => start.queue.clear(),
        Tool::Hold => start.hold = None,
    });
    prompts.extend([
        cx.prompt(&[Intent::Clear], "keys-clear").does(clear),
        cx.prompt(&[Intent::Mirror], "editor-mirror")
            .does(EditPractice::mirror()),
    ]);
    prompts.extend(cx.undo_prompts());
    prompts.push(cx.prompt(&[Intent::Back], "prompt-done").does(Resume));
    Page {
        prompts,
        ..default()
    }
    .in_scene(Scene::LEARN)
}

/// What picking a block does with a tool.
fn pick(tool: Tool, brush: Brush, block: Block) -> BoxedEvent {
    let take_up = BoxedEvent::from(SetBrush(Brush { block, ..brush }));
    match (tool, block) {
        (Tool::Queue, Block::Piece(piece)) => {
            take_up.then(EditPractice::new(move |_, start, _| {
                start.queue.push(piece)
            }))
        }
        (Tool::Hold, Block::Piece(piece)) => take_up.then(EditPractice::new(move |_, start, _| {
            start.hold = Some(piece)
        })),
        _ => take_up,
    }
}

/// Names a key that is known by what it types.
fn with_key(cx: &Context, mut prompt: KeyPrompt, key: &str) -> KeyPrompt {
    prompt
        .keys
        .extend(key.chars().filter(|_| cx.device() == Device::Keyboard));
    prompt
}

fn swatch(cx: &Context, tool: Tool, brush: Brush, block: Block) -> KeyPrompt {
    let grey = cx.prompt(&[Intent::Letter(block)], "paint-grey");
    let prompt = match block {
        Block::Piece(piece) => with_key(cx, grey, &piece.letter().to_string())
            .unnamed()
            .showing(vec![piece]),
        Block::Garbage => with_key(cx, grey, "G"),
    };
    prompt
        .chosen_if(block == brush.block)
        .does(pick(tool, brush, block))
}

fn cursor_keys(cx: &Context, brush: Brush, field: &Field) -> Vec<KeyPrompt> {
    let at = |(x, y): (i32, i32)| (x.rem_euclid(field.width()), y.rem_euclid(field.height()));
    let put = |cell| {
        SetBrush(Brush {
            cursor: Some(at(cell)),
            ..brush
        })
    };
    let (x, y) = at(brush.cursor.unwrap_or_default());
    let directions = [
        (Intent::Left, (x - 1, y)),
        (Intent::Right, (x + 1, y)),
        (Intent::Up, (x, y + 1)),
        (Intent::Down, (x, y - 1)),
    ];
    let named = [
        cx.prompt(&directions.map(|(intent, _)| intent), "prompt-move"),
        cx.prompt(&[Intent::Confirm], "paint-cell")
            .does(BoxedEvent::from(put((x, y))).then(Paint {
                cell: (x, y),
                begins_stroke: true,
            })),
    ];
    named
        .into_iter()
        .chain(directions.map(|(intent, to)| cx.shortcut(intent, put(to))))
        .collect()
}
