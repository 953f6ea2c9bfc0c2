//! Fitting a line to the screen.

use super::LyricsSettings;
use crate::art::Font;
use crate::text::Fonts;
use crate::{Fixed, Label, Point, TextStyle, Viewport};

/// A line that is too tall shrinks no further than this, in device pixels.
const SMALLEST: u16 = 10;

/// The whole pixel at which the middle of the text is.
pub(super) fn center(settings: &LyricsSettings, view: Viewport) -> Point {
    view.size().scaled(settings.center).rounded()
}

/// Lays `label` out about the origin, and returns the scale that it took.
pub(super) fn fit<'a, const N: usize>(
    label: &mut Label<'a, N>,
    fonts: &'a [Font<'a>],
    settings: &LyricsSettings,
    view: Viewport,
) -> Fixed {
    let center = center(settings, view);
    let room = Point::new(center.x.min(view.size().x - center.x), center.y.min(view.size().y - center.y)) * 2;
    // With one bit, faint strokes would break up.
    let top = if view.one_bit { settings.color } else { settings.color.faded(settings.top_alpha) };
    let (design, colors) = (Fixed::from(settings.size), [top, settings.color]);
    let mut wanted = settings.text_size(view);
    loop {
        let size = if settings.scale.is_some() { wanted } else { sharp_size(fonts, wanted, design) };
        let scale = Fixed::from(size) / design;
        let style = TextStyle::new(fonts, size).centered().line_height(settings.line_height);
        let style = style.wrap(room.x - scale * settings.margin * 2).balanced();
        // Particles grow with a scale over 1. Under it they are the device's pixels.
        let strike = Fonts(fonts).nearest_strike(design.round().min(size.into())).unwrap_or(size);
        label.lay_out(style, strike, colors);
        // A strike just over the smallest size stands in for it, so `size` alone may never get there.
        if settings.scale.is_some() || label.bounds().size().y <= room.y || size.min(wanted) <= SMALLEST {
            return scale;
        }
        wanted = (size - size / 4).max(SMALLEST);
    }
}

/// A strike within a quarter of `wanted`, where that is sharper than `wanted` itself.
fn sharp_size(fonts: &[Font<'_>], wanted: u16, design: Fixed) -> u16 {
    let has_outlines = fonts.iter().any(|font| font.strike().is_none());
    let near =
        |&strike: &u16| strike.abs_diff(wanted) <= wanted / 4 && (strike <= wanted || strike - wanted <= wanted / 8);
    let strike = Fonts(fonts).strikes().filter(near).min_by_key(|strike| strike.abs_diff(wanted));
    strike.filter(|_| !has_outlines || Fixed::from(wanted) < design).unwrap_or(wanted)
}
