use moondog_core::art::{Image, Picture, Sheet};
use moondog_core::effects::{Parallax, ParallaxSettings};

use crate::{ArtSizes, Size, art};

/// Clouds, mountains and a meadow that slide past each other, with art for any screen.
pub fn parallax() -> Parallax<Picture<'static>, 3, 4> {
    parallax_with(ParallaxSettings::default())
}

/// [`parallax`] with your settings.
pub fn parallax_with(settings: ParallaxSettings) -> Parallax<Picture<'static>, 3, 4> {
    let sizes = |strip: usize| {
        let image = |sheet: Sheet<'static>| Picture::Image(strips(sheet)[strip]);
        [
            image(art::STRIPS_QUARTER),
            image(art::STRIPS_HALF),
            image(art::STRIPS_FULL),
            Picture::Vector(art::STRIPS[strip]),
        ]
    };
    Parallax::with_sizes(core::array::from_fn(sizes), settings)
}

/// [`parallax_with`], linking only the images for a screen of `WIDTH` by `HEIGHT`, and no code for vector art.
pub fn parallax_for<const WIDTH: u16, const HEIGHT: u16>(settings: ParallaxSettings) -> Parallax<Image<'static>> {
    parallax_at(const { ArtSizes::of([WIDTH, HEIGHT]).strips }, settings)
}

/// [`parallax_with`], with the images of one size.
#[inline(always)]
pub fn parallax_at(size: Size, settings: ParallaxSettings) -> Parallax<Image<'static>> {
    let sheet = match size {
        Size::Quarter => art::STRIPS_QUARTER,
        Size::Half => art::STRIPS_HALF,
        Size::Full => art::STRIPS_FULL,
        Size::Double => art::STRIPS_DOUBLE,
    };
    // The effect measures in the pixels of the largest art that it has.
    let settings = ParallaxSettings {
        scale: settings.scale.map(|scale| size.scale(scale)),
        design_size: settings.design_size.map(|side| size.length(side)),
        drift: size.length(settings.drift),
        speed: size.length(settings.speed),
        ..settings
    };
    Parallax::new(strips(sheet), settings)
}

fn strips(sheet: Sheet<'static>) -> [Image<'static>; 3] {
    core::array::from_fn(|strip| sheet.image(strip).unwrap_or_else(|| unreachable!()))
}
