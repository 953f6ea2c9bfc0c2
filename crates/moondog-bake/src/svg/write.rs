//! Writes a drawing in the layout that [`Vector`] documents.

use kurbo::{Affine, Shape as _};
use moondog_core::art::Vector;
use moondog_core::{Color, GradientKind, Segment};

use super::drawing::Drawing;
use super::outlines::{reach, too_far};
use super::paint::Fill;
use crate::blob::BlobWriter;
use crate::outline::{extent, segments};

pub(super) fn blob(drawing: &Drawing) -> Result<Vec<u8>, String> {
    let fraction_bits = fraction_bits(drawing)?;
    let to_units = Affine::scale(f64::from(1 << fraction_bits));
    let write_extent = |blob: &mut BlobWriter, bounds: kurbo::Rect| {
        blob.bytes(extent(&(to_units * bounds.to_path(1.0))).map(i16::to_le_bytes).as_flattened());
    };
    let base = drawing.shapes.iter().find(|shape| shape.tint).map_or(Color::BLACK, |shape| shape.fill.first_color());

    let mut blob = BlobWriter::new(Vector::MAGIC);
    blob.fixed(drawing.size.width).fixed(drawing.size.height).bytes(bytemuck::bytes_of(&base));
    blob.u16(drawing.shapes.len() as u16).u16(drawing.parts.len() as u16).u8(fraction_bits);

    // What the tables point to: where each pointer is, and the bytes that follow the tables for it.
    let mut pointed: Vec<(usize, Vec<u8>)> = Vec::new();
    for part in &drawing.parts {
        write_extent(&mut blob, part.bounds);
        blob.u16(part.shapes.start as u16).u16(part.shapes.len() as u16);
        pointed.push((blob.pointer(), [&[part.name.len() as u8], part.name.as_bytes()].concat()));
    }
    for shape in &drawing.shapes {
        let segments = segments(&(to_units * &shape.outline), 1.0);
        let count = u16::try_from(segments.len());
        let count = count.map_err(|_| format!("a shape is over the limit of {} segments", u16::MAX))?;
        write_extent(&mut blob, shape.bounds);
        pointed.push((blob.pointer(), bytemuck::cast_slice(&segments).to_vec()));
        let flags = u8::from(shape.tint) | u8::from(shape.even_odd) << 1;
        match &shape.fill {
            Fill::Solid(color) => _ = blob.u16(count).u8(0).u8(flags).bytes(bytemuck::bytes_of(color)),
            Fill::Gradient { kind, space, stops } => {
                blob.u16(count).u8(if *kind == GradientKind::Linear { 1 } else { 2 }).u8(flags);
                let space = space.as_coeffs().map(|term| moondog_core::Fixed::from(term).to_bits().to_le_bytes());
                let record = [space.as_flattened(), &[stops.len() as u8], bytemuck::cast_slice(stops)].concat();
                pointed.push((blob.pointer(), record));
            }
        }
    }
    for (pointer, bytes) in pointed {
        blob.point_here(pointer).bytes(&bytes);
    }
    Ok(blob.finish())
}

/// The finest unit in which every point still fits a segment.
fn fraction_bits(drawing: &Drawing) -> Result<u8, String> {
    let boxes = drawing.shapes.iter().map(|shape| shape.outline.control_box());
    let boxes = boxes.chain(drawing.parts.iter().map(|part| part.bounds)).chain([drawing.size.to_rect()]);
    let farthest = boxes.map(reach).fold(0.0, f64::max);
    let fits = |&bits: &u8| farthest * f64::from(1 << bits) <= Segment::LIMIT.into();
    (0..=16).rfind(fits).ok_or_else(|| too_far(farthest))
}
