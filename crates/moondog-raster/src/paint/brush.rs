//! A paint made ready for one band. A pixel's colour depends on its place and coverage, never on the span it is in.

use core::marker::PhantomData;

use moondog_core::{Color, Gradient, Paint, PixelRect, Placement, content_id};

use super::surface::Surface;
use super::workspace::Table;
use crate::PixelFormat;
use crate::format::{each_pixel, out_of_256};

/// One colour, for single pixels. They are not dithered: at an edge or in a speck, nobody could tell.
#[derive(Clone, Copy)]
pub(crate) struct Flat<F> {
    format: PhantomData<F>,
    spread: u32,
    /// Multiplies every coverage: the alpha times the opacity, out of 256.
    strength: u32,
}

impl<F: PixelFormat> Flat<F> {
    #[inline(never)]
    pub(crate) fn new(color: Color, opacity: u8) -> Self {
        let alpha = u32::from(Color::multiply(color.a, opacity));
        Self { format: PhantomData, spread: F::flat(color), strength: out_of_256(alpha) }
    }

    #[inline(always)]
    fn alpha(self, coverage: u32) -> u32 {
        (coverage * self.strength) >> 8
    }

    #[inline(always)]
    pub(crate) fn spread(self) -> u32 {
        self.spread
    }

    /// Its spread, if a coverage is all the alpha that there is.
    #[inline(always)]
    pub(crate) fn opaque(self) -> Option<u32> {
        (self.strength == 256).then_some(self.spread)
    }

    #[inline(always)]
    pub(crate) fn weight(self, coverage: u32) -> u32 {
        F::scaled_weight(coverage * self.strength)
    }

    /// Paints a pixel with a coverage of 0 to 255.
    #[inline(always)]
    pub(crate) fn pixel(self, pixel: &mut F::Pixel, coverage: u32) {
        *pixel = F::mix(*pixel, self.spread, self.weight(coverage), F::HALF);
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Brush<'a, F: PixelFormat> {
    format: F,
    /// The colour; or, under a gradient, only its strength.
    flat: Flat<F>,
    gradient: Option<&'a Table<F>>,
}

impl<'a, F: PixelFormat> Brush<'a, F> {
    #[inline(always)]
    pub(crate) fn new(format: F, paint: &Paint<'_>, placement: &Placement, tables: &'a mut [Table<F>]) -> Self {
        let (color, gradient) = match paint {
            Paint::Solid(color) => (*color, None),
            Paint::Gradient(gradient) => (Color::BLACK, Some(Self::table(gradient, placement, tables))),
        };
        Self { gradient, ..Self::solid(format, color, placement.opacity) }
    }

    #[inline(never)]
    pub(crate) fn table(gradient: &Gradient<'_>, placement: &Placement, tables: &'a mut [Table<F>]) -> &'a Table<F> {
        Table::get(tables, content_id(&(gradient, placement.transform)), |table| {
            table.set_gradient(gradient, &placement.transform)
        })
    }

    #[inline(always)]
    pub(crate) fn solid(format: F, color: Color, opacity: u8) -> Self {
        Self { format, flat: Flat::new(color, opacity), gradient: None }
    }

    /// Its colour, unless it is a gradient.
    #[inline(always)]
    pub(crate) fn flat(&self) -> Option<Flat<F>> {
        self.gradient.is_none().then_some(self.flat)
    }

    /// The colour of row `y`, if it has only one.
    #[inline]
    pub(crate) fn flat_row(&self, y: i32) -> Option<Flat<F>> {
        let Some(table) = self.gradient else { return Some(self.flat) };
        let (fine, alpha) = table.ramp(table.geometry.row_level(y)?);
        let strength = self.flat.alpha(out_of_256(alpha.into()));
        Some(Flat { spread: F::round(fine, F::HALF), strength, ..self.flat })
    }

    /// Paints the pixel at (`x`, `y`), with a coverage of 0 to 255.
    #[inline(always)]
    pub(crate) fn pixel(&self, pixel: &mut F::Pixel, x: i32, y: i32, coverage: u32) {
        match self.gradient {
            None => self.flat.pixel(pixel, coverage),
            Some(table) => table.shade_pixel(pixel, x, y, self.flat.alpha(coverage)),
        }
    }

    /// Paints a span that starts at (`x`, `y`), with one coverage.
    #[inline(always)]
    pub(crate) fn span(&self, span: &mut [F::Pixel], x: i32, y: i32, coverage: u32) {
        match (self.gradient, self.flat.alpha(coverage)) {
            (None, 255) => self.format.fill(span, F::pack(self.flat.spread)),
            (_, alpha) => self.blend(span, x, y, alpha),
        }
    }

    #[inline(never)]
    fn blend(&self, span: &mut [F::Pixel], x: i32, y: i32, alpha: u32) {
        if let Some(table) = self.gradient {
            return table.shade(self.format, span, x, y, alpha);
        }
        let (spread, weight) = (self.flat.spread, F::weight(alpha));
        each_pixel!(self.format, span, x, y, 0.., |pixel, _, dither| *pixel = F::mix(*pixel, spread, weight, dither));
    }

    /// Paints all of `area`.
    #[inline(always)]
    pub(crate) fn area(&self, surface: &mut Surface<'_, F::Pixel>, area: PixelRect) {
        let opaque = self.flat.strength == 256;
        match self.gradient {
            None if opaque && area.width() == surface.stride => {
                self.format.fill(surface.block(area), F::pack(self.flat.spread))
            }
            Some(table) if opaque && table.geometry.has_opaque_rows() => {
                surface.rows(area).zip(area.top..).for_each(|(row, y)| table.shade_row(self.format, row, area.left, y));
            }
            _ => surface.rows(area).zip(area.top..).for_each(|(row, y)| self.span(row, area.left, y, 255)),
        }
    }
}
