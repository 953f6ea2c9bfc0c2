use moondog_core::effects::{Clouds, CloudsSettings, Perspective};
use moondog_core::*;
use moondog_scenes::art;

use crate::living::{QVGA, assert_near, ms, travel};
use crate::recorder::{Kind, record};

const SKY: Viewport = Viewport::new(1200, 400);

fn sky(settings: CloudsSettings) -> Clouds<'static> {
    Clouds::new(art::PUFF_128, settings).unwrap()
}

fn layers(scene: &mut impl Scene, millis: u64, view: Viewport) -> Vec<MaskLayer> {
    let layer = |kind| if let Kind::MaskLayer(layer) = kind { Some(layer) } else { None };
    record(scene, ms(millis), view).into_iter().filter_map(|command| layer(command.kind)).collect()
}

fn unscaled(seed: u32) -> CloudsSettings {
    CloudsSettings { seed, scale: Some(1.0), ..Default::default() }
}

fn one_cloud(seed: u32) -> CloudsSettings {
    CloudsSettings { count: 1, ..unscaled(seed) }
}

/// Each cloud is one layer at its very middle.
fn dots(seed: u32) -> CloudsSettings {
    CloudsSettings { layers: [1, 1], spread: [0.0; 3], ..unscaled(seed) }
}

#[track_caller]
fn assert_spans(values: impl IntoIterator<Item = f32>, least: f32, greatest: f32) {
    let (low, high) =
        values.into_iter().fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let slack = (greatest - least) * 0.03;
    assert!((low - least).abs() <= slack && (high - greatest).abs() <= slack, "{low} to {high}");
}

#[test]
fn the_sky_fills_the_view() {
    let sky = &record(&mut sky(unscaled(1)), ms(0), SKY)[0];
    assert_eq!((sky.bounds, &sky.colors[..]), (SKY.rect(), &[Color::hex(0x072ac0), Color::hex(0x4466f9)][..]));
}

#[test]
fn there_are_three_clouds_or_five_in_a_wide_view_and_fewer_in_a_small_one() {
    let count = |view| layers(&mut sky(dots(1)), 0, view).len();
    assert_eq!([1500, 1501].map(|width| count(Viewport::new(width, 400))), [3, 5]);
    assert_eq!(count(Viewport { pixel_ratio: Fixed::from(2), ..Viewport::new(3000, 800) }), 3);
    assert_eq!([count(QVGA), count(Viewport::new(135, 240)), count(Viewport::new(128, 64))], [3, 2, 2]);
}

#[test]
fn a_cloud_is_five_to_fifteen_layers_each_drawn_at_random() {
    let flat = |seed| CloudsSettings { spread: [51.2, 51.2, 0.0], height: [0.5; 2], ..one_cloud(seed) };
    let clouds: Vec<_> = (0..200).map(|seed| layers(&mut sky(flat(seed)), 0, SKY)).collect();
    assert_spans(clouds.iter().map(|cloud| cloud.len() as f32), 5.0, 15.0);
    let all = || clouds.iter().flatten();
    assert_spans(all().map(|layer| layer.size().to_f32() / 356.0), 1.1, 2.1);
    assert_spans(all().map(|layer| layer.center().y.to_f32() - 200.0), -51.2, 51.2);
    assert_spans(all().map(degrees), -180.0, 180.0);
}

fn degrees(layer: &MaskLayer) -> f32 {
    layer.direction().y.to_f32().atan2(layer.direction().x.to_f32()).to_degrees()
}

#[test]
fn the_projection_is_that_of_a_browser() {
    // Chromium's, in a sky of 1200×400: the cloud's place, the layer's x, y, z and scale, and where and how large it was.
    let rows: [([f32; 2], [f32; 4], [f32; 3]); 4] = [
        ([-250.750_67, 398.906], [-47.961_9, 22.415, -22.567_77, 1.525_797], [-278.869_7, 416.421_46, 1.492_123]),
        ([-250.750_67, 398.906], [4.580_237, 1.148_076, 72.213_28, 1.347_524], [-312.021_8, 415.608_5, 1.452_407]),
        ([270.174_8, 351.934], [28.589_44, 41.342_67, 70.172_51, 1.642_554], [276.014_9, 407.849_87, 1.766_515]),
        ([706.223_8, 246.54], [24.070_14, -44.131_56, -93.249_49, 1.429_662], [719.170_4, 202.195_02, 1.307_717]),
    ];
    let eye = Perspective { center: SKY.center(), depth: Fixed::from(1000) };
    for (cloud, [x, y, z, scale], [center_x, center_y, projected]) in rows {
        let (center, zoom) = eye.project(Point::from(cloud) + (x, y), Fixed::from(z));
        assert_near(center, (center_x, center_y), 0.03);
        assert!((zoom.to_f32() * scale - projected).abs() < 1e-4);
    }
}

#[test]
fn layers_are_projected_about_the_middle_and_drawn_far_to_near_across_all_clouds() {
    let settings = CloudsSettings { layer_size: [1.0; 2], spread: [0.0, 0.0, 100.0], height: [1.0; 2], ..unscaled(1) };
    let layers = layers(&mut sky(settings), 0, SKY);
    assert!(layers.is_sorted_by_key(MaskLayer::size));
    for layer in &layers {
        let zoom = layer.size().to_f32() / 356.0;
        assert!((1.0 / 1.1..=1.0 / 0.9).contains(&zoom));
        assert!((layer.center().y.to_f32() - (200.0 + 200.0 * zoom)).abs() < 0.02);
    }
    assert!(layers.last().unwrap().size() - layers[0].size() > Fixed::from(40));
}

#[test]
fn a_cloud_has_a_random_height_and_drifts_right_by_up_to_fifteen_hundredths_a_frame() {
    let place = |seed, millis| layers(&mut sky(CloudsSettings { count: 1, ..dots(seed) }), millis, SKY)[0].center();
    assert_spans((0..200).map(|seed| (place(seed, 10_000) - place(seed, 0)).x.to_f32() / 600.0), 0.0, 0.15);
    let clouds = (0..200).flat_map(|seed| layers(&mut sky(dots(seed)), 0, SKY));
    assert_spans(clouds.map(|cloud| cloud.center().y.to_f32()), 80.0, 320.0);
}

#[test]
fn flaw_clouds_start_spread_over_the_width() {
    for seed in 0..50 {
        let mut thirds: Vec<i32> =
            layers(&mut sky(dots(seed)), 0, SKY).iter().map(|dot| dot.center().x.floor() / 400).collect();
        thirds.sort();
        assert_eq!(thirds, [0, 1, 2]);
    }
}

#[test]
fn flaw_a_cloud_leaves_on_the_right_and_comes_back_on_the_left_only_when_wholly_out_of_sight() {
    let texels = art::PUFF_128.texels().iter().zip(0..).filter(|(alpha, _)| **alpha > 0);
    let ink =
        texels.map(|(_, at)| ((at % 128) as f32 - 63.5).hypot((at / 128) as f32 - 63.5)).fold(0.0, f32::max) / 128.0;
    let mut wraps = 0;
    for seed in 0..8 {
        let mut scene = sky(CloudsSettings { drift: 600.0, layer_size: [3.0, 4.0], ..one_cloud(seed) });
        let frames: Vec<_> = (0..4000).map(|frame| layers(&mut scene, frame * 5, SKY)).collect();
        for pair in frames.windows(2).filter(|pair| pair[1][0].center().x < pair[0][0].center().x) {
            // A frame's travel is under 4 pixels.
            assert!(pair[0].iter().all(|layer| layer.center().x - layer.size() * ink > Fixed::from(1196)));
            assert!(pair[1].iter().all(|layer| layer.center().x + layer.size() * ink < Fixed::from(4)));
            wraps += 1;
        }
    }
    assert!(wraps > 8);
}

#[test]
fn flaw_the_smaller_half_of_the_layers_spin_more_slowly() {
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for seed in 0..100 {
        let mut scene = sky(CloudsSettings { spread: [0.0; 3], ..one_cloud(seed) });
        for (before, after) in layers(&mut scene, 0, SKY).iter().zip(layers(&mut scene, 10_000, SKY)) {
            let per_frame = (degrees(&after) - degrees(before) + 1.0).rem_euclid(360.0) / 600.0 - 1.0 / 600.0;
            if before.size().to_f32() < 1.6 * 356.0 { &mut small } else { &mut large }.push(per_frame);
        }
    }
    assert_spans(small, 0.0, 0.02);
    assert_spans(large, 0.0, 0.03);
}

#[test]
fn a_change_of_wind_after_a_day_makes_no_jump() {
    let (mut scene, day) = (sky(unscaled(1)), 86_400_123);
    let before = record(&mut scene, ms(day), SKY);
    scene.set_settings(ms(day), CloudsSettings { drift: -60.0, spin: 9.0, ..unscaled(1) }).unwrap();
    assert!(travel(&before, &record(&mut scene, ms(day), SKY)) < 0.5);
    assert!(travel(&before, &record(&mut scene, ms(day + 1000), SKY)) > 10.0);
}

#[test]
fn nothing_changes_before_the_time_that_it_names_and_then_by_a_quarter_pixel_at_most() {
    let mut scene = sky(CloudsSettings::default());
    let first = record(&mut scene, ms(5000), QVGA);
    let Due::At(then) = scene.next_change() else { panic!() };
    assert_eq!(record(&mut scene, then - Duration::from_micros(1), QVGA), first);
    assert!((0.01..=0.26).contains(&travel(&first, &record(&mut scene, then, QVGA))));
}

#[test]
fn a_sky_with_no_wind_asks_for_no_frames() {
    let mut scene = sky(CloudsSettings { drift: 0.0, spin: 0.0, small_spin: 0.0, ..Default::default() });
    scene.update(ms(100), QVGA);
    assert_eq!(scene.next_change(), Due::Never);
}

#[test]
fn three_clouds_of_ten_layers_stay_in_a_320_by_240_view_for_ten_seconds() {
    let mut scene = sky(CloudsSettings { layers: [10, 10], ..Default::default() });
    for millis in [0, 10_000] {
        let layers = layers(&mut scene, millis, QVGA);
        assert_eq!(layers.len(), 30);
        assert!(layers.iter().all(|layer| QVGA.rect().contains(layer.center())));
        assert!(layers.iter().all(|layer| (124..292).contains(&layer.size().round())));
    }
}

#[test]
fn too_little_room_is_an_error_that_gives_the_size_needed_and_changes_nothing() {
    let error = Clouds::<5, 30>::new(art::PUFF_128, CloudsSettings::default()).unwrap_err();
    assert_eq!((error.capacity, error.needed), (30, 75));
    let mut scene = sky(unscaled(1));
    assert_eq!(scene.set_settings(ms(0), CloudsSettings { count: 9, ..unscaled(2) }).unwrap_err().needed, 9);
    assert_eq!(scene.settings(), &unscaled(1));
}
