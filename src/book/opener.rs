//! Defines an opener, which is a planned way to stack the first bags of a game, and reads the openers from the book.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Blueprint, BlueprintCursor};
use crate::{
    movegen::{Bitboard, LANES},
    rules::{Field, Piece},
    solver::{DrawnShape, HoldSlot, Pattern, PiecesLeft},
};

static BOOK: LazyLock<Vec<Opener>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/learn/openers.json"))
        .expect("a test reads the book")
});

/// A planned way to stack the first bags of a game.
#[derive(Debug, Deserialize)]
#[serde(try_from = "OpenerFile")]
pub struct Opener {
    pub id: String,
    /// The alternative shapes that this opener can build with the first bag. In this list, each shape is followed by
    /// its mirror image.
    pub forms: Vec<Blueprint>,
    /// Caches [`Self::buildable_bag_count`]: the number of orders of the first bag that can build this opener.
    bags: OnceLock<usize>,
    /// Looks up how far a player has got with this opener. The key is the bitboard of the player's stack. The value
    /// lists every point in the opener at which the stack looks like that. The map is never iterated, so its order
    /// cannot affect a game.
    cursors: OnceLock<FxHashMap<[u32; LANES], Vec<BlueprintCursor>>>,
}

#[derive(Deserialize)]
struct OpenerFile {
    id: String,
    first_bags: Vec<BlueprintFile>,
}

/// An entry in the opening book's file. It holds alternative drawings of one shape. Every drawing makes the same line
/// clears, and can be followed by any entry in `next`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BlueprintFile {
    drawings: Vec<Vec<String>>,

    #[serde(default)]
    clears: String,
    perfect_clear: Option<u32>,
    #[serde(default)]
    next: Vec<BlueprintFile>,
}

/// Builds a blueprint (a shape with its follow-up shapes) for each drawing in `files`. `earlier` lists the pieces used
/// by the shapes that come before these.
fn read_blueprints(files: &[BlueprintFile], earlier: &[Piece]) -> Result<Vec<Blueprint>, String> {
    let mut blueprints = Vec::new();
    for file in files {
        for rows in &file.drawings {
            let shape = DrawnShape::parse(rows, Some(&file.clears))?;
            let used: Vec<_> = earlier.iter().copied().chain(shape.pieces()).collect();
            blueprints.push(Blueprint {
                next: read_blueprints(&file.next, &used)?,
                perfect_clear: file.perfect_clear,
                spare: first_unused_piece(&used),
                shape,
            });
        }
    }
    Ok(blueprints)
}

/// Works out which piece is in the hold slot, from the pieces that have been placed (`used`). Every bag that has been
/// started deals each piece once. So a piece must be in hold if it has been placed fewer times than there are started
/// bags.
fn first_unused_piece(used: &[Piece]) -> Option<Piece> {
    let bags = used.len().div_ceil(Piece::ALL.len());
    let times_used = |piece: Piece| used.iter().filter(|&&other| other == piece).count();
    Piece::ALL
        .into_iter()
        .find(|&piece| times_used(piece) < bags)
}

impl TryFrom<OpenerFile> for Opener {
    type Error = String;

    fn try_from(file: OpenerFile) -> Result<Self, String> {
        let with_mirror = |blueprint: Blueprint| {
            let mirror = blueprint.mirrored();
            [blueprint, mirror]
        };
        Ok(Self {
            forms: read_blueprints(&file.first_bags, &[])?
                .into_iter()
                .flat_map(with_mirror)
                .collect(),
            id: file.id,
            bags: OnceLock::new(),
            cursors: OnceLock::new(),
        })
    }
}

impl Opener {
    /// The number of orders in which a bag can deal its seven pieces.
    pub const BAG_ORDERS: usize = 5040;

    pub fn all() -> &'static [Self] {
        &BOOK
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        BOOK.iter().find(|opener| opener.id == id)
    }

    /// An opener has several forms for its first bag. Returns the first form that can be built from the pieces in
    /// `bag`, dealt in that order.
    pub fn form_for(&self, bag: &[Piece]) -> Option<&Blueprint> {
        let pieces = PiecesLeft {
            queue: bag,
            hold: HoldSlot::Empty,
        };
        let can_build =
            |form: &&Blueprint| form.shape.build(0, pieces, &|_| Some(Vec::new())).is_some();
        self.forms.iter().find(can_build)
    }

    /// Counts the orders of the first bag with which the opener can be built.
    pub fn buildable_bag_count(&self) -> usize {
        *self.bags.get_or_init(|| {
            // This pattern stands for all seven pieces in every order.
            let bags = "*!"
                .parse::<Pattern>()
                .map(|all| all.expand())
                .unwrap_or_default();
            bags.iter()
                .filter(|bag| self.form_for(bag).is_some())
                .count()
        })
    }

    /// Finds where `field` occurs in this opener. Returns every point in the opener at which exactly the same cells are
    /// filled.
    pub fn cursors_at(&'static self, field: &Field) -> &'static [BlueprintCursor] {
        let cursors = self.cursors.get_or_init(|| {
            let mut cursors = FxHashMap::<_, Vec<_>>::default();
            for blueprint in self.forms.iter().flat_map(Blueprint::with_descendants) {
                for placed in blueprint.shape.stages() {
                    let mut field = blueprint.shape.picture(placed);
                    field.clear_full_rows();
                    let same = cursors
                        .entry(Bitboard::from_field(&field).columns.0)
                        .or_default();
                    same.push(BlueprintCursor { blueprint, placed });
                }
            }
            cursors
        });
        cursors
            .get(&Bitboard::from_field(field).columns.0)
            .map_or(&[], Vec::as_slice)
    }

    /// Returns the first of the opener's final shapes that sets up a perfect clear of at least four lines. A smaller
    /// perfect clear is not worth practising.
    pub fn perfect_clear_blueprint(&self) -> Option<&Blueprint> {
        const MIN_LINES: u32 = 4;

        let routes = self.forms.iter().flat_map(Blueprint::routes);
        let mut last_blueprints = routes.filter_map(|route| route.last().copied());
        last_blueprints.find(|blueprint| blueprint.perfect_clear >= Some(MIN_LINES))
    }
}
