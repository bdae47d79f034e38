//! Checks the sound by measuring its samples. `--nocapture` prints the figures.

mod effects;
mod meter;
mod tune;
