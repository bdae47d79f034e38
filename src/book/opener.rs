//! An opener: the shapes of its first bags, and what may follow each.

use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Blueprint, Cursor};
use crate::{
    movegen::{Bitboard, LANES},
    rules::{Field, Piece},
    solver::{Hold, Pattern, Pieces, Shape},
};

static BOOK: LazyLock<Vec<Opener>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/learn/openers.json"))
        .expect("a test reads the book")
});

#[derive(Debug, Deserialize)]
#[serde(try_from = "OpenerFile")]
pub struct Opener {
    pub id: String,
    /// Each first bag, and after it its mirror image.
    pub forms: Vec<Blueprint>,
    bags: OnceLock<usize>,
    /// By the filled cells. It is only looked up, never listed.
    cursors: OnceLock<FxHashMap<[u32; LANES], Vec<Cursor>>>,
}

#[derive(Deserialize)]
struct OpenerFile {
    id: String,
    first_bags: Vec<BlueprintFile>,
}

/// Drawings that lead to the same things.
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

/// `earlier` has the pieces of the blueprints before them.
fn read_blueprints(files: &[BlueprintFile], earlier: &[Piece]) -> Result<Vec<Blueprint>, String> {
    let read = |(file, rows): (&BlueprintFile, &Vec<String>)| {
        let shape = Shape::read(rows, Some(&file.clears))?;
        let used: Vec<_> = earlier.iter().copied().chain(shape.pieces()).collect();
        let is_spare =
            |piece: &Piece| used.iter().filter(|it| *it == piece).count() < used.len().div_ceil(7);
        Ok(Blueprint {
            next: read_blueprints(&file.next, &used)?,
            perfect_clear: file.perfect_clear,
            spare: Piece::ALL.into_iter().find(is_spare),
            shape,
        })
    };
    let drawings = files
        .iter()
        .flat_map(|file| file.drawings.iter().map(move |rows| (file, rows)));
    drawings.map(read).collect()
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
    pub const BAGS: usize = 5040;

    pub fn all() -> &'static [Self] {
        &BOOK
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        BOOK.iter().find(|opener| opener.id == id)
    }

    /// The first of its forms that a first bag can build.
    pub fn form_for(&self, bag: &[Piece]) -> Option<&Blueprint> {
        let pieces = Pieces {
            queue: bag,
            hold: Hold::Empty,
        };
        (self.forms.iter())
            .find(|form| form.shape.build(0, pieces, &|_| Some(Vec::new())).is_some())
    }

    /// How many of the first bags can build it.
    pub fn bags(&self) -> usize {
        *self.bags.get_or_init(|| {
            let bags = "*!"
                .parse::<Pattern>()
                .map(|all| all.expand())
                .unwrap_or_default();
            bags.iter()
                .filter(|bag| self.form_for(bag).is_some())
                .count()
        })
    }

    /// The places in its blueprints that leave a field with just these cells filled.
    pub fn cursors_at(&'static self, field: &Field) -> &'static [Cursor] {
        let cursors = self.cursors.get_or_init(|| {
            let mut cursors = FxHashMap::<_, Vec<_>>::default();
            for blueprint in self.forms.iter().flat_map(Blueprint::with_sequels) {
                for placed in blueprint.shape.stages() {
                    let mut field = blueprint.shape.picture(placed);
                    field.clear_full_rows();
                    let same = cursors.entry(Bitboard::of(&field).columns.0).or_default();
                    same.push(Cursor { blueprint, placed });
                }
            }
            cursors
        });
        cursors
            .get(&Bitboard::of(field).columns.0)
            .map_or(&[], Vec::as_slice)
    }

    /// The first of its last blueprints that has a perfect clear worth training.
    pub fn perfect_clear_blueprint(&self) -> Option<&Blueprint> {
        let ends = self
            .forms
            .iter()
            .flat_map(Blueprint::routes)
            .filter_map(|mut route| route.pop());
        ends.into_iter()
            .find(|blueprint| blueprint.perfect_clear >= Some(4))
    }
}
