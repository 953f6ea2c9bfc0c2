//! Which stock art suits which screen. The scenes and the baker both ask here.

use moondog_core::Viewport;

/// The size of each kind of stock art that suits one screen.
///
/// ```
/// use moondog_scenes::{ArtSizes, Size};
///
/// let sizes = ArtSizes::of([128, 64]);
/// assert_eq!((sizes.tiles, sizes.stills), (Size::Quarter, None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArtSizes {
    /// The parallax strips.
    pub strips: Size,
    /// The level, which comes no larger than [`Size::Full`].
    pub tiles: Size,
    /// Whether [`PUFF_128`](crate::art::PUFF_128) is fine enough for the clouds.
    pub small_puff: bool,
    /// Which of [`MOON_STILLS`](crate::art::MOON_STILLS) and their like, if either.
    pub stills: Option<usize>,
    /// Which of [`FONTS`](crate::art::FONTS).
    pub font: usize,
}

impl ArtSizes {
    /// The scale of the scene in each size of stills.
    pub const STILL_SCALES: [f32; 2] = [0.34, 0.5];

    /// The sizes for a screen of this width and height.
    #[inline(always)]
    pub const fn of(screen: [u16; 2]) -> Self {
        let pixels = screen[0] as u32 * screen[1] as u32;
        Self {
            // Each size of strips and tiles serves from three quarters of the room that it was made for.
            strips: match fit(screen, [120, 240], 8) {
                ..3 => Size::Quarter,
                3..6 => Size::Half,
                12..22 => Size::Double,
                _ => Size::Full,
            },
            tiles: match fit(screen, [160, 240], 8) {
                ..3 => Size::Quarter,
                3..6 => Size::Half,
                _ => Size::Full,
            },
            small_puff: pixels <= 480 * 320,
            stills: match pixels {
                25_000..54_000 => Some(0),
                54_000..130_000 => Some(1),
                _ => None,
            },
            // The text is 32 pixels high on 320×240.
            font: match fit(screen, [320, 240], 32) {
                ..22 => 0,
                22..29 => 1,
                29..33 => 2,
                _ => 3,
            },
        }
    }

    #[inline(always)]
    pub(crate) const fn of_view(view: Viewport) -> Self {
        Self::of([view.width, view.height])
    }
}

/// `unit` times the greatest scale at which `design` fits on `screen`.
#[inline(always)]
const fn fit(screen: [u16; 2], design: [u32; 2], unit: u32) -> u32 {
    let (across, down) = (screen[0] as u32 * unit / design[0], screen[1] as u32 * unit / design[1]);
    if across < down { across } else { down }
}

/// A size of the stock strips or tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// For a screen about 60 pixels high.
    Quarter,
    /// For one about 120 high.
    Half,
    /// For one about 240 high. Its pixels are design pixels.
    Full,
    /// For one about 480 high.
    Double,
}

impl Size {
    /// Whether a scene with art of only this size also has that art for one-bit screens.
    pub const fn has_one_bit(self) -> bool {
        matches!(self, Self::Quarter | Self::Half)
    }

    /// A length or a speed in the pixels of the full size, in those of this one.
    pub(crate) const fn length(self, length: f32) -> f32 {
        times_power_of_two(length, self as i32 - Self::Full as i32)
    }

    /// A scale for the full size, as the scale that shows this one as large.
    pub(crate) const fn scale(self, scale: f32) -> f32 {
        times_power_of_two(scale, Self::Full as i32 - self as i32)
    }
}

/// Changes the exponent alone, which links no float routines. Numbers that are as good as 0 or infinite stay so.
const fn times_power_of_two(value: f32, power: i32) -> f32 {
    match value.to_bits() >> 23 & 0xff {
        8..=247 => f32::from_bits(value.to_bits().wrapping_add_signed(power << 23)),
        _ => value,
    }
}
