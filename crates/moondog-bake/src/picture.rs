//! Reading picture files.

use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::{Error, Files, Result};

/// A picture in memory, with straight alpha.
pub type Pixmap = image::RgbaImage;

/// What a PNG's colour profile and text may unpack to.
const METADATA_BYTES: u64 = 32 << 20;

/// The result of decoding, whose error is the cause of one about the file.
type Decoded<T> = std::result::Result<T, String>;

impl Files {
    /// The longest side of a picture, in pixels.
    pub const MAX_PICTURE_SIDE: u32 = 16_384;

    /// The most frames in an animation or a sprite sheet.
    pub const MAX_FRAMES: u32 = 4096;

    /// The most pixels in all the frames of an animation together.
    pub const MAX_ANIMATION_PIXELS: u64 = 1 << 26;

    /// Reads a PNG, JPEG, BMP or the first frame of a GIF, whatever its name, and turns it upright.
    pub fn picture(&mut self, path: &Path) -> Result<Pixmap> {
        still(&self.bytes(path)?).map_err(|cause| Error::new(path, cause))
    }

    /// Reads each frame of a GIF or an animated PNG, with its time in milliseconds. Any other picture is one frame.
    pub fn animation(&mut self, path: &Path) -> Result<Vec<(Pixmap, u32)>> {
        frames(&self.bytes(path)?).map_err(|cause| Error::new(path, cause))
    }
}

fn format(bytes: &[u8]) -> Decoded<ImageFormat> {
    let known = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    known.ok_or_else(|| "this is not a PNG, JPEG, BMP or GIF picture".to_owned())
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the picture is damaged or cut off: {cause}")
}

fn explain(error: ImageError) -> String {
    match error {
        ImageError::Limits(_) => format!("its notes unpack to over the limit of {} MB", METADATA_BYTES >> 20),
        ImageError::Unsupported(cause) => cause.to_string(),
        cause => damaged(cause),
    }
}

fn check_size((width, height): (u32, u32)) -> Decoded<()> {
    let limit = Files::MAX_PICTURE_SIDE;
    match (width.min(height), width.max(height)) {
        (0, _) => Err("the picture has no pixels".to_owned()),
        (_, side) if side > limit => Err(format!("{width}x{height} is over the limit of {limit} pixels a side")),
        _ => Ok(()),
    }
}

fn metadata_limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(METADATA_BYTES);
    limits
}

fn still(bytes: &[u8]) -> Decoded<Pixmap> {
    let format = format(bytes)?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    match format {
        ImageFormat::Png => reader.limits(metadata_limits()),
        ImageFormat::Jpeg if !jpeg_is_whole(bytes) => return Err(damaged("it has no end marker")),
        ImageFormat::Gif => measure_gif(bytes, 1)?,
        _ => {}
    }
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size((width, height))?;
    // Each block of 64 pixels takes at least one bit, and the decoder would make up those that are not there.
    if format == ImageFormat::Jpeg && bytes.len() < (width * height / 512) as usize {
        return Err(damaged(format!("it is too short for {width}x{height} pixels")));
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(explain)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// The decoder fills the rest of a cut-off JPEG with grey, and says nothing.
fn jpeg_is_whole(mut bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // A thumbnail has an end marker too, so the segments before the scan are stepped over.
    loop {
        bytes = match *bytes {
            [0xff, START_OF_SCAN, ..] => return bytes.windows(2).any(|pair| pair == END_OF_IMAGE),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default()
            }
            [_, ref rest @ ..] => rest,
            [] => return false,
        }
    }
}

fn check_animation(frames: u64, pixels: u64) -> Decoded<()> {
    if frames > Files::MAX_FRAMES.into() {
        Err(format!("it has more frames than the limit of {}", Files::MAX_FRAMES))
    } else if frames > 1 && pixels > Files::MAX_ANIMATION_PIXELS {
        Err(format!("its frames unpack to more pixels than the limit of {}", Files::MAX_ANIMATION_PIXELS))
    } else {
        Ok(())
    }
}

/// Checks the first `wanted` frames against the limits, without unpacking any.
fn measure_gif(bytes: &[u8], wanted: u64) -> Decoded<()> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let (width, height, mut pixels) = (decoder.width(), decoder.height(), 0);
    check_size((width.into(), height.into()))?;
    for count in 1..=wanted {
        let Some(frame) = decoder.next_frame_info().map_err(damaged)? else { break };
        // A frame may reach outside the picture, and is unpacked whole.
        let size = (u32::from(width.max(frame.width)), u32::from(height.max(frame.height)));
        check_size(size)?;
        pixels += u64::from(size.0 * size.1);
        check_animation(count, pixels)?;
    }
    Ok(())
}

/// Whether a PNG is animated. If so, it is checked against the limits.
fn measure_png(bytes: &[u8]) -> Decoded<bool> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    check_size(decoder.read_header_info().map_err(damaged)?.size())?;
    let reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    let frames = reader.info().animation_control().map_or(1, |animation| u64::from(animation.num_frames));
    check_animation(frames, frames * u64::from(width * height))?;
    Ok(frames > 1)
}

fn frames(bytes: &[u8]) -> Decoded<Vec<(Pixmap, u32)>> {
    let frames = match format(bytes)? {
        ImageFormat::Gif => {
            measure_gif(bytes, u64::MAX)?;
            GifDecoder::new(Cursor::new(bytes)).map_err(explain)?.into_frames()
        }
        ImageFormat::Png if measure_png(bytes)? => {
            let decoder = PngDecoder::with_limits(Cursor::new(bytes), Limits::default());
            decoder.and_then(PngDecoder::apng).map_err(explain)?.into_frames()
        }
        _ => return Ok(vec![(still(bytes)?, browser_delay(0))]),
    };
    let timed = |frame: image::Frame| {
        let delay = std::time::Duration::from(frame.delay());
        (frame.into_buffer(), browser_delay((delay.as_secs_f64() * 1000.0).round() as u32))
    };
    let frames: Vec<_> = frames.map(|frame| frame.map(timed).map_err(explain)).collect::<Decoded<_>>()?;
    if frames.is_empty() { Err(damaged("it has no frames")) } else { Ok(frames) }
}

/// Browsers show a frame of 10 ms or less for 100, and animations are made to look right in browsers.
fn browser_delay(ms: u32) -> u32 {
    if ms <= 10 { 100 } else { ms }
}
