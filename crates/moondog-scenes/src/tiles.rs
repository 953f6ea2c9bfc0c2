use moondog_core::Viewport;
use moondog_core::art::Map;
use moondog_core::effects::{Level, Tiles, TilesSettings};

use crate::{ArtSizes, Size, art};

static IN_COLOR: [Map<'static>; 3] = [art::LEVEL_8, art::LEVEL_16, art::LEVEL_32];

/// A coastal level under two layers of cloud, with art for any screen.
pub fn tiles() -> Tiles<'static, 3> {
    tiles_with(tiles_settings())
}

/// The settings of [`tiles`]: the level's ends meet, so it repeats for ever.
pub fn tiles_settings() -> TilesSettings {
    TilesSettings { repeat: [true, false], clamp: [false, true], ..TilesSettings::default() }
}

/// [`tiles`] with your settings.
pub fn tiles_with(settings: TilesSettings) -> Tiles<'static, 3> {
    tiles_in_color(settings)
        .with_sizes_for(|view| if view.one_bit { art::LEVEL_ONE_BIT } else { IN_COLOR }.map(Into::into))
}

/// [`tiles_with`], less the art for one-bit screens.
pub fn tiles_in_color(settings: TilesSettings) -> Tiles<'static, 3> {
    Tiles::with_sizes(IN_COLOR, settings)
}

/// [`tiles_with`], linking only the tiles for a screen of `WIDTH` by `HEIGHT`.
///
/// Only the quarter and the half [`Size`] bring their art for one bit: a larger panel is most likely in colour.
pub fn tiles_for<const WIDTH: u16, const HEIGHT: u16>(settings: TilesSettings) -> Tiles<'static> {
    tiles_at(const { ArtSizes::of([WIDTH, HEIGHT]).tiles }, settings)
}

/// [`tiles_with`], with the tiles of one size.
#[inline(always)]
pub fn tiles_at(size: Size, settings: TilesSettings) -> Tiles<'static> {
    let (level, size) = match size {
        Size::Quarter => (art::LEVEL_8, size),
        Size::Half => (art::LEVEL_16, size),
        Size::Full | Size::Double => (art::LEVEL_32, Size::Full),
    };
    // The effect measures in the pixels of the largest art that it has.
    let lengths = |pair: [f32; 2]| pair.map(|length| size.length(length));
    let settings = TilesSettings {
        scale: settings.scale.map(|scale| size.scale(scale)),
        design_size: lengths(settings.design_size),
        camera: settings.camera.map(lengths),
        drift: lengths(settings.drift),
        speed: size.length(settings.speed),
        ..settings
    };
    let scene = Tiles::new(level, settings);
    match size {
        Size::Quarter => scene.with_sizes_for(|view| either(view, art::LEVEL_8, art::LEVEL_ONE_BIT[0])),
        Size::Half => scene.with_sizes_for(|view| either(view, art::LEVEL_16, art::LEVEL_ONE_BIT[1])),
        Size::Full | Size::Double => scene,
    }
}

fn either(view: Viewport, color: Map<'static>, one_bit: Map<'static>) -> [Level<'static>; 1] {
    [if view.one_bit { one_bit } else { color }.into()]
}
