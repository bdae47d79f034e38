//! System tests: the whole game on `MinimalPlugins`, in one binary so that Bevy links once.

mod aids;
mod backups;
mod bot_player;
mod coach;
mod command_line;
mod disk;
mod faults;
mod flow;
mod fonts;
mod frame_rates;
mod gamepad;
mod ghost;
mod handling;
mod harness;
mod import;
mod languages;
mod latest_game;
mod layers;
mod league;
mod learn;
mod locking;
mod long_saves;
mod matches;
mod modes;
mod monkey;
#[cfg(feature = "server")]
mod online;
mod progress;
mod properties;
mod records;
mod relay;
mod replay_files;
mod revisions;
mod rule_sets;
mod saving;
mod scoring;
mod settings;
mod settings_file;
mod several_games;
mod stray_presses;
mod terminal;
mod touch;
mod versus;
mod viewer;
#[cfg(feature = "window")]
mod window;
