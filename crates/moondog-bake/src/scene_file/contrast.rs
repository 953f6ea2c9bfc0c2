//! Telling when a picture would be lost on the black of an empty screen.

use moondog_core::art::Picture;
use moondog_core::effects::{Fit, Poster, PosterSettings};
use moondog_core::{Color, Instant, Scene, Stack};
use moondog_raster::{HostRenderer, PixelFormat, Rgba8, Screen};

/// Frames are judged at this size.
const SIDE: u16 = 128;

/// So many of an animation's frames are judged at most.
const SAMPLES: usize = 8;

/// Whether the ink of `frames` is so dark that it needs a light backdrop: an icon or line art, drawn for paper.
///
/// An opaque picture has a backdrop of its own, so a dark photograph does not, unless it is all but black.
pub(super) fn needs_light(frames: &[Picture<'_>]) -> bool {
    let (mut brightness, mut alpha, mut whole) = (0_u64, 0_u64, 0_u64);
    for &frame in frames.iter().step_by(frames.len().div_ceil(SAMPLES).max(1)) {
        // What a pixel leaves of black and of white gives its alpha.
        for (dark, light) in over(Color::BLACK, frame).zip(over(Color::WHITE, frame)) {
            brightness += u64::from(dark.r.max(dark.g).max(dark.b));
            alpha += u64::from(255 - light.g.saturating_sub(dark.g));
            whole += 255;
        }
    }
    let darker_than = if alpha * 50 < whole * 49 { 80 } else { 8 };
    brightness * 255 < alpha * darker_than
}

fn over(backdrop: Color, frame: Picture<'_>) -> impl Iterator<Item = Color> + use<> {
    let poster = Poster::new([(frame, 0)], PosterSettings { fit: Fit::Fill, ..Default::default() });
    let (mut scene, screen) = (Stack::new((backdrop, poster)), Screen::new(SIDE, SIDE));
    let mut pixels = vec![0; screen.viewport().pixels().area()];
    scene.update(Instant::ZERO, screen.viewport());
    HostRenderer::new(Rgba8::new(), screen).render(&scene, &mut pixels).expect("the picture fits the screen");
    pixels.into_iter().map(Rgba8::color)
}
