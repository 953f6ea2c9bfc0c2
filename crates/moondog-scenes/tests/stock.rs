//! The stock scenes, as pixels.

use moondog_core::effects::{MoonSettings, ParallaxSettings};
use moondog_core::{Input, Instant, Point, Scene, Viewport};
use moondog_raster::{HostRenderer, PixelFormat, Rgba8, Screen};
use moondog_scenes::*;

fn picture(mut scene: impl Scene, millis: u64, [width, height]: [u16; 2], pointer: bool) -> Vec<u32> {
    let screen = Screen::new(width, height);
    if pointer {
        scene.input(Instant::ZERO, Input::Move(Point::ZERO), screen.viewport());
    }
    scene.update(Instant::from_millis(millis), screen.viewport());
    let mut pixels = vec![0; usize::from(width) * usize::from(height)];
    HostRenderer::new(Rgba8::BASELINE, screen).render(&scene, &mut pixels).unwrap();
    pixels
}

fn assert_same_as_for_any_screen<const WIDTH: u16, const HEIGHT: u16>() {
    for (millis, pointer) in [(0, false), (2300, false), (4111, true)] {
        let picture = |scene: &mut dyn Scene| picture(scene, millis, [WIDTH, HEIGHT], pointer);
        let pairs = [
            ("tiles", picture(&mut tiles_for::<WIDTH, HEIGHT>(tiles_settings())), picture(&mut tiles())),
            ("moon", picture(&mut moon_for::<WIDTH, HEIGHT>(MoonSettings::default())), picture(&mut moon())),
            ("saturn", picture(&mut saturn_for::<WIDTH, HEIGHT>(saturn_settings())), picture(&mut saturn())),
            ("clouds", picture(&mut clouds_for::<WIDTH, HEIGHT>(clouds_settings()).unwrap()), picture(&mut clouds())),
            ("lyrics", picture(&mut lyrics_for::<WIDTH, HEIGHT>(lyrics_settings())), picture(&mut lyrics())),
            (
                "parallax",
                picture(&mut parallax_for::<WIDTH, HEIGHT>(ParallaxSettings::default())),
                picture(&mut parallax()),
            ),
        ];
        for (name, sized, any) in pairs {
            assert!(sized == any, "{name} at {WIDTH}x{HEIGHT} after {millis} ms");
        }
    }
}

#[test]
fn a_scene_with_the_art_for_one_screen_draws_the_same_there_as_with_all_of_it() {
    assert_same_as_for_any_screen::<128, 64>();
    assert_same_as_for_any_screen::<160, 80>();
    assert_same_as_for_any_screen::<160, 128>();
    assert_same_as_for_any_screen::<135, 240>();
    assert_same_as_for_any_screen::<240, 135>();
    assert_same_as_for_any_screen::<240, 240>();
    assert_same_as_for_any_screen::<240, 320>();
    assert_same_as_for_any_screen::<320, 240>();
    assert_same_as_for_any_screen::<480, 320>();
}

#[test]
fn a_scene_for_any_screen_changes_its_art_with_the_view() {
    let mut scene = moon();
    for size in [[320, 240], [800, 480], [135, 240], [128, 64]] {
        assert!(picture(&mut scene as &mut dyn Scene, 0, size, false) == picture(moon(), 0, size, false), "{size:?}");
    }
}

#[test]
fn one_bit_screens_get_black_and_white_art_in_either_form() {
    fn picture(scene: &mut dyn Scene, screen: Screen, one_bit: bool) -> Vec<u32> {
        scene.update(Instant::from_millis(2300), Viewport { one_bit, ..screen.viewport() });
        let mut pixels = vec![0; screen.viewport().pixels().area()];
        HostRenderer::new(Rgba8::BASELINE, screen).render(&scene, &mut pixels).unwrap();
        pixels
    }
    fn check<const WIDTH: u16, const HEIGHT: u16>(has_one_bit: bool) {
        let pairs: [[&mut dyn Scene; 2]; 2] = [
            [&mut parallax(), &mut parallax_for::<WIDTH, HEIGHT>(ParallaxSettings::default())],
            [&mut tiles(), &mut tiles_for::<WIDTH, HEIGHT>(tiles_settings())],
        ];
        for [any, sized] in pairs {
            let screen = Screen::new(WIDTH, HEIGHT);
            let one_bit = picture(any, screen, true);
            assert_eq!(std::collections::BTreeSet::from_iter(&one_bit).len(), 2, "{screen:?}");
            assert_eq!(one_bit == picture(sized, screen, true), has_one_bit, "{screen:?}");
            assert!(picture(any, screen, false) == picture(sized, screen, false), "{screen:?}");
        }
    }
    check::<128, 64>(true);
    check::<296, 128>(true);
    check::<400, 240>(false);
}

#[test]
fn the_double_strips_lie_where_the_shapes_do() {
    let images = picture(parallax_for::<800, 480>(ParallaxSettings::default()), 2300, [800, 480], false);
    let shapes = picture(parallax(), 2300, [800, 480], false);
    let far = images.iter().zip(shapes).filter(|&(&a, b)| Rgba8::color(a).r.abs_diff(Rgba8::color(b).r) > 40);
    assert!(far.count() < images.len() / 1000);
}

#[test]
fn every_scene_draws_a_picture_of_its_own_on_any_screen() {
    for size in [[128, 32], [128, 64], [135, 240], [320, 240], [800, 480]] {
        let scenes: [&mut dyn Scene; 9] = [
            &mut parallax(),
            &mut tiles(),
            &mut clouds(),
            &mut lyrics(),
            &mut moon(),
            &mut mars(),
            &mut mercury(),
            &mut saturn(),
            &mut walker(),
        ];
        let pictures = scenes.map(|scene| picture(scene, 1000, size, false));
        for (index, picture) in pictures.iter().enumerate() {
            let edges = picture.windows(2).filter(|pair| Rgba8::color(pair[0]).g.abs_diff(Rgba8::color(pair[1]).g) > 8);
            assert!(edges.count() > 40 && !pictures[..index].contains(picture), "scene {index} at {size:?}");
        }
    }
}

#[test]
fn the_sky_has_clouds_and_plenty_of_blue() {
    for size in [[128, 64], [320, 240], [800, 480]] {
        for minute in 0..20 {
            let sky = picture(clouds_for::<320, 240>(clouds_settings()).unwrap(), minute * 60_000, size, false);
            let percent = sky.iter().filter(|&&pixel| Rgba8::color(pixel).r > 128).count() * 100 / sky.len();
            assert!(percent < 45 && (minute > 0 || percent > 8), "{percent} % at {size:?} after {minute} minutes");
        }
    }
}

#[test]
fn the_art_of_each_scene_at_320_by_240_fits_in_64_kb() {
    let scenes = [
        &["strips-full"][..],
        &["level-32"],
        &["puff-128"],
        &["font-32"],
        &["moon", "moon-ground", "dog", "moon-stills-large"],
        &["mars", "mars-ground", "corgi", "mars-stills-large"],
        &["mercury", "mercury-ground", "shiba", "mercury-stills-large"],
        &["saturn", "saturn-ground", "collie", "saturn-stills-large"],
        &["walker"],
    ];
    let bytes = |name| std::fs::metadata(format!("{}/baked/{name}.bin", env!("CARGO_MANIFEST_DIR"))).unwrap().len();
    for files in scenes {
        assert!(files.iter().map(bytes).sum::<u64>() <= 64_000, "{files:?}");
    }
}
