//! Builds the buttons under the field while the player edits the board, the queue or the hold slot
//! in practice.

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

/// How many pieces of the queue are shown. They are the last pieces, because pieces are added and
/// erased at the end.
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
    let blocks = pickable_blocks(tool);
    let mut prompts = vec![instructions(&cx, tool, &Practice::pieces(&game))];
    prompts.extend(
        blocks
            .iter()
            .map(|&block| block_button(&cx, tool, brush, block)),
    );
    prompts.extend(tool_buttons(&cx, tool));
    if cx.device() != Device::Touch {
        prompts.extend(navigation_keys(&cx, tool, brush, game.players[0].board));
    }
    if tool == Tool::Queue {
        let erase_last = EditPractice::new(|_, start, _| {
            start.queue.pop();
        });
        prompts.push(
            cx.prompt(&[Intent::Erase], "editor-erase")
                .triggers(erase_last),
        );
    }
    let clear = EditPractice::new(move |board, start, _| match tool {
        Tool::Board => board.clear(),
        Tool::Queue => start.queue.clear(),
        Tool::Hold => start.hold = None,
    });
    prompts.extend([
        cx.prompt(&[Intent::Clear], "keys-clear").triggers(clear),
        cx.prompt(&[Intent::Mirror], "editor-mirror")
            .triggers(EditPractice::mirror()),
    ]);
    prompts.extend(cx.undo_prompts());
    prompts.push(cx.prompt(&[Intent::Back], "prompt-done").triggers(Resume));
    Page {
        prompts,
        ..default()
    }
    .in_scene(Scene::LEARN)
}

/// Returns the blocks that the player can pick with a tool. Only the board can take grey garbage
/// blocks.
fn pickable_blocks(tool: Tool) -> Vec<Block> {
    let mut blocks = Piece::ALL.map(Block::Piece).to_vec();
    if tool == Tool::Board {
        blocks.push(Block::Garbage);
    }
    blocks
}

/// Returns the caption that explains a tool, or that shows the pieces that the player has entered
/// with it.
fn instructions(cx: &Context, tool: Tool, pieces: &Start) -> KeyPrompt {
    let Start { queue, hold, .. } = pieces;
    match tool {
        Tool::Board => KeyPrompt::caption(cx.text("paint-how")),
        Tool::Queue if queue.is_empty() => KeyPrompt::caption(cx.text("editor-queue-how")),
        Tool::Queue => {
            let first_shown = queue.len().saturating_sub(QUEUE_SHOWN);
            KeyPrompt::default().with_pieces(queue[first_shown..].into())
        }
        Tool::Hold => {
            KeyPrompt::caption(cx.text("editor-hold-how")).with_pieces(hold.as_slice().into())
        }
    }
}

fn tool_buttons(cx: &Context, selected: Tool) -> Vec<KeyPrompt> {
    let mut buttons = Vec::new();
    for ((tool, label), digit) in TOOLS.into_iter().zip(1..) {
        let prompt = cx.prompt(&[Intent::Digit(digit)], label);
        let button = with_key(cx, prompt, &digit.to_string())
            .chosen_if(tool == selected)
            .triggers(UseTool(tool));
        buttons.push(button);
    }
    // The tool buttons start a new line of prompts. On a touch screen no line break is needed, because the block
    // buttons before them already fill a whole line.
    buttons[0].starts_line = cx.device() != Device::Touch;
    buttons
}

/// Returns the keys that step through the tools, the blocks and the cells of the field.
fn navigation_keys(cx: &Context, tool: Tool, brush: Brush, field: &Field) -> Vec<KeyPrompt> {
    let blocks = pickable_blocks(tool);
    let step_brush = |step| {
        SetBrush(Brush {
            block: cycle(&blocks, brush.block, step),
            ..brush
        })
    };
    // A keyboard has a key for each tool and each block, so the keys that step through them are
    // shown only on a gamepad.
    let gamepad_prompt = |intent, label| {
        let prompt = cx.prompt(&[intent], label);
        if cx.device() == Device::Gamepad {
            prompt
        } else {
            prompt.hidden()
        }
    };
    let next_tool = cycle(&TOOLS.map(|(tool, _)| tool), tool, 1);
    let mut keys =
        vec![gamepad_prompt(Intent::NextTab, "editor-tool").triggers(UseTool(next_tool))];
    if tool == Tool::Board {
        keys.extend(cursor_keys(cx, brush, field));
        keys.push(gamepad_prompt(Intent::More, "paint-brush").triggers(step_brush(1)));
    } else {
        for intent in [Intent::Left, Intent::Right] {
            keys.push(cx.shortcut(intent, step_brush(intent.step())));
        }
        let pick_block = pick(tool, brush, brush.block);
        keys.push(gamepad_prompt(Intent::Confirm, "prompt-select").triggers(pick_block));
    }
    keys
}

/// Returns the event for picking a block in the editor. The editor then paints with that block. If the queue tool is
/// active, the block's piece is also added to the queue. If the hold tool is active, it is put in the hold slot.
fn pick(tool: Tool, brush: Brush, block: Block) -> BoxedEvent {
    let set_brush = BoxedEvent::from(SetBrush(Brush { block, ..brush }));
    match (tool, block) {
        (Tool::Queue, Block::Piece(piece)) => {
            set_brush.then(EditPractice::new(move |_, start, _| {
                start.queue.push(piece);
            }))
        }
        (Tool::Hold, Block::Piece(piece)) => {
            set_brush.then(EditPractice::new(move |_, start, _| {
                start.hold = Some(piece);
            }))
        }
        _ => set_brush,
    }
}

/// Labels a prompt with the letter or digit to type, if the player is using a keyboard.
fn with_key(cx: &Context, mut prompt: KeyPrompt, key: &str) -> KeyPrompt {
    if cx.device() == Device::Keyboard {
        prompt.keys.push_str(key);
    }
    prompt
}

fn block_button(cx: &Context, tool: Tool, brush: Brush, block: Block) -> KeyPrompt {
    let grey = cx.prompt(&[Intent::Letter(block)], "paint-grey");
    let prompt = match block {
        Block::Piece(piece) => with_key(cx, grey, &piece.letter().to_string())
            .hidden()
            .with_pieces(vec![piece]),
        Block::Garbage => with_key(cx, grey, "G"),
    };
    prompt
        .chosen_if(block == brush.block)
        .triggers(pick(tool, brush, block))
}

/// Returns the keys that move the cursor over the field, wrapping at its edges, and that paint the
/// cell under it.
fn cursor_keys(cx: &Context, brush: Brush, field: &Field) -> Vec<KeyPrompt> {
    let wrapped = |(x, y): (i32, i32)| (x.rem_euclid(field.width()), y.rem_euclid(field.height()));
    let move_cursor = |cell| {
        SetBrush(Brush {
            cursor: Some(wrapped(cell)),
            ..brush
        })
    };
    let (x, y) = wrapped(brush.cursor.unwrap_or_default());
    let directions = [
        (Intent::Left, (x - 1, y)),
        (Intent::Right, (x + 1, y)),
        (Intent::Up, (x, y + 1)),
        (Intent::Down, (x, y - 1)),
    ];
    let named = [
        cx.prompt(&directions.map(|(intent, _)| intent), "prompt-move"),
        cx.prompt(&[Intent::Confirm], "paint-cell").triggers(
            BoxedEvent::from(move_cursor((x, y))).then(Paint {
                cell: (x, y),
                begins_stroke: true,
            }),
        ),
    ];
    named
        .into_iter()
        .chain(directions.map(|(intent, to)| cx.shortcut(intent, move_cursor(to))))
        .collect()
}
