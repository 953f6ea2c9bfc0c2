//! The stock scenes of moondog, and their art.
//!
//! | Scene, for any screen | With your settings | With only the art for one screen |
//! |---|---|---|
//! | [`parallax`] | [`parallax_with`] | [`parallax_for`] |
//! | [`tiles`] | [`tiles_with`] | [`tiles_for`] |
//! | [`clouds`] | [`clouds_with`] | [`clouds_for`] |
//! | [`lyrics`] | [`lyrics_with`] | [`lyrics_for`] |
//! | [`moon`], [`mars`], [`mercury`], [`saturn`] | [`moon_with`] and so on | [`moon_for`] and so on |
//! | [`walker`] | [`walker_with`] | one drawing serves every screen |
//!
//! ```
//! use moondog_core::effects::TilesSettings;
//! use moondog_core::{Instant, Scene, Viewport};
//!
//! let slow = TilesSettings { drift: [30.0, 0.0], ..moondog_scenes::tiles_settings() };
//! let mut scene = moondog_scenes::tiles_for::<128, 64>(slow);
//! scene.update(Instant::from_millis(250), Viewport::new(128, 64));
//! ```
//!
//! The fonts are subsets of Noto Sans, under the SIL Open Font License in `art/lyrics/OFL.txt`.
#![no_std]

pub mod art;
mod clouds;
mod lyrics;
mod moon;
mod parallax;
mod size;
mod tiles;
mod walker;

pub use clouds::{clouds, clouds_for, clouds_settings, clouds_with};
pub use lyrics::{lyrics, lyrics_for, lyrics_settings, lyrics_with};
pub use moon::{
    mars, mars_for, mars_settings, mars_with, mercury, mercury_for, mercury_settings, mercury_with, moon, moon_for,
    moon_with, saturn, saturn_for, saturn_settings, saturn_with,
};
pub use parallax::{parallax, parallax_at, parallax_for, parallax_in_color, parallax_with};
pub use size::{ArtSizes, Size};
pub use tiles::{tiles, tiles_at, tiles_for, tiles_in_color, tiles_settings, tiles_with};
pub use walker::{walker, walker_with};
