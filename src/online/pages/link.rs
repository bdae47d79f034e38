//! The page that shows a link to share, as text and as a QR code.

use bevy::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};

use crate::{
    input::CopyText,
    menus::{Back, Context, Page, Panel},
    online::navigation::ShownLink,
};

/// The width, in cells, of the blank border that a scanner needs around a QR code.
const QR_MARGIN: i32 = 2;

/// Returns `text` as a QR code, or `None` if the text is too long for a QR code.
fn qr_code(text: &str) -> Option<Panel> {
    let code = QrCode::encode_text(text, QrCodeEcc::Low).ok()?;
    let coordinates = || -QR_MARGIN..code.size() + QR_MARGIN;
    let row = |y| coordinates().map(|x| code.get_module(x, y)).collect();
    Some(Panel::Qr(coordinates().map(row).collect()))
}

pub(super) fn page(
    cx: Context,
    link: Single<Ref<ShownLink>>,
    mut cached_qr_code: Local<Option<Panel>>,
) -> Page {
    if link.is_changed() {
        *cached_qr_code = qr_code(&link.url);
    }
    let rows = [
        cx.window_only(cx.button("online-copy-link", CopyText(link.url.clone()))),
        Some(cx.button("prompt-done", Back)),
    ];
    let mut page = cx.list(link.title, rows);
    if let Some(room) = &link.room {
        page.subtitle = cx.text_with("online-code", "code", room.as_str().to_uppercase());
    }
    page.panel.push(Panel::Text(link.url.clone()));
    page.panel.extend(cached_qr_code.clone());
    page
}
