use bytemuck::Zeroable;

use super::gradient::Geometry;
use crate::PixelFormat;

/// Memory that painting borrows. Nothing in it changes a pixel: it only saves work.
pub(crate) struct Workspace<'a, F: PixelFormat> {
    pub(crate) scratch: &'a mut [u32],
    /// Names what `scratch` holds, for a command that can use it again in the next band; or 0.
    pub(crate) scratch_key: &'a mut u32,
    pub(crate) tables: &'a mut [Table<F>],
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
#[repr(C)]
pub(crate) struct Table<F: PixelFormat> {
    /// Names what it holds, or is 0.
    key: u32,
    /// Whether it is the next to be refilled.
    oldest: bool,
    pub(crate) geometry: Geometry,
    pub(crate) words: F::Table,
}

impl<F: PixelFormat> Table<F> {
    /// The table named `key` among those last used, which `make` fills unless it is still there.
    #[inline]
    pub(crate) fn get(tables: &mut [Self], key: u32, make: impl FnOnce(&mut Self)) -> &Self {
        let key = key.max(1);
        if let Some(slot) = tables.iter().position(|table| table.key == key) {
            return &tables[slot];
        }
        let table = Self::take_oldest(tables);
        table.key = key;
        make(table);
        table
    }

    #[inline(never)]
    fn take_oldest(tables: &mut [Self]) -> &mut Self {
        let slot = tables.iter_mut().position(|table| core::mem::take(&mut table.oldest)).unwrap_or(0);
        if let Some(next) = tables.get_mut(slot + 1) {
            next.oldest = true;
        }
        &mut tables[slot]
    }
}
