//! The account page, where the player backs up their account, moves it to another device, or deletes it.

use bevy::prelude::*;

use super::status::OnlineStatus;
use crate::{
    game::Confirm,
    input::CopyText,
    menus::{Attach, Context, Page, Panel, Row, TextField},
    online::{
        account::Accounts, connection::Connection, identity::SwitchIdentity, login::Login,
        replies::ServerAnswer, requests::Requests,
    },
    protocol::AccountRequest,
    storage::Stored,
    text::Phrase,
};

/// The most characters that can be typed as a code. A recovery code has 39, including its spaces,
/// and the player may type more spaces.
const MAX_CODE_LENGTH: usize = 64;
/// The number of characters between the spaces of a recovery code.
const CODE_GROUP_LENGTH: usize = 4;

/// Says which of the account's two sign-in codes the player has asked to see. It is attached to the account page's
/// menu.
#[derive(Component, Clone, Copy)]
pub(super) enum ShownCode {
    /// A short code from the server, which signs in one other device.
    Transfer,
    /// The recovery code, which is the account's secret token. It can sign in on any device at any time.
    Recovery,
}

/// Formats a token as a recovery code: in capitals, and in groups that are easy to write down.
fn recovery_code(token: &str) -> String {
    let characters: Vec<char> = token.to_uppercase().chars().collect();
    let groups: Vec<String> = characters
        .chunks(CODE_GROUP_LENGTH)
        .map(String::from_iter)
        .collect();
    groups.join(" ")
}

pub(super) fn page(
    cx: Context,
    status: OnlineStatus,
    accounts: Res<Stored<Accounts>>,
    connection: Option<Single<(&Connection, &Login)>>,
    shown: Option<Single<(&ShownCode, Option<&ServerAnswer>)>>,
) -> Page {
    let mut page = cx.list("online-identity", code_rows(&cx));
    if let Some((connection, login)) = connection.as_deref() {
        match shown.as_deref() {
            Some((ShownCode::Recovery, _)) => show_recovery_code(&cx, &mut page, login),
            Some((ShownCode::Transfer, Some(ServerAnswer::TransferCode(code)))) => {
                page.panel.push(Panel::GoodNews(code.clone()));
            }
            _ => {}
        }
        page.rows
            .extend(other_identity_rows(&cx, &accounts, connection, login));
    }
    page.rows.push(delete_row(&cx));
    status.add_to(&cx, page)
}

/// Returns three menu rows. They show the account's recovery code, show a code that transfers the account to another
/// device, and let the player enter a code.
fn code_rows(cx: &Context) -> [Row; 3] {
    let show_transfer_code =
        Attach::new((ShownCode::Transfer, Requests::one(AccountRequest::MakeCode)));
    let code_field = TextField {
        title: "online-enter-code",
        text: String::new(),
        limit: MAX_CODE_LENGTH,
        on_submit: |code| Requests::one(AccountRequest::Redeem(code)).with_waiting_page(),
    };
    [
        cx.button("online-recovery-code", Attach::new(ShownCode::Recovery))
            .help(cx.text("help-online-recovery-code")),
        cx.button("online-make-code", show_transfer_code)
            .help(cx.text("help-online-make-code")),
        cx.button("online-enter-code", code_field.open())
            .help(cx.text("help-online-enter-code")),
    ]
}

/// Adds the account's recovery code to the page, and inserts a button that copies the code. The button becomes the
/// page's second row.
fn show_recovery_code(cx: &Context, page: &mut Page, login: &Login) {
    let Some(token) = &login.token else {
        return;
    };
    let code = recovery_code(token);
    let copy_button = cx.button("online-copy-code", CopyText(code.clone()));
    if let Some(copy_button) = cx.window_only(copy_button) {
        page.rows.insert(1, copy_button);
    }
    page.panel.push(Panel::GoodNews(code));
}

/// Returns a "Play as" row for each other account that this device has saved for the server. A
/// device gains another account when the player enters a code.
fn other_identity_rows(
    cx: &Context,
    accounts: &Accounts,
    connection: &Connection,
    login: &Login,
) -> Vec<Row> {
    let Some(greeting) = &login.greeting else {
        return Vec::new();
    };
    accounts
        .identities_for(&connection.server, greeting)
        .filter(|identity| Some(&identity.token) != login.token.as_ref())
        .map(|identity| {
            let label = cx.text_with("online-play-as", "name", identity.name.clone());
            Row::button(label, SwitchIdentity(identity.clone()))
        })
        .collect()
}

fn delete_row(cx: &Context) -> Row {
    let delete = Requests::one(AccountRequest::DeleteAccount).with_waiting_page();
    let confirm = Confirm::new("confirm-delete", Phrase::new("confirm-delete-text"), delete);
    cx.button("online-delete", confirm)
        .help(cx.text("confirm-delete-text"))
}
