use moondog_core::Color;
use moondog_core::art::{Sheet, Vector};
use moondog_core::effects::{DogArt, Moon, MoonArt, MoonSettings};

use crate::{ArtSizes, art};

/// A pup under the Moon. On a small colour screen the scenery is images, which is several times faster.
pub fn moon() -> Moon<'static> {
    moon_with(MoonSettings::default())
}

/// [`moon`] with your settings.
pub fn moon_with(settings: MoonSettings) -> Moon<'static> {
    night(art::MOON, art::MOON_GROUND, art::DOG, None, settings)
        .with_stills_for(|view| stills(ArtSizes::of_view(view), art::MOON_STILLS))
}

/// [`moon_with`], linking only the stills for a screen of `WIDTH` by `HEIGHT`: none, if it is large or tiny.
pub fn moon_for<const WIDTH: u16, const HEIGHT: u16>(settings: MoonSettings) -> Moon<'static> {
    night(
        art::MOON,
        art::MOON_GROUND,
        art::DOG,
        stills(const { ArtSizes::of([WIDTH, HEIGHT]) }, art::MOON_STILLS),
        settings,
    )
}

/// A corgi under Mars.
pub fn mars() -> Moon<'static> {
    mars_with(mars_settings())
}

/// [`mars`] with your settings.
pub fn mars_with(settings: MoonSettings) -> Moon<'static> {
    night(art::MARS, art::MARS_GROUND, art::CORGI, None, settings)
        .with_stills_for(|view| stills(ArtSizes::of_view(view), art::MARS_STILLS))
}

/// [`mars_with`], linking only the stills for a screen of `WIDTH` by `HEIGHT`: none, if it is large or tiny.
pub fn mars_for<const WIDTH: u16, const HEIGHT: u16>(settings: MoonSettings) -> Moon<'static> {
    night(
        art::MARS,
        art::MARS_GROUND,
        art::CORGI,
        stills(const { ArtSizes::of([WIDTH, HEIGHT]) }, art::MARS_STILLS),
        settings,
    )
}

/// The settings of [`mars`].
pub fn mars_settings() -> MoonSettings {
    MoonSettings { sky: [Color::hex(0x0b0509), Color::hex(0x3a1a20)], ..MoonSettings::default() }
}

/// A shiba under Mercury.
pub fn mercury() -> Moon<'static> {
    mercury_with(mercury_settings())
}

/// [`mercury`] with your settings.
pub fn mercury_with(settings: MoonSettings) -> Moon<'static> {
    night(art::MERCURY, art::MERCURY_GROUND, art::SHIBA, None, settings)
        .with_stills_for(|view| stills(ArtSizes::of_view(view), art::MERCURY_STILLS))
}

/// [`mercury_with`], linking only the stills for a screen of `WIDTH` by `HEIGHT`: none, if it is large or tiny.
pub fn mercury_for<const WIDTH: u16, const HEIGHT: u16>(settings: MoonSettings) -> Moon<'static> {
    night(
        art::MERCURY,
        art::MERCURY_GROUND,
        art::SHIBA,
        stills(const { ArtSizes::of([WIDTH, HEIGHT]) }, art::MERCURY_STILLS),
        settings,
    )
}

/// The settings of [`mercury`].
pub fn mercury_settings() -> MoonSettings {
    MoonSettings { sky: [Color::hex(0x040608), Color::hex(0x16262f)], ..MoonSettings::default() }
}

/// A border collie among the rings of Saturn.
pub fn saturn() -> Moon<'static> {
    saturn_with(saturn_settings())
}

/// [`saturn`] with your settings.
pub fn saturn_with(settings: MoonSettings) -> Moon<'static> {
    night(art::SATURN, art::SATURN_GROUND, art::COLLIE, None, settings)
        .with_stills_for(|view| stills(ArtSizes::of_view(view), art::SATURN_STILLS))
}

/// [`saturn_with`], linking only the stills for a screen of `WIDTH` by `HEIGHT`: none, if it is large or tiny.
pub fn saturn_for<const WIDTH: u16, const HEIGHT: u16>(settings: MoonSettings) -> Moon<'static> {
    night(
        art::SATURN,
        art::SATURN_GROUND,
        art::COLLIE,
        stills(const { ArtSizes::of([WIDTH, HEIGHT]) }, art::SATURN_STILLS),
        settings,
    )
}

/// The settings of [`saturn`].
pub fn saturn_settings() -> MoonSettings {
    // The rings reach well outside the planet's box.
    let (planet_position, planet_size) = ([0.34, 0.16], 256.0);
    MoonSettings {
        sky: [Color::hex(0x070512), Color::hex(0x261a45)],
        planet_position,
        planet_size,
        // A patterned coat keeps the white blaze and bib.
        one_bit_fur: Color::hex(0x969696),
        ..MoonSettings::default()
    }
}

/// The stills of `sizes`, if any. Where those are a constant, the others are not linked.
#[inline(always)]
fn stills(sizes: ArtSizes, [small, large]: [Sheet<'static>; 2]) -> Option<Sheet<'static>> {
    match sizes.stills {
        Some(0) => Some(small),
        Some(_) => Some(large),
        None => None,
    }
}

#[inline(never)]
fn night(
    planet: Vector<'static>,
    ground: Vector<'static>,
    dog: Vector<'static>,
    stills: Option<Sheet<'static>>,
    settings: MoonSettings,
) -> Moon<'static> {
    let Ok(dog) = DogArt::new(dog) else { unreachable!() };
    Moon::new(MoonArt { planet, ground, dog, stills }, settings)
}
