use core::hash::Hash;

use crate::art::Sprite;
use crate::{Batch, Circle, Color, DrawTarget, Fixed, Footprint, Paint, Point, Rect, Shape, Transform, content_id};

/// What a scene draws with. Every [`DrawTarget`] is one.
///
/// A scene need not name `DrawTarget`, so your file can import the embedded-graphics trait of that name.
///
/// ```
/// # use moondog_core::*;
/// fn badge(canvas: &mut impl Canvas) {
///     canvas.transformed(&Transform::rotate(Angle::degrees(10)).then_translate((60, 40)), |canvas| {
///         canvas.fill(RoundedRect::new(Rect::centered((0, 0), (80, 40)), 8), Color::hex(0xf1513b));
///         canvas.faded(0.5, |canvas| canvas.stroke(Line::new((-30, 0), (30, 0)), 3, Color::WHITE));
///     });
/// }
/// ```
pub trait Canvas: DrawTarget + Sized {
    /// Paints everything inside the clip: at first, the whole screen.
    #[inline]
    fn clear<'p>(&mut self, paint: impl Into<Paint<'p>>) {
        self.fill_clip(&paint.into());
    }

    /// Fills a shape.
    #[inline]
    fn fill<'p>(&mut self, shape: impl Shape, paint: impl Into<Paint<'p>>) {
        shape.fill(self, &paint.into());
    }

    /// Strokes a shape, with round caps and joins.
    #[inline]
    fn stroke<'p>(&mut self, shape: impl Shape, width: impl Into<Fixed>, paint: impl Into<Paint<'p>>) {
        shape.stroke(self, width.into(), &paint.into());
    }

    /// Draws a point of light that fades out at `radius`.
    #[inline]
    fn glow(&mut self, center: impl Into<Point>, radius: impl Into<Fixed>, color: Color) {
        self.draw_glow(&Circle::new(center, radius), color);
    }

    /// Draws the glow that `work_out` gives, and does not call it for a band that the glow is not in.
    #[inline(always)]
    fn glow_with(&mut self, work_out: impl FnOnce() -> (Circle, Color)) {
        if !self.pass_over() {
            let (circle, color) = work_out();
            self.draw_glow(&circle, color);
        }
    }

    /// Draws an image or vector art at its own size, with its top left corner at `at`.
    #[inline]
    fn sprite(&mut self, sprite: &impl Sprite, at: impl Into<Point>) {
        sprite.draw(self, &Transform::translate(at));
    }

    /// Draws an image or vector art in the middle of `area`, as large as fits without stretching it.
    #[inline]
    fn sprite_in(&mut self, sprite: &impl Sprite, area: Rect) {
        // Only a band that the sprite touches pays for the divisions.
        self.group(|canvas| {
            let (size, room) = (sprite.size(), area.size());
            let scale = (room.x / size.x).min(room.y / size.y).max(Fixed::ZERO);
            sprite.draw(canvas, &Transform::scale(scale).then_translate(area.center() - size * scale.half()));
        });
    }

    /// Draws text, placed about `at` as `style` says. Each glyph is a command, so a changed digit repaints alone.
    fn text(&mut self, text: impl crate::Text, at: impl Into<Point>, style: &crate::TextStyle<'_>) {
        self.group(|canvas| style.draw(canvas, &text, at.into()));
    }

    /// Draws commands that belong together.
    ///
    /// A band that the group does not touch skips it at once, and commands that come and go inside it cause no
    /// repainting outside it. Every method that takes a closure makes a group.
    #[inline]
    fn group(&mut self, draw: impl FnOnce(&mut Self)) {
        if let Some(bookmark) = self.begin_group() {
            draw(self);
            self.end_group(bookmark);
        }
    }

    /// Draws through `transform`, and then any transforms outside it.
    #[inline]
    fn transformed(&mut self, transform: &Transform, draw: impl FnOnce(&mut Self)) {
        self.group(|canvas| {
            let outer = canvas.placement().transform;
            canvas.placement().transform = transform.then(&outer);
            draw(canvas);
            canvas.placement().transform = outer;
        });
    }

    /// Draws only inside `rect`, rounded to whole device pixels. A turned rectangle clips to the box round it.
    #[inline]
    fn clipped(&mut self, rect: Rect, draw: impl FnOnce(&mut Self)) {
        self.group(|canvas| {
            let placement = canvas.placement();
            let outer = placement.clip;
            placement.clip = outer.intersection(placement.transform.bounds(rect).pixels_rounded());
            if !rect.is_empty() {
                draw(canvas);
            }
            canvas.placement().clip = outer;
        });
    }

    /// Draws with the alpha of each command times `opacity`, from 0 to 1. Commands that overlap show through.
    #[inline]
    fn faded(&mut self, opacity: impl Into<Fixed>, draw: impl FnOnce(&mut Self)) {
        self.group(|canvas| {
            let outer = canvas.placement().opacity;
            canvas.placement().opacity = Color::multiply(outer, opacity.into().to_alpha());
            draw(canvas);
            canvas.placement().opacity = outer;
        });
    }

    /// Draws any number of commands, such as tiles or particles, that are tracked as one.
    ///
    /// `draw` is given the area being painted, and may leave out whatever does not touch it. The commands stay inside
    /// `bounds`. `state` must hold all that they depend on: while it is the same, they are not repainted.
    #[inline]
    fn batch(&mut self, state: &impl Hash, bounds: Rect, footprint: Footprint, draw: impl FnOnce(&mut Self, Rect)) {
        let Some((bookmark, wanted)) = self.begin_batch(&Batch { id: content_id(state), bounds, footprint }) else {
            return;
        };
        let outer = self.placement().clip;
        if let Some(area) = self.placement().narrow(&bounds, &wanted) {
            draw(self, area);
        }
        self.placement().clip = outer;
        self.end_batch(bookmark);
    }
}

impl<T: DrawTarget> Canvas for T {}
