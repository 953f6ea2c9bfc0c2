use moondog_core::CapacityError;
use moondog_core::art::Mask;
use moondog_core::effects::{Clouds, CloudsSettings};

use crate::{ArtSizes, art};

/// Cumulus drifting across a deep blue sky, with art for any screen.
pub fn clouds() -> Clouds<'static> {
    clouds_with(clouds_settings()).unwrap_or_else(|_| unreachable!())
}

/// The settings of [`clouds`]: fuller clouds than the default, and wider than they are high.
pub fn clouds_settings() -> CloudsSettings {
    CloudsSettings { layers: [10, 15], spread: [165.0, 30.0, 100.0], ..CloudsSettings::default() }
}

/// [`clouds`] with your settings. For over 5 clouds or 75 layers, call [`Clouds::new`] with [`art::PUFF_256`].
pub fn clouds_with(settings: CloudsSettings) -> Result<Clouds<'static>, CapacityError> {
    Ok(Clouds::new(art::PUFF_256, settings)?.with_texture_for(|view| puff(ArtSizes::of_view(view))))
}

/// [`clouds_with`], linking only the texture for a screen of `WIDTH` by `HEIGHT`.
pub fn clouds_for<const WIDTH: u16, const HEIGHT: u16>(
    settings: CloudsSettings,
) -> Result<Clouds<'static>, CapacityError> {
    Clouds::new(puff(const { ArtSizes::of([WIDTH, HEIGHT]) }), settings)
}

#[inline(always)]
fn puff(sizes: ArtSizes) -> Mask<'static> {
    if sizes.small_puff { art::PUFF_128 } else { art::PUFF_256 }
}
