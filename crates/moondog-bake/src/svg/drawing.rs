//! Flattens an SVG's tree into a list of filled shapes, and names what cannot be kept.

use std::collections::BTreeSet;
use std::ops::Range;

use kurbo::{Affine, BezPath, Rect, Shape as _, Size};
use moondog_core::Segment;
use resvg::usvg::{self, Node};

use super::outlines::{affine, bez_path, quadratic, reach, stroked, too_far};
use super::paint::Fill;

/// How far a curve may stray, as a share of the drawing's longer side: a tenth of a pixel at 160 pixels.
const TOLERANCE: f64 = 0.1 / 160.0;

/// Shapes and parts are counted in 16 bits.
const MOST_SHAPES: usize = u16::MAX as usize - 1;

/// Everything is in the coordinates of the whole drawing.
#[derive(Default)]
pub(super) struct Drawing {
    pub size: Size,
    /// Back to front.
    pub shapes: Vec<Shape>,
    /// The first is the whole.
    pub parts: Vec<Part>,
    pub losses: BTreeSet<String>,
}

pub(super) struct Shape {
    /// Lines and quadratic curves only.
    pub outline: BezPath,
    pub bounds: Rect,
    pub even_odd: bool,
    pub tint: bool,
    pub fill: Fill,
}

pub(super) struct Part {
    pub name: String,
    pub shapes: Range<usize>,
    pub bounds: Rect,
}

/// What a node takes from the groups round it.
#[derive(Clone, Copy)]
struct Inherited<'a> {
    transform: Affine,
    opacity: f32,
    tint: bool,
    /// The nearest id, by which a warning says where.
    id: &'a str,
}

impl Drawing {
    pub(super) fn read(tree: &usvg::Tree) -> Result<Self, String> {
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        let mut drawing = Self { size, ..Self::default() };
        let outermost = Inherited { transform: Affine::IDENTITY, opacity: 1.0, tint: false, id: "" };
        drawing.add_group(tree.root(), outermost)?;
        let shapes = 0..drawing.shapes.len();
        let bounds = drawing.bounds(shapes.clone()).unwrap_or_default();
        drawing.parts.insert(0, Part { name: String::new(), shapes, bounds });
        Ok(drawing)
    }

    fn bounds(&self, shapes: Range<usize>) -> Option<Rect> {
        self.shapes[shapes].iter().map(|shape| shape.bounds).reduce(|all, one| all.union(one))
    }

    fn lose(&mut self, id: &str, loss: &str) {
        self.losses.insert(if id.is_empty() { loss.to_owned() } else { format!("in \"{id}\", {loss}") });
    }

    /// Returns the box round the node's geometry, seen or not.
    fn add_node<'a>(&mut self, node: &'a Node, mut inherited: Inherited<'a>) -> Result<Option<Rect>, String> {
        let (name, first) = (node.id(), self.shapes.len());
        if !name.is_empty() {
            inherited = Inherited { tint: inherited.tint || name.starts_with("tint"), id: name, ..inherited };
        }
        let place = match node {
            Node::Group(group) => self.add_group(group, inherited)?,
            Node::Path(path) => Some(self.add_path(path, inherited)?),
            Node::Image(_) | Node::Text(_) => None,
        };
        if name.len() > u8::MAX.into() {
            self.lose("", "an id of over 255 bytes names no part");
        } else if !name.is_empty() {
            let shapes = first..self.shapes.len();
            let bounds = self.bounds(shapes.clone()).or(place).unwrap_or_default();
            self.parts.push(Part { name: name.to_owned(), shapes, bounds });
        }
        if self.shapes.len().max(self.parts.len()) > MOST_SHAPES {
            return Err(format!("it is over the limit of {MOST_SHAPES} shapes or ids"));
        }
        Ok(place)
    }

    fn add_group<'a>(&mut self, group: &'a usvg::Group, outer: Inherited<'a>) -> Result<Option<Rect>, String> {
        let (transform, opacity) = (outer.transform * affine(group.transform()), group.opacity().get());
        let (first, mut place) = (self.shapes.len(), None::<Rect>);
        for child in group.children() {
            let child = self.add_node(child, Inherited { transform, opacity: outer.opacity * opacity, ..outer })?;
            place = place.into_iter().chain(child).reduce(|all, one| all.union(one));
        }
        // A shape's own filter or opacity becomes a nameless group round it.
        let id = match group.children() {
            [only] if group.id().is_empty() && !only.id().is_empty() => only.id(),
            _ => outer.id,
        };
        let losses = [
            (!group.filters().is_empty(), "a filter is left out"),
            (group.mask().is_some(), "a mask is left out"),
            (group.clip_path().is_some(), "a clip path is left out"),
            (group.blend_mode() != usvg::BlendMode::Normal, "a blend mode is left out"),
            (
                opacity < 1.0 && any_overlap(&self.shapes[first..]),
                "group opacity applies to each shape, so those that overlap show through each other",
            ),
        ];
        losses.into_iter().filter(|&(lost, _)| lost).for_each(|(_, loss)| self.lose(id, loss));
        Ok(place)
    }

    fn add_path(&mut self, path: &usvg::Path, inherited: Inherited<'_>) -> Result<Rect, String> {
        let (outline, tolerance) = (bez_path(path.data()), self.size.max_side() * TOLERANCE);
        let place = (inherited.transform * &outline).bounding_box();
        // An enormous arc comes as a great many curves, so it is refused before any work is spent on them. The exact
        // limit is checked later, when shapes that leave no ink have gone.
        if path.is_visible() && reach(place) > 1000.0 * f64::from(Segment::LIMIT) {
            return Err(too_far(reach(place)));
        }
        let mut layers = Vec::new();
        if let Some(fill) = path.fill() {
            layers.push((outline.clone(), fill.paint(), fill.opacity(), fill.rule() == usvg::FillRule::EvenOdd));
        }
        if let Some(stroke) = path.stroke() {
            let edge = stroked(&outline, stroke, tolerance / inherited.transform.spectral_norm())?;
            layers.push((edge, stroke.paint(), stroke.opacity(), false));
        }
        if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
            layers.reverse();
        }
        for (outline, paint, opacity, even_odd) in layers.into_iter().filter(|_| path.is_visible()) {
            let opacity = opacity.get() * inherited.opacity;
            let fill = Fill::new(paint, opacity, inherited.transform, |loss| self.lose(inherited.id, loss));
            let outline = quadratic(&(inherited.transform * outline), tolerance);
            let bounds = outline.bounding_box();
            if let Some(fill) = fill.filter(|fill| fill.is_visible() && !bounds.is_zero_area()) {
                self.shapes.push(Shape { outline, bounds, even_odd, tint: inherited.tint, fill });
            }
        }
        Ok(place)
    }
}

/// Whether the boxes of any two shapes share some area.
fn any_overlap(shapes: &[Shape]) -> bool {
    let mut boxes: Vec<Rect> = shapes.iter().map(|shape| shape.bounds).collect();
    boxes.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    boxes.iter().enumerate().any(|(index, one)| {
        let mut beside = boxes[index + 1..].iter().take_while(|other| other.x0 < one.x1);
        beside.any(|other| other.y0 < one.y1 && one.y0 < other.y1)
    })
}
