//! One axis of one layer as it lies in the view. All divisions are made here, once a frame.

use core::ops::Range;

use crate::art::TileLayer;
use crate::{Distance, Fixed, Viewport};

/// A repeating layer's sprites are drawn as far as this many periods from the copy that they belong to.
const MOST_OVERHANG: i32 = 8;

/// The longest side of a screen, which bounds a cell too, so that their sum fits a `Fixed`.
const FURTHEST: Fixed = Fixed::from_int(Viewport::MAX_SIDE as i32);

/// The columns, or the rows, in view.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Lane {
    /// Where the first starts, in device pixels.
    snap: Fixed,
    /// Device pixels to a cell; from 1 to [`FURTHEST`].
    step: Fixed,
    /// The first one's place in the layer.
    first: u16,
    /// How many the layer has.
    count: u16,
    repeats: bool,
}

/// The copies of a layer's sprites along one axis.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Copies {
    /// The pixel of the layer, counted in its first copy in view, that is at or just before the edge of the view.
    base: i32,
    /// Where that pixel starts, in device pixels.
    snap: Fixed,
    /// The layer's pixels from one copy to the next, or 0 if there is only one.
    period: i32,
    /// Where the sprites of a copy start.
    start: i32,
}

/// How far the view has scrolled into `layer` along `axis`, in device pixels, and whether the layer repeats.
pub(super) type Scroll = (Distance, bool);

impl Lane {
    #[inline(never)]
    pub(super) fn new(layer: &TileLayer<'_>, axis: usize, (scroll, repeats): Scroll, zoom: Fixed) -> Self {
        let (step, count) = ((zoom * layer.cell[axis]).clamp(Fixed::ONE, FURTHEST), layer.grid[axis]);
        let (cell, snap) = divide(scroll, step);
        let (first, snap) = match cell {
            _ if repeats => (cell.checked_rem_euclid(count.into()).unwrap_or(0), snap),
            ..0 => (0, (-scroll).to_fixed()),
            _ => (cell.min(count.into()), snap),
        };
        Self { snap, step, first: first as u16, count, repeats: repeats && count > 0 }
    }

    /// The first place in the layer that reaches past `start`, which must be in view, and its starting edge.
    ///
    /// Edges are the bits of a `Fixed`. One that is in view, plus a step, cannot overflow: see [`FURTHEST`].
    #[inline(always)]
    fn seek(&self, start: Fixed) -> (usize, i32) {
        let (step, count) = (self.step.to_bits(), usize::from(self.count));
        let (mut place, mut edge, last) =
            (usize::from(self.first), self.snap.to_bits(), start.min(FURTHEST).to_bits().saturating_sub(step));
        while edge <= last {
            (place, edge) = (place + 1, edge + step);
        }
        (if self.repeats && place >= count { place % count } else { place }, edge)
    }

    /// Visits the place in the layer and the two edges of each that touches `span`, which must be in view.
    #[inline(always)]
    pub(super) fn each(&self, span: Range<Fixed>, mut visit: impl FnMut(usize, [Fixed; 2])) {
        let ((mut first, mut edge), end) = (self.seek(span.start), span.end.min(FURTHEST).to_bits());
        loop {
            for place in first..self.count.into() {
                if edge >= end {
                    return;
                }
                let start = edge;
                edge += self.step.to_bits();
                visit(place, [Fixed::from_bits(start), Fixed::from_bits(edge)]);
            }
            if !self.repeats {
                return;
            }
            first = 0;
        }
    }
}

impl Copies {
    /// `extent` is where the sprites of one copy lie.
    #[inline(never)]
    pub(super) fn new(period: i32, extent: Range<i32>, (scroll, repeats): Scroll, zoom: Fixed) -> Self {
        let (pixel, snap) = divide(scroll, zoom);
        if !repeats || zoom * period < Fixed::ONE {
            return Self { base: narrow(pixel), snap, period: 0, start: extent.start };
        }
        let reach = period.saturating_mul(MOST_OVERHANG);
        let (start, end) = (extent.start.max(-reach), i64::from(extent.end.clamp(-reach, reach)));
        // The first copy in view is the one that ends soonest after the edge.
        let base = end - 1 - (end - 1 - pixel).rem_euclid(period.into());
        Self { base: narrow(base), snap, period, start }
    }

    /// For each copy that may reach into `span`: its own pixel at the edge of the view, and its own pixels in `span`.
    #[inline]
    pub(super) fn over(self, span: Range<Fixed>, shrink: Fixed) -> impl Iterator<Item = (i32, Range<i32>)> + Clone {
        // The margins cover the part of a pixel in `snap`, and rounding.
        let pixel = |at: Fixed| narrow((i64::from(at.to_bits()) * i64::from(shrink.to_bits())) >> 32);
        let (from, to) = (pixel(span.start) - 1, pixel(span.end) + 3);
        let next = move |base: &i32| base.checked_sub(self.period).filter(|_| self.period > 0);
        core::iter::successors(Some(self.base), next)
            .map(move |base| (base, base.saturating_add(from)..base.saturating_add(to)))
            .take_while(move |(_, pixels)| pixels.end > self.start)
    }

    /// Where a `pixel` of the copy with `base` starts, in device pixels.
    #[inline(never)]
    pub(super) fn device(&self, base: i32, pixel: i32, zoom: Fixed) -> Fixed {
        Fixed::from_wide_bits(i64::from(pixel.saturating_sub(base)) * i64::from(zoom.to_bits())) + self.snap
    }
}

/// `floor(scroll / step)`, and the snap `−(scroll mod step)`. Both are Euclidean, and so hold below zero.
#[inline(never)]
fn divide(scroll: Distance, step: Fixed) -> (i64, Fixed) {
    let step = i64::from(step.to_bits().max(1));
    let whole = scroll.to_bits().div_euclid(step);
    (whole, Fixed::from_wide_bits(whole.wrapping_mul(step).wrapping_sub(scroll.to_bits())))
}

fn narrow(pixel: i64) -> i32 {
    const LIMIT: i64 = 1 << 30;
    pixel.clamp(-LIMIT, LIMIT) as i32
}
