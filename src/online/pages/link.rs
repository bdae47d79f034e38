//! A link to pass on, as text and as a QR code.

use bevy::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::{
    game::BoxedEvent,
    input::CopyText,
    menus::{Back, Context, Open, Page, Panel},
    online::menu_ids::LINK_MENU,
    protocol::{Link, LinkTarget, RoomName},
};

/// The light cells that a scanner needs around a code.
const MARGIN: i32 = 2;

#[derive(Component, Clone)]
pub(super) struct SharedLink {
    title: &'static str,
    text: String,
    room: Option<RoomName>,
}

pub(in crate::online) fn show_link(title: &'static str, link: Link) -> BoxedEvent {
    let text = link.to_string();
    let room = match link.target {
        LinkTarget::Room(name) => Some(name),
        _ => None,
    };
    Open(LINK_MENU).with(SharedLink { title, text, room })
}

/// Shows a link that leads to no server.
pub fn show_address(title: &'static str, text: String) -> BoxedEvent {
    Open(LINK_MENU).with(SharedLink {
        title,
        text,
        room: None,
    })
}

fn qr_code(text: &str) -> Option<Panel> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let span = || -MARGIN..code.size() + MARGIN;
    Some(Panel::Qr(
        span()
            .map(|y| span().map(|x| code.get_module(x, y)).collect())
            .collect(),
    ))
}

pub(super) fn page(
    cx: Context,
    shared: Single<Ref<SharedLink>>,
    mut code: Local<Option<Panel>>,
) -> Page {
    let text = shared.text.clone();
    if shared.is_changed() {
        *code = qr_code(&text);
    }
    let rows = [
        cx.in_window(cx.button("online-copy-link", CopyText(text.clone()))),
        Some(cx.button("prompt-done", Back)),
    ];
    let subtitle = match &shared.room {
        Some(name) => cx.text_with("online-code", "code", name.as_str().to_uppercase()),
        None => String::new(),
    };
    Page {
        subtitle,
        panel: [Panel::Text(text)]
            .into_iter()
            .chain(code.clone())
            .collect(),
        ..cx.list(shared.title, rows)
    }
}
