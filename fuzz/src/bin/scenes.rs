//! Scene files: read, baked and played.
#![no_main]

use libfuzzer_sys::fuzz_target;
use moondog_bake::{Files, SceneOptions};
use moondog_fuzz::{SCREEN, play, save};

fuzz_target!(|bytes: &[u8]| {
    let options = SceneOptions { screen: Some([SCREEN.width, SCREEN.height]), ..Default::default() };
    if let Ok(scene) = Files::default().scene(&save("input.toml", bytes), &options) {
        play(scene.play());
        scene.layers().for_each(drop);
    }
});
