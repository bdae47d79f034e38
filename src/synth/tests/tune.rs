//! Tests the tunes by measuring their samples, both alone and mixed with the sound effects.

use std::sync::LazyLock;

use super::super::instrument::SoundSource;
use super::super::notation::MusicNote;
use super::super::tunes::{Bar, SECTION_BARS, Stem};
use super::super::{EFFECTS_GAIN, Effect, MUSIC_GAIN, Rendering, SAMPLE_RATE, Tune};
use super::super::{TOP_COMBO, samples_in};
use super::meter::{is_in_key, loudness_by_window, mean, peak, range};

const TUNES: [Tune; 3] = [Tune::Menu, Tune::Solo, Tune::Versus];

/// The samples of each layer (stem) of each tune, synthesised once and shared by all the tests.
static MUSIC: LazyLock<[Vec<Vec<f32>>; 3]> = LazyLock::new(|| TUNES.map(render_stems));

/// The highest peak that any tune can reach. A tune has a calm layer (stem), and may have a second that fades in when
/// the stack is high. During that fade, each sample lies between its values in the calm layer alone and in both layers
/// together, so only those two mixes need measuring.
static MUSIC_PEAK: LazyLock<f32> = LazyLock::new(|| {
    let mut highest = 0.0;
    for stems in MUSIC.iter() {
        highest = peak(&stems[0]).max(highest);
        highest = peak(&mix(stems)).max(highest);
    }
    highest
});

fn render_stems(tune: Tune) -> Vec<Vec<f32>> {
    let render = |&stem| Rendering::new(tune, stem).into_samples();
    tune.stems().iter().map(render).collect()
}

/// Mixes the layers (stems) of a tune by adding them sample by sample. They must have equal lengths.
fn mix(stems: &[Vec<f32>]) -> Vec<f32> {
    let sum_at = |index: usize| stems.iter().map(|stem| stem[index]).sum::<f32>();
    (0..stems[0].len()).map(sum_at).collect()
}

/// Returns every layer (stem) of every tune, with its samples.
fn all_stems() -> Vec<(Tune, Stem, &'static [f32])> {
    let mut all = Vec::new();
    for tune in TUNES {
        for (&stem, samples) in tune.stems().iter().zip(&MUSIC[tune as usize]) {
            all.push((tune, stem, samples.as_slice()));
        }
    }
    all
}

#[test]
fn a_tunes_stems_are_equally_long_and_over_a_minute() {
    for (tune, stem, samples) in all_stems() {
        let seconds = samples.len() as f32 / SAMPLE_RATE as f32;
        println!("{tune:?} {stem:?}: {seconds:.1} s");
        assert_eq!(samples.len(), tune.sample_count());
        assert!(seconds >= 64.0);
    }
}

#[test]
fn the_menu_tune_is_softest_and_the_solo_and_versus_tunes_are_equally_loud() {
    let [menu, solo, versus] = MUSIC
        .each_ref()
        .map(|stems| loudness_by_window(&stems[0], stems[0].len())[0]);
    println!("tunes: {menu:.1}, {solo:.1} and {versus:.1} dBFS");
    assert!((1.0..6.0).contains(&(solo - menu)));
    assert!((solo - versus).abs() < 1.0);
}

#[test]
fn the_music_does_not_clip_or_have_a_dc_offset() {
    println!("both stems: peak {:.2}", *MUSIC_PEAK);
    assert!(*MUSIC_PEAK < 0.95);
    for (tune, stem, samples) in all_stems() {
        let offset = mean(samples).abs();
        println!("{tune:?} {stem:?}: DC offset {offset:.5}");
        assert!(offset < 5e-4);
    }
}

/// Returns an upper bound for the peak of several effects that play together.
///
/// Each effect is split into windows of 20 ms, and the effects' peaks in two neighbouring windows are added up. The
/// bound therefore holds for any phase, and for effects that start up to one window apart.
fn combined_peak(effects: &[Effect]) -> f32 {
    let window = samples_in(0.02);
    let window_peaks =
        |effect: &Effect| -> Vec<f32> { effect.render().chunks(window).map(peak).collect() };
    let peaks_by_effect: Vec<_> = effects.iter().map(window_peaks).collect();
    let window_count = peaks_by_effect.iter().map(Vec::len).max().unwrap();

    let mut highest: f32 = 0.0;
    for index in 0..window_count {
        let mut sum = 0.0;
        for peaks in &peaks_by_effect {
            let two_windows = peaks.iter().skip(index).take(2);
            sum += two_windows.copied().fold(0.0, f32::max);
        }
        highest = highest.max(sum);
    }
    highest
}

#[test]
fn the_loudest_combination_of_effects_over_the_music_does_not_clip() {
    use Effect::{BackToBack, Combo, HardDrop, LevelUp, PerfectClear, Quad, SpinClear};

    let mut worst = 0.0;
    for clear in [Quad, SpinClear] {
        for combo in (1..=TOP_COMBO).map(Combo) {
            let effects = [HardDrop, clear, BackToBack, combo, PerfectClear, LevelUp];
            worst = combined_peak(&effects).max(worst);
        }
    }
    let total = worst * EFFECTS_GAIN + *MUSIC_PEAK * MUSIC_GAIN;
    println!("pile-up over the music: peak at most {total:.2}");
    assert!(total < 0.98);
}

#[test]
fn the_loop_has_no_click() {
    for (tune, stem, samples) in all_stems() {
        // The tune must not click when it loops. A click is a large jump between two samples, so the jump from the last
        // sample to the first is measured. It is compared with the jumps in the last 20 ms, which are typical because
        // no note starts there.
        let ending = &samples[samples.len() - samples_in(0.02)..];
        let steps: Vec<f32> = ending.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let ordinary = peak(&steps);
        let seam = (samples[0] - samples[samples.len() - 1]).abs();
        println!(
            "{tune:?} {stem:?}: step of {seam:.4} at the seam, up to {ordinary:.4} just before"
        );
        assert!(seam <= ordinary);
    }
}

#[test]
fn loudness_is_even_across_sections_and_bars() {
    for (tune, stem, samples) in all_stems() {
        for (span, bars, tolerance) in [("sections", SECTION_BARS, 1.0), ("bars", 1, 4.0)] {
            let levels = loudness_by_window(samples, bars * tune.samples_per_bar());
            let (softest, loudest) = range(&levels);
            println!("{tune:?} {stem:?} {span}: {softest:.1} to {loudest:.1} dBFS");
            assert!(loudest - softest < tolerance);
        }
    }
}

#[test]
fn the_danger_stem_is_audible_but_softer_than_the_calm_stem() {
    for tune in [Tune::Solo, Tune::Versus] {
        let stems = &MUSIC[tune as usize];
        let calm = loudness_by_window(&stems[0], tune.samples_per_bar())[0];
        let danger = loudness_by_window(&stems[1], tune.samples_per_bar())[0];
        assert!(
            (2.0..9.0).contains(&(calm - danger)),
            "{calm} against {danger}"
        );
    }
}

#[test]
fn the_harmony_is_in_key_and_no_long_melody_note_clashes() {
    for tune in TUNES {
        for index in 0..tune.bar_count() {
            assert_bar_is_harmonious(tune, index);
        }
    }
}

/// Checks that every pitched note of a bar is in F major, and that no melody note of a beat or longer is a semitone
/// above a backing note.
fn assert_bar_is_harmonious(tune: Tune, index: usize) {
    // The pitch is a MIDI note number, where note 69 is A4, at 440 Hz.
    let pitch = |note: &MusicNote| (69.0 + 12.0 * (note.hz / 440.0).log2()).round() as u8;
    let Bar {
        melody,
        mut backing,
    } = Bar::new(tune, Stem::Calm, index);
    backing.extend(Bar::new(tune, Stem::Danger, index).backing);
    backing.retain(|note| matches!(note.instrument.source, SoundSource::Tone(_)));
    let in_key = melody.iter().chain(&backing).map(pitch).all(is_in_key);
    assert!(in_key, "{tune:?}: bar {index} leaves the key");
    let beat = tune.samples_per_bar() / 4;
    for note in melody.iter().filter(|note| note.length >= beat) {
        let is_semitone_below = |other: &MusicNote| (pitch(other) + 1) % 12 == pitch(note) % 12;
        assert!(
            !backing.iter().any(is_semitone_below),
            "{tune:?}: bar {index} clashes"
        );
    }
}

#[test]
fn a_rendering_takes_many_slices_and_then_stays_finished() {
    let mut rendering = Rendering::new(Tune::Solo, Stem::Danger);
    let mut slices = 1;
    while !rendering.advance() {
        slices += 1;
    }
    assert!(slices > 1000);
    assert!(rendering.advance());
    assert!(rendering.into_samples() == MUSIC[Tune::Solo as usize][1]);
}
