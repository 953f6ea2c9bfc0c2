//! The pup's gallop. Firmware does this in its build script, and includes the bytes.

use image::imageops::crop_imm;

/// A sheet of the six frames in `pup.svg`.
pub(crate) fn bake() -> moondog_bake::Result<Vec<u8>> {
    let strip = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/side_scroller/pup.svg");
    let strip = moondog_bake::Files::default().svg_picture(strip.as_ref(), 6 * 144, 112)?;
    let frames: Vec<_> = (0..6).map(|frame| crop_imm(&strip, frame * 144, 0, 144, 112).to_image()).collect();
    Ok(moondog_bake::bake_sheet(&frames))
}
