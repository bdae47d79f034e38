//! Tests the synthesiser by measuring its samples. Run with `--nocapture` to print the measurements.

mod effects;
mod meter;
mod tune;
