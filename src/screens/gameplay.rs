//! Builds the Gameplay settings page: the stats, key hints and bag divider, and restarting after a finesse fault.

use crate::{
    menus::{Context, Page},
    settings::{Automatic, Detail},
};

pub(super) fn page(cx: Context) -> Page {
    let details = [Detail::Auto, Detail::Few, Detail::More, Detail::All];
    let key_rows = [Automatic::Auto, Automatic::On, Automatic::Off];
    let rows = [
        cx.enum_options(
            "aids-figures",
            |settings| &mut settings.play.figures,
            &details,
            "detail",
        )
        .help(cx.text("help-figures")),
        cx.enum_options(
            "aids-key-row",
            |settings| &mut settings.play.key_row,
            &key_rows,
            "key-row",
        )
        .help(cx.text("help-key-row")),
        cx.switch("aids-bag", |settings| &mut settings.play.bag_divider)
            .help(cx.text("help-bag")),
        cx.switch("aids-strict", |settings| {
            &mut settings.play.restart_on_fault
        })
        .help(cx.text("help-strict")),
    ];
    cx.list("settings-aids", rows)
}
