//! Draws Bevy's sprites and UI nodes with wgpu.
//!
//! The game uses Bevy's own components, layout and text, but not Bevy's renderer. That renderer is built for 3D scenes.
//! In the page it would add over a third to the time of a frame and to the size of the code, and it takes minutes to compile.
//! Everything on screen here is a rectangle, so each frame lists its rectangles (`quads.rs`), and two or three draw calls
//! draw them all (`painter.rs`).
//!
//! Only what the game uses is drawn. `sprites.rs` and `nodes.rs` each say what that is.

mod nodes;
mod painter;
mod quads;
mod sprites;
mod surface;

use bevy::prelude::*;

pub use painter::{GpuError, Painter};
pub use quads::DrawList;
pub(super) use sprites::SpriteGroup;
#[cfg(not(target_arch = "wasm32"))]
pub use surface::DisplayWait;
pub use surface::{GraphicsFailed, plugin as draw_to_window};

pub(super) fn plugin(app: &mut App) {
    let is_drawn = |should_draw: Res<ShouldDraw>| should_draw.0;
    app.init_resource::<DrawList>()
        .insert_resource(ShouldDraw(true))
        .configure_sets(
            Last,
            (RenderSet::List, RenderSet::Draw).chain().run_if(is_drawn),
        )
        .add_systems(
            Last,
            (quads::start_list, sprites::list_sprites, nodes::list_nodes)
                .chain()
                .in_set(RenderSet::List),
        );
}

/// Whether this frame is drawn. While it is false, the last picture stays on screen.
#[derive(Resource)]
pub struct ShouldDraw(pub bool);

/// The steps of drawing a frame, which run in the `Last` schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RenderSet {
    /// Fills the [`DrawList`]. It needs no GPU.
    List,
    Draw,
}
