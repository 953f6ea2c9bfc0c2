//! Pixel art that is scaled and not turned: its runs only change their length, and its rows repeat.

use core::ops::Range;

use moondog_core::art::{Image, RunKind};
use moondog_core::{Fixed, PixelRect, Transform};

use super::Surface;
use crate::PixelFormat;

/// How an image's pixels lie along one axis of the device. A device pixel shows the one that its centre is in.
#[derive(Clone, Copy)]
pub(super) struct Ruler {
    origin: i32,
    /// The length of one, in 65,536ths of a device pixel. It is rounded up, so that the last reaches the edge.
    pitch: u32,
}

impl Ruler {
    /// One for each axis, if `unit` has hard edges and neither turns nor mirrors `image`.
    pub(super) fn pair(image: &Image<'_>, unit: &Transform) -> Option<[Self; 2]> {
        let ruler = |origin: Fixed, length: Fixed, count: u16| {
            let pitch = (u32::try_from(length.to_bits()).ok()?.checked_sub(1)?).checked_div(count.into())? + 1;
            Some(Self { origin: origin.floor(), pitch })
        };
        unit.is_upright().then_some(())?;
        Some([
            ruler(unit.origin.x, unit.x_axis.x, image.width())?,
            ruler(unit.origin.y, unit.y_axis.y, image.height())?,
        ])
    }

    /// From the image's edge to the centre of the device's pixel `at`, which is not before it.
    #[inline(always)]
    fn center(self, at: i32) -> u32 {
        ((at - self.origin) as u32) << 16 | 0x8000
    }

    /// The first device pixel that shows the image's pixel `index` or a later one.
    #[inline(always)]
    fn edge(self, index: u32) -> i32 {
        self.origin + (index.wrapping_mul(self.pitch).wrapping_add(0x7fff) >> 16) as i32
    }
}

/// Paints `area` with an indexed image.
#[inline(never)]
pub(super) fn paint<F: PixelFormat>(
    format: F,
    surface: &mut Surface<'_, F::Pixel>,
    area: PixelRect,
    (image, palette): (&Image<'_>, &[F::Pixel; 256]),
    [across, down]: [Ruler; 2],
) {
    let (first_column, first_row) = (across.center(area.left) / across.pitch, down.center(area.top) / down.pitch);
    let step = (0x1_0000 / across.pitch, 0x1_0000 % across.pitch);
    let columns = (across.center(area.right - 1) / across.pitch + 1).saturating_sub(first_column) as usize;
    let mut part = PixelRect { bottom: area.top, ..area };
    for (row, index) in image.rows_from(first_row as u16).zip(first_row..image.height().into()) {
        (part.top, part.bottom) = (part.bottom, down.edge(index + 1).min(area.bottom));
        let paint: &mut dyn FnMut(_, Range<usize>, &[u8]) = &mut |kind, pixels, data| {
            let [start, end] = [pixels.start, pixels.end].map(|column| first_column + column as u32);
            let part =
                PixelRect { left: across.edge(start).max(area.left), right: across.edge(end).min(area.right), ..part };
            if part.is_empty() {
                return;
            }
            let walk = Walk { past: across.center(part.left) - start * across.pitch, pitch: across.pitch, step };
            let mut rows = surface.rows(part);
            match (kind, data) {
                (RunKind::Blend, _) => rows.for_each(|row| {
                    walk.paint(row, data.as_chunks().0, |pixel, &[index, alpha]| {
                        *pixel =
                            F::mix(*pixel, F::spread(palette[usize::from(index)]), F::weight(alpha.into()), F::HALF);
                    });
                }),
                (RunKind::Fill, &[index, ..]) => rows.for_each(|row| format.fill(row, palette[usize::from(index)])),
                _ => {
                    let Some(first) = rows.next() else { return };
                    walk.paint(first, data, |pixel, &index| *pixel = palette[usize::from(index)]);
                    rows.for_each(|row| row.copy_from_slice(first));
                }
            }
        };
        row.for_each_run((first_column as u16, columns), 1, paint);
        if part.bottom == area.bottom {
            return;
        }
    }
}

/// The way through a run's data, a device pixel at a time.
#[derive(Clone, Copy)]
struct Walk {
    /// From the run's edge to the centre of the first device pixel.
    past: u32,
    pitch: u32,
    /// How many pitches fit in a device pixel, and what is left over.
    step: (u32, u32),
}

impl Walk {
    #[inline(always)]
    fn paint<P, T>(self, row: &mut [P], texels: &[T], paint: impl Fn(&mut P, &T)) {
        let Self { past, pitch, step: (whole, rest) } = self;
        let (mut at, mut past) = if past < pitch { (0, past) } else { (past / pitch, past % pitch) };
        for pixel in row {
            let Some(texel) = texels.get(at as usize) else { return };
            paint(pixel, texel);
            (at, past) = (at + whole, past + rest);
            if past >= pitch {
                (at, past) = (at + 1, past - pitch);
            }
        }
    }
}
