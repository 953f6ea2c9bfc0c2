//! The raw path: bands as bytes in wire order, for drivers that take a slice.

use core::future::poll_fn;
use core::mem;
use core::pin::pin;
use core::task::Poll;

use bytemuck::Pod;
use moondog_core::{CapacityError, Due, Instant, Scene};
use moondog_raster::Band;

use crate::presenter::Bands;
use crate::{BandPixel, ByteOrder, PresentError, Presenter, WireColor};

/// Where a band's bytes go on the screen. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its first column.
    pub x: u16,
    /// Its first row.
    pub y: u16,
    /// How many columns it has.
    pub width: u16,
    /// How many rows it has.
    pub height: u16,
    /// Whether nothing of its frame has been sent yet: the time to wait for the tearing signal.
    pub is_first: bool,
}

/// A way to a panel that sends one buffer by DMA while the other is drawn in, for [`Presenter::stream`].
///
/// It owns both buffers, because a HAL's transfer takes its buffer by value. For each band, the presenter draws in
/// [`buffer`](Self::buffer), then calls [`wait`](Self::wait) and [`start`](Self::start). It waits once more at the end.
pub trait DmaLink {
    /// What the bus fails with.
    type Error;

    /// The buffer that is not being sent. One that is not aligned as a band's pixels are costs a copy.
    fn buffer(&mut self) -> &mut [u8];

    /// Opens `window`, starts to send the first `len` bytes of the buffer, and makes the other one the buffer.
    fn start(&mut self, window: Window, len: usize) -> Result<(), Self::Error>;

    /// Blocks until what was started has been sent. If nothing was, it returns at once.
    fn wait(&mut self) -> Result<(), Self::Error>;
}

impl<C: WireColor, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize, const TABLES: usize>
    Presenter<C, COMMANDS, GRID, SCRATCH, TABLES>
{
    /// Shows `scene` as it is at `now` through a blocking `write` of each band's bytes, and returns when it next changes.
    ///
    /// ```
    /// # use embedded_graphics::pixelcolor::Rgb565;
    /// # use moondog_core::{Color, Instant};
    /// # use moondog_embedded_graphics::{Panel, PresentError, Presenter};
    /// let mut presenter = Presenter::<Rgb565>::new(Panel::ST7789);
    /// presenter.send(&mut Color::hex(0xff0000), Instant::ZERO, &mut [0; 320 * 8], |window, bytes| {
    ///     assert_eq!((window.width, window.height, &bytes[..2]), (320, 8, &[0xf8, 0][..]));
    ///     Ok(())
    /// })?;
    /// # Ok::<(), PresentError<()>>(())
    /// ```
    pub fn send<E>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        buffer: &mut [BandPixel<C>],
        mut write: impl FnMut(Window, &[u8]) -> Result<(), E>,
    ) -> Result<Due, PresentError<E>> {
        let mut packer = self.begin_packing(scene, now);
        while let Some((window, len)) = packer.next(buffer)? {
            write(window, &bytemuck::cast_slice(buffer)[..len]).map_err(PresentError::Display)?;
        }
        Ok(packer.bands.finish())
    }

    /// [`send`](Self::send) with DMA: each band is drawn while `link` sends the one before.
    pub fn stream<L: DmaLink>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        link: &mut L,
    ) -> Result<Due, PresentError<L::Error>> {
        let mut packer = self.begin_packing(scene, now);
        loop {
            let next = packer.next_in_bytes(link.buffer());
            link.wait().map_err(PresentError::Display)?;
            let Some((window, len)) = next? else { return Ok(packer.bands.finish()) };
            link.start(window, len).map_err(PresentError::Display)?;
        }
    }

    /// [`stream`](Self::stream) for an async driver, on any executor. The future may be dropped at any time.
    ///
    /// Each band is drawn as soon as the `write` of the one before first has to wait. A driver that also waits for its
    /// window's commands gets no further until then: put [`EagerSpi`](crate::EagerSpi) under it.
    pub async fn stream_async<E>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        [mut front, mut back]: [&mut [BandPixel<C>]; 2],
        mut write: impl AsyncFnMut(Window, &[u8]) -> Result<(), E>,
    ) -> Result<Due, PresentError<E>> {
        let mut packer = self.begin_packing(scene, now);
        let mut next = packer.next(front);
        while let Some((window, len)) = next? {
            {
                let mut writing = pin!(write(window, &bytemuck::cast_slice(front)[..len]));
                let started = poll_fn(|context| Poll::Ready(writing.as_mut().poll(context))).await;
                next = packer.next(back);
                match started {
                    Poll::Ready(result) => result,
                    Poll::Pending => writing.await,
                }
                .map_err(PresentError::Display)?;
            }
            mem::swap(&mut front, &mut back);
        }
        Ok(packer.bands.finish())
    }

    fn begin_packing<'a, S: Scene>(&'a mut self, scene: &'a mut S, now: Instant) -> Packer<'a, C, S> {
        let panel = self.panel().aligned_also(C::BLOCK);
        if panel.screen.alignment != self.panel().screen.alignment {
            self.set_panel(panel);
        }
        Packer { bands: self.begin(scene, now), order: panel.byte_order, is_first: true }
    }
}

/// The bands of one frame, packed for the wire.
struct Packer<'a, C: WireColor, S> {
    bands: Bands<'a, C, S>,
    order: ByteOrder,
    is_first: bool,
}

impl<C: WireColor, S: Scene> Packer<'_, C, S> {
    /// Puts the next band at the start of `buffer`, and returns its window and its length in bytes.
    #[inline(never)]
    fn next(&mut self, buffer: &mut [BandPixel<C>]) -> Result<Option<(Window, usize)>, CapacityError> {
        Ok(self.bands.next(buffer)?.map(|Band { area, pixels }| {
            // No side of a screen is longer than `Viewport::MAX_SIDE`.
            let (x, y, width, height) = (area.left as u16, area.top as u16, area.width() as u16, area.height() as u16);
            let window = Window { x, y, width, height, is_first: mem::take(&mut self.is_first) };
            (window, C::pack(pixels, area.width(), self.order))
        }))
    }

    fn next_in_bytes(&mut self, bytes: &mut [u8]) -> Result<Option<(Window, usize)>, CapacityError> {
        let (skipped, pixels) = aligned(bytes);
        let next = self.next(pixels)?;
        if let Some((_, len)) = next.filter(|_| skipped > 0) {
            bytes.copy_within(skipped..skipped + len, 0);
        }
        Ok(next)
    }
}

/// The pixels that fit in `bytes`, and how many bytes come before them.
fn aligned<P: Pod>(bytes: &mut [u8]) -> (usize, &mut [P]) {
    let (head, pixels, _) = bytemuck::pod_align_to_mut(bytes);
    (head.len(), pixels)
}
