//! Where each kind of command lands on the device. Painting and damage both ask here, so they cannot disagree.

use moondog_core::art::{Glyph, Image};
use moondog_core::{Circle, DotRow, Fixed, MaskStack, Path, PixelRect, Point, Rect, Sampling, Transform};

use crate::outline::{Projection, SUB, Spot};
use crate::tables::root_bounds;

/// A path ready to fill or stroke.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    pub(crate) projection: Projection,
    /// Half the width of a stroke, in 64ths of a pixel.
    pub(crate) reach: i32,
    pub(crate) bounds: PixelRect,
}

impl Outline {
    pub(crate) fn filled(path: &Path<'_>, pose: &Transform, transform: &Transform) -> Self {
        let projection = Projection::new(&pose.then(transform), path.fraction_bits);
        Self { projection, reach: 0, bounds: projection.bounds(path.extent) }
    }

    pub(crate) fn stroked(path: &Path<'_>, pose: &Transform, width: Fixed, transform: &Transform) -> Self {
        let Self { projection, bounds, .. } = Self::filled(path, pose, transform);
        let reach = (width * transform.mean_scale()).to_bits() >> (17 - SUB);
        Self { projection, reach, bounds: if reach > 0 { bounds.grown((reach >> SUB) + 1) } else { PixelRect::EMPTY } }
    }
}

/// The scale of a transform under which circles stay circles.
#[inline]
fn uniform_scale(transform: &Transform) -> Option<Fixed> {
    let Transform { x_axis, y_axis, .. } = *transform;
    let across = Point::new(-x_axis.y, x_axis.x);
    (y_axis == across || y_axis == -across).then(|| transform.mean_scale())
}

/// A disc, ring or glow that is still round on the device, and of a size for which its own routine is exact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Round {
    pub(crate) center: Spot,
    /// In 64ths of a pixel.
    pub(crate) outer: i32,
    /// The radius of the hole, or 0.
    pub(crate) inner: i32,
}

impl Round {
    /// A disc, or a ring if there is a `width`. Under 480 pixels, the sum of two squared distances fits an `i32`.
    pub(crate) fn new(circle: &Circle, width: Option<Fixed>, transform: &Transform) -> Option<Self> {
        let half = width.map_or(Fixed::ZERO, Fixed::half);
        let (mut outer, mut inner) = (circle.radius + half, width.map_or(Fixed::ZERO, |_| circle.radius - half));
        if !transform.is_translation() {
            let scale = uniform_scale(transform)?;
            (outer, inner) = (outer * scale, inner * scale);
        }
        let sub = |length: Fixed| ((length.to_bits() >> (15 - SUB)) + 1) >> 1;
        let (center, outer, inner) = (transform.apply(circle.center), sub(outer), sub(inner).max(0));
        let fits = (64..480 * 64).contains(&outer) && (inner == 0 || (64..outer).contains(&inner));
        (fits && circle.radius > Fixed::ZERO).then_some(Self { center: [sub(center.x), sub(center.y)], outer, inner })
    }

    /// A glow under 32 pixels in radius. A larger one needs a gradient's dither.
    pub(crate) fn glow(circle: &Circle, transform: &Transform) -> Option<Self> {
        Self::new(circle, None, transform).filter(|round| round.outer < 32 * 64)
    }

    /// The pixels whose centres are within `margin` of the outer edge's box.
    #[inline]
    pub(crate) fn bounds(&self, margin: i32) -> PixelRect {
        let ([x, y], reach) = (self.center, self.outer + margin);
        PixelRect::new(
            Self::column(x - reach),
            Self::column(y - reach),
            Self::column(x + reach),
            Self::column(y + reach),
        )
    }

    /// The first pixel whose centre is at or past `at`.
    #[inline(always)]
    pub(crate) fn column(at: i32) -> i32 {
        (at + 31) >> SUB
    }

    /// Half the chord of a circle at `offset` from its centre: a length not above it, and one not below.
    #[inline]
    pub(crate) fn half_chord(radius_squared: i32, offset: i32) -> (i32, i32) {
        root_bounds(radius_squared - offset * offset)
    }
}

/// Pixels stretched over part of the device.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Stamp {
    /// One to one, from this corner.
    Copy(i32, i32),
    /// From the unit square, through this transform.
    Mapped(Transform),
}

impl Stamp {
    /// How an image lands, and the pixels that it may change.
    #[inline(never)]
    pub(crate) fn image(
        image: &Image<'_>,
        area: &Rect,
        sampling: Sampling,
        transform: &Transform,
    ) -> (Self, PixelRect) {
        match Self::plain_corner(image, area, sampling, transform) {
            Some((x, y)) => Self::copy(x, y, image.ink()),
            None => Self::general(
                [image.width().into(), image.height().into()],
                image.ink(),
                area,
                sampling != Sampling::Smooth,
                transform,
            ),
        }
    }

    /// Where an image lands, if it is plain to see that it is one to one, as a tile's is.
    #[inline(always)]
    pub(crate) fn plain_corner(
        image: &Image<'_>,
        area: &Rect,
        sampling: Sampling,
        transform: &Transform,
    ) -> Option<(i32, i32)> {
        let fits = |min: Fixed, max: Fixed, side: u16| {
            max.to_bits().checked_sub(min.to_bits()) == Some((u32::from(side) << 16).min(i32::MAX as u32) as i32)
        };
        let plain = sampling != Sampling::Smooth && transform.is_translation();
        (plain && fits(area.min.x, area.max.x, image.width()) && fits(area.min.y, area.max.y, image.height())).then(
            || {
                let corner = area.min + transform.origin;
                (corner.x.round(), corner.y.round())
            },
        )
    }

    /// How a glyph lands, and the pixels that it may change.
    pub(crate) fn glyph(glyph: &Glyph<'_>, at: Point, scale: Fixed, transform: &Transform) -> (Self, PixelRect) {
        let [width, height] = [glyph.width, glyph.height].map(i32::from);
        let (size, whole) = (Point::new(width, height), PixelRect::new(0, 0, width, height));
        let area = Rect::new(at, if scale == Fixed::ONE { size } else { size * scale });
        // A hard edge is what moves it to a whole pixel.
        let drift = transform.apply(area.max) - transform.apply(area.min) - size;
        let one_to_one = transform.is_upright() && drift.x.abs().max(drift.y.abs()) < Fixed::ONE / 64;
        if one_to_one {
            let corner = transform.apply(at);
            return Self::copy(corner.x.round(), corner.y.round(), whole);
        }
        Self::general([width, height], whole, &area, false, transform)
    }

    #[inline(always)]
    fn copy(x: i32, y: i32, ink: PixelRect) -> (Self, PixelRect) {
        (Self::Copy(x, y), PixelRect::new(ink.left + x, ink.top + y, ink.right + x, ink.bottom + y))
    }

    #[inline(never)]
    fn general(size: [i32; 2], ink: PixelRect, area: &Rect, hard: bool, transform: &Transform) -> (Self, PixelRect) {
        let (mut min, mut max) = (transform.apply(area.min), transform.apply(area.max));
        if hard {
            (min, max) = (min.rounded(), max.rounded());
        }
        if transform.is_upright() && max - min == size.into() && (hard || min == min.rounded()) {
            return Self::copy(min.x.round(), min.y.round(), ink);
        }
        let unit = match transform.is_upright() {
            true => Transform { origin: min, ..Transform::stretch(max - min) },
            false => Transform { origin: area.min, ..Transform::stretch(area.size()) }.then(transform),
        };
        (Self::Mapped(unit), if area.is_empty() { PixelRect::EMPTY } else { mapped_bounds(size, ink, &unit, hard) })
    }
}

fn mapped_bounds([width, height]: [i32; 2], ink: PixelRect, unit: &Transform, hard: bool) -> PixelRect {
    if ink.is_empty() {
        return PixelRect::EMPTY;
    }
    // A filter reaches half a texel past the ink. Short divisions do: no side is over 2^16.
    let share = |halves: i32, side: i32| Fixed::from_bits((halves << 13) / side.max(1) * 4);
    let min = Point::new(share(2 * ink.left - 1, width), share(2 * ink.top - 1, height));
    let max = Point::new(share(2 * ink.right + 1, width), share(2 * ink.bottom + 1, height));
    let reach = unit.bounds(Rect { min, max }.grown(Fixed::from_bits(4))).pixels_touched();
    if hard { reach.intersection(unit.bounds(Rect::new((0, 0), (1, 1))).pixels_touched()) } else { reach }
}

/// The pixels of the dot at `x` in a row.
pub(crate) fn dot(row: &DotRow<'_>, x: i16, transform: &Transform) -> PixelRect {
    let half = Fixed::from(row.size).half();
    let side = (Fixed::from(row.size) * transform.mean_scale()).round().max(row.size.min(1).into());
    let center = transform.apply(Point::new(x, row.y) + (half, half));
    let [left, top] = [center.x, center.y].map(|at| (at - Fixed::from(side).half()).round());
    PixelRect::new(left, top, left + side, top + side)
}

/// A circle on the device that holds the ink of one layer of a stack.
#[inline(always)]
pub(crate) fn puff(Circle { center, radius }: Circle, transform: &Transform) -> Circle {
    if transform.is_translation() {
        return Circle::new(center + transform.origin, radius);
    }
    Circle::new(transform.apply(center), radius * longest_stretch(transform))
}

#[inline(never)]
fn longest_stretch(transform: &Transform) -> Fixed {
    uniform_scale(transform).unwrap_or_else(|| transform.x_axis.length() + transform.y_axis.length())
}

/// Log₂ of the distance between the samples of a stack, from 0 to 4.
pub(crate) fn grid_bits(stack: &MaskStack<'_>, transform: &Transform) -> u32 {
    let (mut smallest, mut total, mut count) = (i32::MAX, 0_i32, 0);
    for size in stack.layers.iter().map(|layer| layer.size().floor()).filter(|&size| size > 0) {
        (smallest, total, count) = (smallest.min(size), total.saturating_add(size), count + 1);
    }
    // The error is that of all the layers together, so their mean sets the grid, unless that leaves one far too coarse.
    let size = (total / count.max(1)).min(smallest.saturating_add(smallest / 8));
    let (size, detail) = ((transform.mean_scale() * size).floor(), i32::from(stack.mask.detail()));
    (1..=4).take_while(|bits| detail << bits <= size).count() as u32
}
