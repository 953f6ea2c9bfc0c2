//! Drawing a scene as canvas pixels, in full colour or as a panel shows it.

use std::convert::Infallible;
use std::fmt;

use embedded_graphics_core::Pixel;
use embedded_graphics_core::pixelcolor::{BinaryColor, Rgb888, RgbColor};
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Size};
use embedded_graphics_core::primitives::Rectangle;
use moondog_core::{PixelRect, Scene, Viewport};
use moondog_embedded_graphics::{Depth, HostPresenter, Panel, PanelColor};
use moondog_raster::{HostRenderer, Rgba8, Screen};

/// A call to `putImageData` takes about as long as painting and uploading this many more pixels.
const UPLOAD_COST: u16 = 512;
/// The rows in a panel's band buffer.
const BAND_ROWS: usize = 32;

/// The colours that a [`Mount`](crate::Mount) draws in. Only the formats that a program names are linked.
///
/// ```
/// use embedded_graphics_core::pixelcolor::Gray4;
///
/// let greys = moondog_web::Format::of::<Gray4>();
/// ```
#[derive(Clone, Copy)]
pub struct Format {
    pub(crate) one_bit: bool,
    pub(crate) painter: fn(Viewport) -> Box<dyn Painter>,
}

impl Format {
    /// 24-bit colour, undithered.
    pub const FULL: Self = Self {
        one_bit: false,
        painter: |view| {
            let screen = Screen { window_cost: UPLOAD_COST, ..Screen::new(view.width, view.height) };
            Box::new(HostRenderer::new(Rgba8::new(), screen))
        },
    };

    /// One bit a pixel: white on black.
    pub const MONO: Self = Self::of::<BinaryColor>();

    /// What an embedded-graphics display of colour `C` shows, drawn by the code that firmware runs.
    pub const fn of<C: PanelColor + 'static>() -> Self {
        Self {
            one_bit: matches!(C::DEPTH, Depth::Mono),
            painter: |view| Box::new(HostPresenter::<C>::with_capacities(Panel::new(view.width, view.height))),
        }
    }
}

impl fmt::Debug for Format {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Format").finish_non_exhaustive()
    }
}

/// Draws on pictures of one size.
pub(crate) trait Painter {
    /// Repaints what changed in `picture` from `scene` as last updated, and adds each rectangle of it to `changed`.
    fn paint(&mut self, scene: &mut dyn Scene, picture: &mut [u32], changed: &mut Vec<PixelRect>);
}

impl Painter for HostRenderer<Rgba8> {
    fn paint(&mut self, scene: &mut dyn Scene, picture: &mut [u32], changed: &mut Vec<PixelRect>) {
        let mut frame = self.frame(&scene);
        // The picture is made to the screen's size, so it is never too small.
        while let Ok(Some(area)) = frame.next_in_place(picture) {
            changed.push(area);
        }
        frame.finish();
    }
}

impl<C: PanelColor> Painter for HostPresenter<C> {
    fn paint(&mut self, scene: &mut dyn Scene, picture: &mut [u32], changed: &mut Vec<PixelRect>) {
        let view = self.viewport();
        let mut buffer = vec![Default::default(); usize::from(view.width) * BAND_ROWS];
        let mut glass = Glass { picture, view, color: std::marker::PhantomData };
        // The glass cannot fail, and the buffer holds whole rows.
        let _ = self.present_posed(&scene, &mut glass, &mut buffer, |band| changed.push(band));
    }
}

/// A display of colour `C` whose memory is canvas pixels. A presenter draws only whole windows within it.
struct Glass<'a, C> {
    picture: &'a mut [u32],
    view: Viewport,
    color: std::marker::PhantomData<C>,
}

impl<C> OriginDimensions for Glass<'_, C> {
    fn size(&self) -> Size {
        Size::new(self.view.width.into(), self.view.height.into())
    }
}

impl<C: PanelColor> DrawTarget for Glass<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(at, color)| self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), color))
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible> {
        let (Rectangle { top_left, size }, mut colors) = (area, colors.into_iter());
        let rows = self.picture.chunks_mut(self.view.width.into()).skip(top_left.y as usize).take(size.height as usize);
        for row in rows {
            for (pixel, color) in row[top_left.x as usize..][..size.width as usize].iter_mut().zip(&mut colors) {
                let color: Rgb888 = color.into();
                *pixel = u32::from_ne_bytes([color.r(), color.g(), color.b(), u8::MAX]);
            }
        }
        Ok(())
    }
}
