//! The canvas's pixels.

use js_sys::{Object, Reflect};
use moondog_core::{PixelRect, Scene, Viewport};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::format::Painter;
use crate::{Error, Format, Result};

/// The work that a [`Mount`](crate::Mount) has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// The frames drawn, with those in which nothing had changed.
    pub frames: u64,
    /// The pixels painted and uploaded.
    pub pixels: u64,
}

/// A picture in our memory, and the canvas that shows it.
pub(crate) struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    pub(crate) format: Format,
    /// The painter and the area that it is for. With none, the next frame starts afresh.
    painter: Option<(Box<dyn Painter>, PixelRect)>,
    picture: Vec<u32>,
    changed: Vec<PixelRect>,
    pub(crate) totals: Totals,
}

/// The 2D context of `canvas`, with one of its options set.
pub(crate) fn context(canvas: &HtmlCanvasElement, option: &str, value: bool) -> Result<CanvasRenderingContext2d> {
    let options = Object::new();
    Reflect::set(&options, &option.into(), &value.into())?;
    let context = canvas.get_context_with_context_options("2d", &options)?;
    Ok(context.ok_or_else(|| Error::new("this canvas already has a context that is not 2D"))?.unchecked_into())
}

impl Surface {
    pub(crate) fn new(canvas: &HtmlCanvasElement) -> Result<Self> {
        let (context, (painter, picture, changed, totals)) = (context(canvas, "alpha", false)?, Default::default());
        Ok(Self { canvas: canvas.clone(), context, format: Format::FULL, painter, picture, changed, totals })
    }

    /// Makes the next frame paint and upload everything.
    pub(crate) fn reset(&mut self) {
        self.painter = None;
    }

    /// Shows `scene` as last updated for `view`.
    pub(crate) fn draw(&mut self, scene: &mut dyn Scene, view: Viewport) -> Result {
        let (whole, width, height) = (view.pixels(), view.width.into(), view.height.into());
        if whole.is_empty() {
            return Ok(());
        }
        self.painter.take_if(|(_, area)| *area != whole);
        let (painter, _) = self.painter.get_or_insert_with(|| {
            self.canvas.set_width(width);
            self.canvas.set_height(height);
            self.picture.resize(whole.area(), 0);
            ((self.format.painter)(view), whole)
        });
        self.changed.clear();
        painter.paint(scene, &mut self.picture, &mut self.changed);
        self.totals.frames += 1;
        if self.changed.is_empty() {
            return Ok(());
        }
        // This is a view of our memory, not a copy. It lasts only until the memory grows, so each frame makes its own.
        let image =
            ImageData::new_with_u8_clamped_array_and_sh(Clamped(bytemuck::cast_slice(&self.picture)), width, height)?;
        for area in &self.changed {
            let [left, top, width, height] =
                [area.left, area.top, area.width() as i32, area.height() as i32].map(f64::from);
            self.context.put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                &image, 0.0, 0.0, left, top, width, height,
            )?;
            self.totals.pixels += area.area() as u64;
        }
        Ok(())
    }
}
