//! Particles, against the recurrence that they stand for.

use std::collections::BTreeMap;

use moondog_core::art::Image;
use moondog_core::*;

use crate::recorder::{Command, Kind, Recorder};

/// Rows of `across` pixels. Each has its column in its red, so that a particle's drift can be told.
#[derive(Hash)]
struct Pile {
    rows: i32,
    across: u32,
    width: i32,
}

impl Dissolvable for Pile {
    fn grid(&self) -> (PixelRect, Fixed) {
        (PixelRect::new(0, 0, self.width, self.rows), Fixed::ONE)
    }

    fn count(&self, rows: std::ops::Range<i32>) -> u32 {
        self.across * rows.len() as u32
    }

    fn spray_row(&self, _: i32, spray: &mut Spray<'_, impl Canvas>) {
        for x in 0..self.across {
            spray.set_color(Color::rgb(x as u8, 0, 0));
            spray.add(x as i32, 255);
        }
    }

    fn draw_whole(&self, canvas: &mut impl Canvas) {
        canvas.fill(Rect::from(self.grid().0), Color::WHITE);
    }
}

const EVERYWHERE: PixelRect = PixelRect::new(-9000, -9000, 9000, 9000);

fn drawn<S: Dissolvable>(dust: &mut Dissolve<S>, progress: f32, clip: PixelRect) -> Vec<Command> {
    let mut recorder = Recorder::new(Viewport::default());
    recorder.placement().clip = clip;
    dust.set_progress(progress);
    dust.draw(&mut recorder);
    recorder.commands
}

/// The drift, rise and alpha of 20,000 particles after `frames` of `total`. A scale of 16 hides the rounding to pixels.
fn flown(settings: DissolveSettings, frames: f32, total: f32) -> Vec<[f64; 3]> {
    let particles = (0..400).flat_map(|seed| {
        let mut dust = Dissolve::new(Pile { rows: 1, across: 50, width: 50 }, settings);
        dust.change(DissolveSettings { seed, ..settings }, |_| Fixed::from(16));
        drawn(&mut dust, frames / total, EVERYWHERE)
    });
    let design = |length: Fixed| f64::from(length.to_f32()) / 16.0;
    particles
        .map(|dot| {
            [design(dot.bounds.min.x - dot.colors[0].r), -design(dot.bounds.min.y), f64::from(dot.colors[0].a) / 255.0]
        })
        .collect()
}

/// The mean and the standard deviation.
fn spread(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let count = values.clone().count() as f64;
    let mean = values.clone().sum::<f64>() / count;
    (mean, (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

/// Recorded from 100,000 particles of the recurrence in a browser: age, rise, the deviation and the 95th percentile of
/// the drift, and the mean and deviation of alpha.
const RECORDED: [[f64; 6]; 6] = [
    [2.0, 0.35, 1.924821, 3.411186, 0.950011, 0.020414],
    [5.0, 2.0, 4.419709, 7.887887, 0.875015, 0.032219],
    [10.0, 7.75, 7.643728, 13.812103, 0.750037, 0.045492],
    [20.0, 30.5, 10.93238, 20.20821, 0.500158, 0.064299],
    [25.0, 47.5, 11.239616, 21.105363, 0.37512, 0.072065],
    [30.0, 68.25, 10.73252, 19.97598, 0.250055, 0.078983],
];

#[test]
fn rise_drift_and_alpha_have_the_recorded_distributions() {
    for [age, rise, drift_deviation, drift_p95, alpha_mean, alpha_deviation] in RECORDED {
        let particles = flown(DissolveSettings::default(), age as f32, 60.0);
        assert_eq!(particles.len(), 20_000);
        particles.iter().for_each(|particle| assert_near(particle[1], rise, 0.04 + rise / 1000.0));
        let (drift, alpha) = (spread(particles.iter().map(|p| p[0])), spread(particles.iter().map(|p| p[2])));
        assert_near(drift.0, 0.0, 0.03 * drift_deviation);
        assert_near(drift.1, drift_deviation, 0.03 * drift_deviation);
        assert_near(particles.iter().filter(|p| p[0] > drift_p95).count() as f64 / 20_000.0, 0.05, 0.02);
        assert_near(alpha.0, alpha_mean, 0.006);
        assert_near(alpha.1, alpha_deviation, 0.03 * alpha_deviation);
    }
}

#[test]
fn half_of_the_particles_are_gone_after_forty_frames() {
    assert_near(flown(DissolveSettings::default(), 40.0, 60.0).len() as f64 / 20_000.0, 1.0 - 0.49882, 0.03);
}

#[test]
fn other_settings_follow_the_recurrence_too() {
    let settings =
        DissolveSettings { rise: 0.3, ease_step: 0.5, sway: 4.0, sway_step: 0.15, fade: 0.1, ..Default::default() };
    let stepped: Vec<_> = (0..20_000)
        .map(|index| {
            let mut random = Random::new(1, index);
            let mut unit = || f64::from(random.unit().to_f32());
            let sway = 4.0 * unit() + 1e-9;
            let (mut life, mut ease, mut particle) = (sway * unit(), 1.0, [0.0, 0.0, 1.0]);
            for _ in 0..12 {
                life += 0.15;
                particle =
                    [particle[0] + life % sway - sway / 2.0, particle[1] + 0.3 * ease, particle[2] - unit() * 0.1];
                ease += 0.5;
            }
            particle
        })
        .collect();
    let particles = flown(settings, 12.0, 30.0);
    for part in 0..3 {
        let [ours, theirs] = [&particles, &stepped].map(|all| spread(all.iter().map(|particle| particle[part])));
        assert_near(ours.0, theirs.0, 0.05 * theirs.1 + 0.04);
        assert_near(ours.1, theirs.1, 0.05 * theirs.1 + 1e-6);
    }
}

#[test]
fn a_sway_of_zero_rises_straight_where_the_recurrence_gives_nan() {
    let particles = flown(DissolveSettings { sway: 0.0, ..Default::default() }, 10.0, 60.0);
    assert_eq!(particles.iter().filter(|&&[drift, rise, _]| drift == 0.0 && rise == 7.75).count(), 20_000);
}

#[test]
fn rows_leave_from_the_top_at_half_the_width_plus_forty_a_frame() {
    let mut dust = Dissolve::new(Pile { rows: 100, across: 20, width: 320 }, DissolveSettings::default());
    for frame in 1..10 {
        let commands = drawn(&mut dust, frame as f32 / 60.0, EVERYWHERE);
        let released = commands.iter().filter(|command| command.kind == Kind::Dot).count();
        assert_near(released as f64, f64::from(200 * frame), 20.0);
        assert_eq!((&commands[0].kind, commands[0].clip.top), (&Kind::Rect, released as i32 / 20));
    }
}

#[test]
fn a_dense_source_is_released_faster_so_that_it_finishes_in_time() {
    let mut dust = Dissolve::new(Pile { rows: 40, across: 300, width: 300 }, DissolveSettings::default());
    assert_eq!(drawn(&mut dust, 0.2, EVERYWHERE).iter().filter(|command| command.kind == Kind::Dot).count(), 12_000);
    let last = drawn(&mut dust, 0.98, EVERYWHERE);
    assert!(!last.is_empty() && last.iter().all(|dot| dot.colors[0].a < 20));
    assert_eq!(drawn(&mut dust, 1.0, EVERYWHERE), []);
}

#[test]
fn no_particle_is_cut_off_and_a_band_gets_only_its_own() {
    let mut dust = Dissolve::new(Pile { rows: 30, across: 64, width: 64 }, DissolveSettings::default());
    for frame in 1..55 {
        let dots = |commands: Vec<Command>| commands.into_iter().filter(|command| command.kind == Kind::Dot);
        let progress = frame as f32 / 60.0;
        let whole: Vec<_> = dots(drawn(&mut dust, progress, EVERYWHERE)).collect();
        assert!(
            whole.iter().all(|dot| dot.clip.intersection(dot.bounds.pixels_touched()).area() == 1),
            "frame {frame}"
        );
        let band = |top| PixelRect { top, bottom: top + 7, ..EVERYWHERE };
        let banded = (-210..40).step_by(7).flat_map(|top| dots(drawn(&mut dust, progress, band(top))));
        assert!(banded.map(|dot| (dot.bounds, dot.colors)).eq(whole.into_iter().map(|dot| (dot.bounds, dot.colors))));
    }
}

#[test]
fn a_moment_is_the_same_reached_at_once_or_in_reverse_and_differs_by_seed() {
    let fresh =
        |seed| Dissolve::new(Pile { rows: 9, across: 9, width: 9 }, DissolveSettings { seed, ..Default::default() });
    let mut reversed = fresh(1);
    for tenths in (0..=10).rev() {
        let progress = tenths as f32 / 10.0;
        assert_eq!(drawn(&mut reversed, progress, EVERYWHERE), drawn(&mut fresh(1), progress, EVERYWHERE));
    }
    assert_ne!(drawn(&mut fresh(1), 0.3, EVERYWHERE), drawn(&mut fresh(2), 0.3, EVERYWHERE));
}

#[test]
fn each_covered_pixel_of_an_image_is_a_particle_of_its_colour_and_alpha() {
    // One row in true colour: two red pixels, one skipped, and one half blue.
    let header = [&art::Sheet::MAGIC[..], &[0; 8], &[1, 0, 0, 0]].concat();
    let record = [4, 0, 1, 0, 0, 0, 0, 0, 4, 0, 1, 0, 32, 0, 0, 0];
    let row = [36, 0, 0, 0, 0, art::Row::FILLED, 2, 7, 255, 0, 0, 1, 1, 0, 0, 0, 0, 255, 128];
    let bytes = [&header[..], &record, &row, &[0; art::Row::REACH]].concat();
    let mut dust = Dissolve::new(Image::new(&bytes).unwrap(), DissolveSettings::default());
    assert!(matches!(drawn(&mut dust, 0.0, EVERYWHERE)[..], [Command { kind: Kind::Image { .. }, .. }]));
    let dots = drawn(&mut dust, 0.0005, EVERYWHERE).into_iter().map(|dot| (dot.bounds.min.x.round(), dot.colors[0]));
    let (red, blue) = (Color::hex(0xff0000), Color::hex(0x0000ff).with_alpha(128));
    assert_eq!(dots.collect::<BTreeMap<_, _>>(), BTreeMap::from([(0, red), (1, red), (3, blue)]));
}
