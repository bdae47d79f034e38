//! Keeping an identity safe, carrying it to another device, and deleting it.

use bevy::prelude::*;

use crate::{
    game::Confirm,
    input::CopyText,
    menus::{Attach, Context, Page, Panel, Row, TextField},
    online::{
        Accounts, Connection, LinkStatus,
        identity::{Login, SwitchIdentity},
        requests::{Answer, Asking},
    },
    protocol::{AccountReply, AccountRequest, Reply, Request},
    storage::Stored,
    text::Phrase,
};

/// A recovery code with its spaces is 39 characters, and people add their own.
const LONGEST_CODE: usize = 64;

/// On the page. It says which of the two codes the player has asked to see.
#[derive(Component, Clone, Copy)]
pub(super) enum ShownCode {
    Transfer,
    Recovery,
}

/// The token itself, in groups that are easy to copy out by hand.
fn recovery_code(token: &str) -> String {
    let signs: Vec<char> = token.to_uppercase().chars().collect();
    let groups: Vec<String> = signs.chunks(4).map(String::from_iter).collect();
    groups.join(" ")
}

pub(super) fn page(
    cx: Context,
    status: LinkStatus,
    accounts: Res<Stored<Accounts>>,
    connection: Option<Single<(&Connection, &Login)>>,
    shown: Option<Single<(&ShownCode, Option<&Answer>)>>,
) -> Page {
    let enter = TextField {
        title: "online-enter-code",
        text: String::new(),
        limit: LONGEST_CODE,
        then: |code| Asking::one(Request::Account(AccountRequest::Redeem(code))).wait(),
    };
    let make_code = Attach::new((
        ShownCode::Transfer,
        Asking::one(Request::Account(AccountRequest::MakeCode)),
    ));
    let mut rows = vec![
        cx.button("online-recovery-code", Attach::new(ShownCode::Recovery))
            .help(cx.text("help-online-recovery-code")),
        cx.button("online-make-code", make_code)
            .help(cx.text("help-online-make-code")),
        cx.button("online-enter-code", enter.open())
            .help(cx.text("help-online-enter-code")),
    ];
    let mut panel = Vec::new();
    if let Some((connection, login)) = connection.as_deref() {
        match (shown.as_deref(), &login.token) {
            (Some((ShownCode::Recovery, _)), Some(token)) => {
                let code = recovery_code(token);
                if let Some(copy) =
                    cx.in_window(cx.button("online-copy-code", CopyText(code.clone())))
                {
                    rows.insert(1, copy);
                }
                panel.push(Panel::Cheer(code));
            }
            (
                Some((ShownCode::Transfer, Some(Answer(Reply::Account(AccountReply::Code(code)))))),
                _,
            ) => {
                panel.push(Panel::Cheer(code.clone()));
            }
            _ => {}
        }
        rows.extend(other_identities(&cx, &accounts, connection, login));
    }
    let delete = Asking::one(Request::Account(AccountRequest::DeleteAccount)).wait();
    let confirm = Confirm::new("confirm-delete", Phrase::new("confirm-delete-text"), delete);
    rows.push(
        cx.button("online-delete", confirm)
            .help(cx.text("confirm-delete-text")),
    );
    status.under(
        &cx,
        Page {
            panel,
            ..cx.list("online-identity", rows)
        },
    )
}

/// A row for each identity that this device had on the server before it took another by a code.
fn other_identities(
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
