//! Loads the lessons from `assets/learn/lessons.json`. Each step is a drawing of a board that
//! includes the pieces of its solution.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Blueprint, Objective, Task};
use crate::{
    rules::{Action, Piece},
    solver::DrawnShape,
};

static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../assets/learn/lessons.json"))
        .expect("a test reads the lessons")
});

#[derive(Debug, Deserialize)]
pub struct Lesson {
    pub id: String,
    /// The names of the actions whose keys are shown under the field.
    keys: Vec<String>,
    pub steps: Vec<LessonStep>,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "StepFile")]
pub struct LessonStep {
    pub blueprint: Blueprint,
    /// Whether the field shows where the pieces go.
    pub has_outline: bool,
    objective: Objective,
    queue: Vec<Piece>,
    incoming: u32,
}

/// A [`LessonStep`] as it is written in `lessons.json`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StepFile {
    rows: Vec<String>,
    /// The number of garbage rows to add to the board, under the rows that are written out in `rows`.
    #[serde(default)]
    under: usize,

    queue: String,
    goal: String,
    #[serde(default)]
    incoming: u32,
    #[serde(default)]
    outline: bool,
}

impl TryFrom<StepFile> for LessonStep {
    type Error = String;

    fn try_from(mut file: StepFile) -> Result<Self, String> {
        let garbage = ["GGG.GGGGGG", "GGGGG.GGGG", "GG.GGGGGGG"]
            .into_iter()
            .flat_map(|row| [row; 4]);
        file.rows.extend(garbage.take(file.under).map(String::from));
        let objective = file
            .goal
            .parse()
            .map_err(|()| format!("{} is no goal", file.goal))?;
        // The shape must be built so that it makes the objective's clear, written as "I4" for four lines cleared by an
        // I. Without this rule, the same pieces would be accepted in an order that clears those rows a few at a time.
        let clears = match objective {
            Objective::Quad => Some("I4".into()),
            Objective::Spin(lines) => Some(format!("T{lines}")),
            _ => None,
        };
        Ok(Self {
            blueprint: Blueprint::from_shape(DrawnShape::parse(&file.rows, clears.as_deref())?),
            has_outline: file.outline,
            objective,
            queue: Piece::parse_all(&file.queue)
                .map_err(|letter| format!("{letter} is no piece"))?,
            incoming: file.incoming,
        })
    }
}

impl Lesson {
    /// Returns every lesson, in the order in which a player takes them.
    pub fn all() -> &'static [Self] {
        &LESSONS
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        LESSONS.iter().find(|lesson| lesson.id == id)
    }

    pub fn following(&self) -> Option<&'static Self> {
        LESSONS
            .iter()
            .skip_while(|lesson| lesson.id != self.id)
            .nth(1)
    }

    pub fn teaches(&self, action: Action) -> bool {
        self.keys.iter().any(|name| name == action.name())
    }
}

impl LessonStep {
    pub fn task(&'static self) -> Task {
        let mut task = Task::new(
            self.objective,
            self.blueprint.shape.field.clone(),
            self.queue.clone(),
        );
        task.incoming = self.incoming;
        task.cursors = vec![self.blueprint.start()];
        task
    }
}
