//! The replay viewer's controls, and the wait before it opens.

use bevy::prelude::*;

use super::{Context, Export, Page, coach};
use crate::{
    coach::Review,
    control::Intent,
    session::{Preparing, Viewer, flow},
};

pub(super) fn page(cx: &Context) -> Page {
    let Some(viewer) = cx.world.get_resource::<Viewer>() else {
        return default();
    };
    let speed = |steps| move |world: &mut World| world.resource_mut::<Viewer>().speed.change(steps);
    let hints = [
        Some(
            cx.hint(
                &[Intent::PlayPause],
                if viewer.playing {
                    "viewer-pause"
                } else {
                    "viewer-play"
                },
            )
            .does(Viewer::toggle),
        ),
        Some(
            cx.hint(&[Intent::Left], "viewer-previous")
                .does(|world| Viewer::step(world, false)),
        ),
        Some(
            cx.hint(&[Intent::Right], "viewer-next")
                .does(|world| Viewer::step(world, true)),
        ),
        Some(cx.hint(&[Intent::Down], "viewer-slower").does(speed(-1))),
        Some(cx.hint(&[Intent::Up], "viewer-faster").does(speed(1))),
        flow::can_take_over(cx.world).then(|| {
            cx.hint(&[Intent::TakeOver], "viewer-take-over")
                .does(flow::take_over)
        }),
        Review::is_possible(&viewer.replay().setup)
            .then(|| cx.hint(&[Intent::Review], "review-title").does(review)),
        Some(
            cx.hint(&[Intent::Export], "viewer-export")
                .does(|world| world.trigger(Export::of(world.resource::<Viewer>().replay()))),
        ),
        Some(cx.hint(&[Intent::Back], "hint-back").does(Viewer::close)),
    ];
    Page {
        hints: hints.into_iter().flatten().collect(),
        ..default()
    }
}

fn review(world: &mut World) {
    let replay = world.resource::<Viewer>().replay().clone();
    Viewer::close(world);
    coach::review::open(world, replay);
}

pub(super) fn preparing_page(cx: &Context, preparing: &Preparing) -> Page {
    let cancel = cx
        .hint(&[Intent::Back], "reset-cancel")
        .does(|world| _ = world.remove_resource::<Preparing>());
    Page {
        subtitle: format!("{}%", preparing.percent()),
        hints: vec![cancel],
        ..Page::list(cx.text("viewer-preparing"), Vec::new())
    }
}
