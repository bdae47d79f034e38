//! Tests the sound effects by measuring their samples.

use std::collections::HashSet;

use super::super::Effect::{
    self, BackToBack, Combo, Count, Double, Go, HardDrop, Hold, LevelUp, Lock, Lost, MenuBack,
    MenuConfirm, MenuMove, Move, NewBest, PerfectClear, Quad, Rotate, Single, Spin, SpinClear,
    Triple, Won,
};
use super::super::{TOP_COMBO, samples_in};
use super::meter::{is_in_key, loudness_by_window, mean, peak, range, strongest_pitch};

/// A group of effects that should be about equally loud. The groups are listed from the softest to the loudest.
#[derive(Clone, Copy, Debug, PartialEq)]
enum LoudnessClass {
    Handling,
    Menu,
    Accent,
    Event,
}

fn class(effect: Effect) -> LoudnessClass {
    match effect {
        Move | Rotate | Lock => LoudnessClass::Handling,
        MenuMove | MenuConfirm | MenuBack => LoudnessClass::Menu,
        Hold | HardDrop | Spin | BackToBack | Combo(_) => LoudnessClass::Accent,
        Single | Double | Triple | Quad | SpinClear | PerfectClear => LoudnessClass::Event,
        LevelUp | Count | Go | Won | Lost | NewBest => LoudnessClass::Event,
    }
}

fn loudest_tenth_of_a_second(effect: Effect) -> f32 {
    let levels = loudness_by_window(&effect.render(), samples_in(0.1));
    let (_, loudest) = range(&levels);
    loudest
}

#[test]
fn every_effect_sounds_different_and_renders_the_same_each_time() {
    let bits =
        |effect: Effect| -> Vec<u32> { effect.render().into_iter().map(f32::to_bits).collect() };
    let sounds: HashSet<_> = Effect::all().map(bits).collect();
    assert_eq!(sounds.len(), 22 + usize::from(TOP_COMBO));
    assert!(Effect::all().all(|effect| sounds.contains(&bits(effect))));
}

#[test]
fn no_effect_clips_or_has_a_dc_offset() {
    let mut highest = 0.0;
    let mut largest_offset = 0.0;
    for effect in Effect::all() {
        let samples = effect.render();
        let peak = peak(&samples);
        let offset = mean(&samples).abs();
        assert!(peak < 0.9, "{effect:?} peaks at {peak}");
        assert!(offset < 0.002, "{effect:?} is offset by {offset}");
        highest = peak.max(highest);
        largest_offset = offset.max(largest_offset);
    }
    println!("effects: peak {highest:.2}, DC offset {largest_offset:.4}");
}

#[test]
fn effects_start_at_once_from_silence_and_end_in_silence() {
    for effect in Effect::all() {
        let samples = effect.render();
        assert!(peak(&samples[..2]) < 1e-3, "{effect:?} starts with a click");
        assert!(
            peak(&samples[..samples_in(0.003)]) > 0.02,
            "{effect:?} starts late"
        );
        assert!(
            peak(&samples[samples.len() - 16..]) < 1e-4,
            "{effect:?} is cut off"
        );
    }
}

#[test]
fn handling_sounds_are_short_enough_not_to_overlap() {
    for effect in [Move, Rotate, Lock] {
        assert!(effect.render().len() <= samples_in(0.07), "{effect:?}");
    }
}

#[test]
fn loudness_is_even_within_each_class_and_rises_between_them() {
    let mut previous_loudest = f32::NEG_INFINITY;
    for wanted in [
        LoudnessClass::Handling,
        LoudnessClass::Menu,
        LoudnessClass::Accent,
        LoudnessClass::Event,
    ] {
        let members = Effect::all().filter(|effect| class(*effect) == wanted);
        let levels: Vec<f32> = members.map(loudest_tenth_of_a_second).collect();
        let (softest, loudest) = range(&levels);
        println!("{wanted:?} effects: {softest:.1} to {loudest:.1} dBFS");
        assert!(loudest - softest < 4.0, "{wanted:?} is uneven: {levels:?}");
        assert!(
            softest > previous_loudest,
            "{wanted:?} is too soft: {levels:?}"
        );
        previous_loudest = loudest;
    }
}

#[test]
fn combos_rise_in_pitch() {
    let pitch = |count| strongest_pitch(&Combo(count).render());
    let pitches: Vec<u8> = (1..=TOP_COMBO).map(pitch).collect();
    println!("combos: MIDI notes {pitches:?}");
    assert!(pitches.is_sorted_by(|lower, higher| lower < higher));
}

#[test]
fn combos_out_of_range_are_clamped() {
    assert_eq!(Combo(0).render(), Combo(1).render());
    assert_eq!(Combo(u8::MAX).render(), Combo(TOP_COMBO).render());
}

#[test]
fn pitched_effects_are_in_the_key_of_the_tune() {
    for effect in Effect::all().filter(|effect| ![Lock, HardDrop].contains(effect)) {
        let pitch = strongest_pitch(&effect.render());
        assert!(is_in_key(pitch), "{effect:?} sounds MIDI note {pitch}");
    }
}
