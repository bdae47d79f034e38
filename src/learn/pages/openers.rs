//! Builds the list of openers, the page that shows which openers a bag allows, and the opener
//! trainer's pages.

use bevy::prelude::*;
use chrono::Utc;

use super::{
    card_of, challenge,
    opener::{self, OpenerView},
    stars,
};
use crate::{
    game::{BoxedEvent, LiveGame},
    hud::local_time,
    learn::{
        BeginOpener, Blueprint, Challenge, Ending, InOpener, Learning, Opener,
        challenge::Guide,
        menu_ids::{BAG_MENU, OPENER_MENU, OPENER_PAGES, OPENERS_MENU},
        perfect_clears::{BeginPerfectClear, StartingBoard},
    },
    menus::{AddPage, Attach, Context, OpenMenu, Page, Panel, Row},
    replay::new_seed,
    rules::{Piece, PieceGenerator, Randomizer},
    storage::Stored,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(deal_bag)
        .add_page(OPENERS_MENU, page)
        .add_page(BAG_MENU, bag_page)
        .add_game_pages(OPENER_PAGES, play_page, pause_page);
}

fn card(
    cx: &Context,
    learning: &Learning,
    opener: &Opener,
    form: &Blueprint,
    event: impl Into<BoxedEvent>,
) -> Row {
    Row::button(opener::name(cx, opener), event)
        .card(card_of(&form.shape.picture(form.shape.all_placed())))
        .value(stars(
            cx,
            learning.recall(opener).unwrap_or_default().stars(),
        ))
        .help(opener::about(cx, opener))
}

/// Returns a menu row that starts practice of the most overdue opener. The opener `except` is never chosen.
fn due_row(cx: &Context, learning: &Learning, except: Option<&Opener>) -> Option<Row> {
    let mut due = learning.due_openers(Utc::now()).into_iter();
    let opener = due.find(|opener| except.is_none_or(|except| except.id != opener.id))?;
    Some(
        cx.button("openers-review", BeginOpener::any_form(opener))
            .value(opener::name(cx, opener)),
    )
}

fn page(cx: Context, learning: Res<Stored<Learning>>) -> Page {
    let deal = cx
        .button(
            "openers-deal",
            BoxedEvent::from(OpenMenu(BAG_MENU)).then(DealBag),
        )
        .help(cx.text("help-deal"));
    let due = due_row(&cx, &learning, None).map(|row| row.help(cx.text("help-openers")));
    let mut rows: Vec<_> = due.into_iter().chain([deal]).collect();
    rows[0] = rows[0].clone().primary();
    rows.extend(Opener::all().iter().map(|opener| {
        card(
            &cx,
            &learning,
            opener,
            &opener.forms[0],
            OpenMenu(OPENER_MENU).with(OpenerView::new(opener)),
        )
    }));
    cx.list("openers-title", rows)
}

#[derive(Event, Clone)]
struct DealBag;

/// Holds a random first bag and the openers that can be built from it. It is a component of the menu that shows this
/// bag.
#[derive(Component, Clone)]
struct DealtBag {
    pieces: [Piece; 7],
    allowed: Vec<(&'static Opener, &'static Blueprint)>,
}

fn deal_bag(_: On<DealBag>, mut commands: Commands) {
    let mut bags = PieceGenerator::new(Randomizer::Bag, new_seed());
    let pieces: [Piece; 7] = std::array::from_fn(|_| bags.deal());
    let allowed = Opener::all()
        .iter()
        .filter_map(|opener| Some((opener, opener.form_for(&pieces)?)));
    commands.trigger(Attach::new(DealtBag {
        pieces,
        allowed: allowed.collect(),
    }));
}

fn bag_page(cx: Context, learning: Res<Stored<Learning>>, bag: Single<&DealtBag>) -> Page {
    let cards = bag.allowed.iter().map(|&(opener, form)| {
        card(
            &cx,
            &learning,
            opener,
            form,
            BeginOpener {
                opener,
                route: Vec::new(),
                bag: bag.pieces.into(),
            },
        )
    });
    let numbered = (1..)
        .zip(bag.pieces)
        .map(|(number, piece): (u32, _)| (piece, number.to_string()));
    Page {
        subtitle: cx.text_with("openers-allowed", "count", bag.allowed.len() as u64),
        panel: vec![Panel::Pieces(numbered.collect())],
        ..cx.list(
            "openers-bag",
            [cx.button("openers-another", DealBag)]
                .into_iter()
                .chain(cards),
        )
    }
}

fn play_page(cx: Context, live: LiveGame, game: Single<(&InOpener, &Challenge)>) -> Page {
    let (trained, challenge) = *game;
    let has_to_hold = || {
        let next = challenge
            .current_task()
            .plan()
            .and_then(|(_, moves)| moves.first().copied());
        let in_play = live
            .get()
            .and_then(|game| game.players[0].active.placement());
        next.zip(in_play)
            .is_some_and(|(next, in_play)| next.placement.piece != in_play.piece)
    };
    let words = cx.text(match challenge.guide {
        Guide::Next if has_to_hold() => "openers-hold",
        Guide::Next => "openers-follow",
        Guide::Colors => "openers-colors",
        Guide::Silhouette => "openers-silhouette",
        Guide::None => "openers-memory",
    });
    challenge::in_play(
        &cx,
        challenge,
        format!("{} · {words}", opener::name(&cx, trained.opener)),
        Vec::new(),
    )
}

fn pause_page(
    cx: Context,
    learning: Res<Stored<Learning>>,
    game: Single<(&InOpener, &Challenge)>,
) -> Page {
    let (trained, challenge) = *game;
    let opener = trained.opener;
    let title = opener::name(&cx, opener);
    let recall = learning.recall(opener).unwrap_or_default();
    let another = cx.button(
        "openers-another",
        BeginOpener {
            opener,
            route: trained.route.clone(),
            bag: Vec::new(),
        },
    );
    match challenge.result() {
        None => challenge::pause(&cx, title, challenge, vec![another]),
        Some(Ending::Missed(_)) => {
            let rows = [challenge::again_row(&cx), challenge::show_row(&cx), another].map(Some);
            challenge::result(&cx, challenge, title, rows, Vec::new())
        }
        Some(Ending::Solved) => {
            let finish = perfect_clear_row(&cx, opener, challenge);
            let due = due_row(&cx, &learning, Some(opener));
            let is_due_later = recall.due > Utc::now();
            let rows = if is_due_later {
                [due, Some(another), finish]
            } else {
                [Some(another), finish, due]
            };
            let next = if is_due_later {
                cx.text_with("openers-comes-back", "date", local_time(recall.due))
            } else if recall.guide() < challenge.guide {
                cx.text("openers-fainter")
            } else {
                cx.text("openers-once-more")
            };
            let sent = cx.stats([(
                "openers-sent",
                challenge.current_task().attack().to_string(),
            )]);
            challenge::result(
                &cx,
                challenge,
                title,
                rows,
                vec![
                    Panel::Headline(stars(&cx, recall.stars())),
                    sent,
                    Panel::Text(next),
                ],
            )
        }
    }
}

/// Returns a menu row that continues in the perfect-clear trainer. Returns `None` unless the player has built a version
/// of the opener that leads to a perfect clear.
fn perfect_clear_row(cx: &Context, opener: &'static Opener, challenge: &Challenge) -> Option<Row> {
    let mut built = challenge
        .current_task()
        .cursors
        .iter()
        .map(|cursor| cursor.blueprint);
    let blueprint = built.find(|blueprint| blueprint.perfect_clear.is_some())?;
    let begin = BeginPerfectClear {
        origin: StartingBoard::Opener(opener, blueprint),
        streak: 0,
    };
    Some(cx.button("openers-finish", begin))
}
