use bytemuck::Zeroable;

use super::gradient::Geometry;
use crate::PixelFormat;

/// Memory that painting borrows. Nothing in it changes a pixel: it only saves work.
pub(crate) struct Workspace<'a, F: PixelFormat> {
    pub(crate) scratch: &'a mut [u32],
    /// Names what `scratch` holds, for a command that can use it again in the next band; or 0.
    pub(crate) scratch_key: &'a mut u32,
    pub(crate) tables: &'a mut Tables<F>,
    #[cfg(feature = "cache")]
    pub(crate) cache: &'a super::Cache<F>,
}

impl<F: PixelFormat> Workspace<'_, F> {
    /// The scratch words, for a command that leaves nothing of use in them.
    #[inline]
    pub(crate) fn scratch(&mut self) -> &mut [u32] {
        *self.scratch_key = 0;
        self.scratch
    }
}

/// A palette, or a gradient's ramp and geometry, in the band's format.
#[derive(Clone, Copy, Zeroable)]
#[zeroable(bound = "")]
pub(crate) struct Table<F: PixelFormat> {
    pub(crate) words: F::Table,
    pub(crate) geometry: Geometry,
}

/// The tables last used, so that each is made once and not for every band. Three cover a sky, a halo and a planet.
#[derive(Clone, Zeroable)]
#[zeroable(bound = "")]
pub(crate) struct Tables<F: PixelFormat> {
    slots: [Table<F>; 3],
    /// What each slot holds, or 0.
    keys: [u32; 3],
    /// The slot to refill next.
    oldest: usize,
}

impl<F: PixelFormat> Tables<F> {
    /// The table named `key`, which `make` fills unless it is still here.
    #[inline]
    pub(crate) fn get(&mut self, key: u32, make: impl FnOnce(&mut Table<F>)) -> &Table<F> {
        let key = key.max(1);
        if let Some(slot) = self.keys.iter().position(|&held| held == key) {
            return &self.slots[slot];
        }
        let slot = self.oldest.min(2);
        (self.keys[slot], self.oldest) = (key, if slot == 2 { 0 } else { slot + 1 });
        make(&mut self.slots[slot]);
        &self.slots[slot]
    }
}
