use core::slice;

use moondog_core::art::Font;
use moondog_core::effects::{Lyrics, LyricsSettings};
use moondog_core::{Color, Lrc};

use crate::{ArtSizes, art};

/// A song whose lines dissolve over a dusk sky, with fonts for any screen.
///
/// Give it other words with [`Lyrics::play`]. Its fonts hold printable ASCII, and no more Chinese than the song's.
pub fn lyrics() -> Lyrics<'static> {
    lyrics_with(lyrics_settings())
}

/// The settings of [`lyrics`].
pub fn lyrics_settings() -> LyricsSettings {
    LyricsSettings { sky: [Color::hex(0x0b0d2e), Color::hex(0x5b2a63)], ..LyricsSettings::default() }
}

/// [`lyrics`] with your settings.
pub fn lyrics_with(settings: LyricsSettings) -> Lyrics<'static> {
    song(&art::FONTS, settings)
}

/// [`lyrics_with`], linking only the fonts for a screen of `WIDTH` by `HEIGHT`.
pub fn lyrics_for<const WIDTH: u16, const HEIGHT: u16>(settings: LyricsSettings) -> Lyrics<'static> {
    static LARGE: [Font<'static>; 2] = [art::FONT_32, art::FONT_OUTLINES];
    let fonts = match const { ArtSizes::of([WIDTH, HEIGHT]).font } {
        0 => slice::from_ref(&art::FONT_16),
        1 => slice::from_ref(&art::FONT_24),
        2 => slice::from_ref(&art::FONT_32),
        _ => &LARGE,
    };
    song(fonts, settings)
}

fn song(fonts: &'static [Font<'static>], settings: LyricsSettings) -> Lyrics<'static> {
    Lyrics::new(fonts, Lrc::new(art::SONG), settings).unwrap_or_else(|_| unreachable!())
}
