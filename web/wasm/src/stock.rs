//! The stock scenes by name, with their settings structs as the schema of JavaScript objects.

use moondog_core::art::Picture;
use moondog_core::effects::{Clouds, Moon, Parallax, Tiles, Walker};
use moondog_core::{Canvas, CapacityError, Due, Input, Instant, Scene, Viewport};
use moondog_scenes as scenes;
use moondog_web::{Error, Result};
// Only the gallery shows one-bit panels.
#[cfg(not(feature = "panels"))]
use moondog_scenes::{parallax_in_color as parallax_with, tiles_in_color as tiles_with};
#[cfg(feature = "panels")]
use moondog_scenes::{parallax_with, tiles_with};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::JsValue;

use crate::reader::read;
use crate::song::Song;

pub(crate) enum Stock {
    Parallax(Box<Parallax<Picture<'static>, 3, 4>>),
    Tiles(Box<Tiles<'static, 3>>),
    Clouds(Box<Clouds<'static>>),
    Lyrics(Box<Song>),
    Moon(Box<Moon<'static>>),
    Walker(Box<Walker<'static>>),
}

/// Evaluates `$body` with `$scene` as whichever scene `$stock` is.
macro_rules! each {
    ($stock:expr, $scene:ident => $body:expr) => {
        match $stock {
            Stock::Parallax($scene) => $body,
            Stock::Tiles($scene) => $body,
            Stock::Clouds($scene) => $body,
            Stock::Lyrics($scene) => $body,
            Stock::Moon($scene) => $body,
            Stock::Walker($scene) => $body,
        }
    };
}

fn read_or<T: DeserializeOwned>(settings: JsValue, stock: T) -> Result<T> {
    if settings.is_undefined() { Ok(stock) } else { read(settings) }
}

/// A page cannot raise a capacity, so to it one is a limit.
pub(crate) fn over_limit(CapacityError { what, capacity, needed }: CapacityError) -> Error {
    Error::new(format!("{needed} {what} are over the limit of {capacity}"))
}

impl Stock {
    pub(crate) fn open(name: &str, given: JsValue) -> Result<Self> {
        // The art for a large screen is the finest, and has none of the stills that would add half to the download.
        Ok(match name {
            "parallax" => Self::Parallax(parallax_with(read_or(given, Default::default())?).into()),
            "tiles" => Self::Tiles(tiles_with(read_or(given, scenes::tiles_settings())?).into()),
            "clouds" => {
                let settings = read_or(given, scenes::clouds_settings())?;
                Self::Clouds(scenes::clouds_for::<1920, 1080>(settings).map_err(over_limit)?.into())
            }
            "lyrics" => Self::Lyrics(Song::new(read_or(given, scenes::lyrics_settings())?)?.into()),
            "moon" => Self::Moon(scenes::moon_for::<1920, 1080>(read_or(given, Default::default())?).into()),
            "mars" => Self::Moon(scenes::mars_for::<1920, 1080>(read_or(given, scenes::mars_settings())?).into()),
            "mercury" => {
                Self::Moon(scenes::mercury_for::<1920, 1080>(read_or(given, scenes::mercury_settings())?).into())
            }
            "saturn" => Self::Moon(scenes::saturn_for::<1920, 1080>(read_or(given, scenes::saturn_settings())?).into()),
            "walker" => Self::Walker(scenes::walker_with(read_or(given, Default::default())?).into()),
            _ => return Err(Error::new(format!("there is no scene {name}"))),
        })
    }

    pub(crate) fn settings(&self) -> Result<JsValue> {
        let serializer = Serializer::json_compatible();
        each!(self, scene => scene.settings().serialize(&serializer)).map_err(|error| JsValue::from(error).into())
    }

    /// Takes new settings without a restart.
    pub(crate) fn tune(&mut self, now: Instant, settings: JsValue) -> Result {
        match self {
            Self::Parallax(scene) => scene.set_settings(now, read(settings)?),
            Self::Tiles(scene) => scene.set_settings(now, read(settings)?),
            Self::Clouds(scene) => scene.set_settings(now, read(settings)?).map_err(over_limit)?,
            Self::Lyrics(scene) => scene.set_settings(read(settings)?)?,
            Self::Moon(scene) => scene.set_settings(now, read(settings)?),
            Self::Walker(scene) => scene.set_settings(now, read(settings)?),
        }
        Ok(())
    }

    pub(crate) fn song(&mut self) -> Result<&mut Song> {
        match self {
            Self::Lyrics(song) => Ok(song),
            _ => Err(Error::new("only the scene \"lyrics\" shows words")),
        }
    }
}

impl Scene for Stock {
    fn input(&mut self, at: Instant, input: Input, view: Viewport) {
        each!(self, scene => scene.input(at, input, view));
    }

    fn update(&mut self, now: Instant, view: Viewport) {
        each!(self, scene => scene.update(now, view));
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        each!(self, scene => scene.as_ref().draw(canvas));
    }

    fn next_change(&self) -> Due {
        each!(self, scene => scene.next_change())
    }
}
