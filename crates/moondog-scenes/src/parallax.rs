use moondog_core::Viewport;
use moondog_core::art::{Image, Picture, Sheet};
use moondog_core::effects::{Parallax, ParallaxSettings};

use crate::{ArtSizes, Size, art};

/// Clouds, mountains and a meadow that slide past each other, with art for any screen.
pub fn parallax() -> Parallax<Picture<'static>, 3, 4> {
    parallax_with(ParallaxSettings::default())
}

/// [`parallax`] with your settings.
pub fn parallax_with(settings: ParallaxSettings) -> Parallax<Picture<'static>, 3, 4> {
    parallax_in_color(settings).with_art_for(|view, index| match view.one_bit {
        true => [0, 1, 2, 2].map(|size| Picture::Image(strip(art::STRIPS_ONE_BIT[size], index))),
        false => in_color(index),
    })
}

/// [`parallax_with`], less the art for one-bit screens.
pub fn parallax_in_color(settings: ParallaxSettings) -> Parallax<Picture<'static>, 3, 4> {
    Parallax::with_sizes(core::array::from_fn(in_color), settings)
}

/// [`parallax_with`], linking only the images for a screen of `WIDTH` by `HEIGHT`, and no code for vector art.
///
/// Only the quarter and the half [`Size`] bring their art for one bit: a larger panel is most likely in colour.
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
    let scene = Parallax::new(core::array::from_fn(|index| strip(sheet, index)), settings);
    match size {
        Size::Quarter => {
            scene.with_art_for(|view, index| either(view, art::STRIPS_QUARTER, art::STRIPS_ONE_BIT[0], index))
        }
        Size::Half => scene.with_art_for(|view, index| either(view, art::STRIPS_HALF, art::STRIPS_ONE_BIT[1], index)),
        Size::Full | Size::Double => scene,
    }
}

fn in_color(index: usize) -> [Picture<'static>; 4] {
    let image = |sheet| Picture::Image(strip(sheet, index));
    [image(art::STRIPS_QUARTER), image(art::STRIPS_HALF), image(art::STRIPS_FULL), Picture::Vector(art::STRIPS[index])]
}

fn either(view: Viewport, color: Sheet<'static>, one_bit: Sheet<'static>, index: usize) -> [Image<'static>; 1] {
    [strip(if view.one_bit { one_bit } else { color }, index)]
}

fn strip(sheet: Sheet<'static>, index: usize) -> Image<'static> {
    sheet.image(index).unwrap_or_else(|| unreachable!())
}
