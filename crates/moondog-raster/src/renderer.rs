#[cfg(feature = "threads")]
mod threads;

use core::fmt;

use bytemuck::{Pod, Zeroable};
use moondog_core::{CapacityError, PixelRect, Scene};

use crate::damage::{Entry, Grid, Layout, Ledger, Replay, Survey, Totals, next_window, trim_to_ellipse};
use crate::paint::{LEAST_SCRATCH, Painter, Surface, Tables, Workspace};
use crate::{PixelFormat, Screen};

/// Few enough pixels to stay in a second-level cache from one command to the next.
const IN_PLACE_BAND: usize = 96 * 1024;

/// Draws scenes on one screen, and remembers enough of the last frame to repaint only what changed.
///
/// The capacities trade memory for speed, and never change a pixel. The defaults suit a 320×240 panel.
///
/// | Capacity | Bytes each | When it runs out |
/// |---|---|---|
/// | `COMMANDS`: commands and groups in a frame | 12 | the rest are repainted together |
/// | `GRID`: 32 cells of the damage grid | 12 | cells are larger |
/// | `SCRATCH`: words for edges, texels and nodes; at least 512 | 4 | shapes are drawn in more parts |
#[derive(Clone)]
pub struct Renderer<F: PixelFormat, const COMMANDS: usize = 128, const GRID: usize = 180, const SCRATCH: usize = 512> {
    state: State<F>,
    tables: Tables<F>,
    entries: [Entry; COMMANDS],
    /// What is still to be repainted, and the footprints of sparse commands in two frames.
    grids: [[u32; GRID]; 3],
    scratch: [u32; SCRATCH],
}

/// A [`Renderer`] with room for large screens and busy scenes. It takes about 120 KB.
pub type HostRenderer<F> = Renderer<F, 2048, 2048, 16384>;

#[derive(Clone)]
struct State<F: PixelFormat> {
    format: F,
    screen: Screen,
    layout: Layout,
    totals: Totals,
    /// Which of the two trace grids the last frame wrote.
    parity: bool,
    /// Whether the next frame paints everything.
    blank: bool,
    scratch_key: u32,
}

impl<F: PixelFormat, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize>
    Renderer<F, COMMANDS, GRID, SCRATCH>
{
    /// A renderer whose first frame paints the whole screen.
    #[inline(always)]
    pub fn new(format: F, screen: Screen) -> Self {
        const {
            assert!(
                COMMANDS < 65_535 && GRID >= 1 && SCRATCH >= LEAST_SCRATCH && SCRATCH <= 1 << 15,
                "a capacity is out of range"
            );
        };
        let layout = Layout::new(&screen, GRID);
        let state =
            State { format, screen, layout, totals: Totals::default(), parity: false, blank: true, scratch_key: 0 };
        // Zeros are written in place. Anything else would be built on the stack first, and then moved.
        Self {
            state,
            tables: Zeroable::zeroed(),
            entries: Zeroable::zeroed(),
            grids: Zeroable::zeroed(),
            scratch: [0; SCRATCH],
        }
    }

    /// The screen that it draws on.
    pub fn screen(&self) -> Screen {
        self.state.screen
    }

    /// Moves to another screen, all of which the next frame paints.
    pub fn set_screen(&mut self, screen: Screen) {
        (self.state.screen, self.state.layout, self.state.totals) =
            (screen, Layout::new(&screen, GRID), Totals::default());
        self.repaint_all();
    }

    /// Makes the next frame paint the whole screen: after the panel was reset, say.
    pub fn repaint_all(&mut self) {
        self.state.blank = true;
    }

    /// Makes the next frame paint `area`, whether or not the scene changes there.
    pub fn repaint(&mut self, area: PixelRect) {
        Grid { layout: &self.state.layout, words: &mut self.grids[0] }.mark_pixels(area);
    }

    /// Finds what changed since the last frame, and returns the means to paint it. Update the scene first.
    pub fn frame<'a, S: Scene>(&'a mut self, scene: &'a S) -> Frame<'a, F, S> {
        let (state, [damage, even, odd]) = (&mut self.state, &mut self.grids);
        if core::mem::take(&mut state.blank) {
            damage.fill(0);
            Grid { layout: &state.layout, words: damage }.mark(state.layout.all);
        }
        state.parity = !state.parity;
        let (old_trace, trace) = if state.parity { (even, odd) } else { (odd, even) };
        trace.fill(0);
        let layout = &state.layout;
        let grids = [&mut *damage, &mut *old_trace, trace].map(|words| Grid { layout, words });
        Survey::run(Ledger::new(&mut self.entries, &mut state.totals, grids), layout.screen, scene);
        if state.screen.round && !layout.screen.is_empty() {
            trim_to_ellipse(&mut Grid { layout, words: damage });
        }
        // The old footprints have served, so their grid now holds the cells that are already in a window.
        old_trace.fill(0);
        let (window, corner) = (PixelRect::EMPTY, (0, 0));
        Frame {
            state,
            scene,
            tables: &mut self.tables,
            entries: &self.entries,
            damage,
            taken: old_trace,
            scratch: &mut self.scratch,
            row: 0,
            window,
            corner,
        }
    }

    /// Brings a picture of the whole screen up to date, and returns a box round what changed.
    ///
    /// `picture` holds what the last call left in it, row by row with no padding.
    pub fn render(&mut self, scene: &impl Scene, picture: &mut [F::Pixel]) -> Result<PixelRect, CapacityError> {
        let (mut frame, mut changed) = (self.frame(scene), PixelRect::EMPTY);
        while let Some(area) = frame.next_in_place(picture)? {
            changed = changed.union(area);
        }
        frame.finish();
        Ok(changed)
    }
}

impl<F: PixelFormat, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize> fmt::Debug
    for Renderer<F, COMMANDS, GRID, SCRATCH>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Renderer").field("screen", &self.state.screen).finish_non_exhaustive()
    }
}

/// A rectangle of finished pixels, in the buffer that was lent for it.
#[derive(Debug)]
pub struct Band<'a, P> {
    /// Where it goes on the screen. It is never empty.
    pub area: PixelRect,
    /// Its pixels, row by row with no padding.
    pub pixels: &'a mut [P],
}

impl<P: Pod> Band<'_, P> {
    /// Its pixels as they are in memory.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.pixels)
    }
}

/// One frame being painted, window by window from the top. No pixel comes twice.
///
/// Unless it is [`finish`](Self::finish)ed, all that it was to paint is painted by the next frame too. So a bus error
/// or a cancelled future leaves no lasting mark on the screen.
#[must_use = "a frame paints nothing until its bands are asked for"]
pub struct Frame<'a, F: PixelFormat, S> {
    state: &'a mut State<F>,
    scene: &'a S,
    tables: &'a mut Tables<F>,
    entries: &'a [Entry],
    damage: &'a mut [u32],
    taken: &'a mut [u32],
    scratch: &'a mut [u32],
    /// No row of cells above this has anything left to paint.
    row: u8,
    /// The window being cut into bands, and the top left of its next band.
    window: PixelRect,
    corner: (i32, i32),
}

impl<F: PixelFormat, S: Scene> Frame<'_, F, S> {
    /// Paints the next band in `buffer`, or returns `None` if nothing is left. It keeps no hold on the buffer.
    ///
    /// Any buffer will do that holds one block of the screen's alignment. One of 8 full rows is near the best speed.
    pub fn next_band<'b>(&mut self, buffer: &'b mut [F::Pixel]) -> Result<Option<Band<'b, F::Pixel>>, CapacityError> {
        Ok(self.next_area(buffer.len())?.map(|area| {
            let pixels = &mut buffer[..area.area()];
            self.paint(Surface::new(pixels, area.width(), area));
            Band { area, pixels }
        }))
    }

    /// Paints the next band straight into a picture of the whole screen, and returns where, or `None` if nothing is left.
    pub fn next_in_place(&mut self, picture: &mut [F::Pixel]) -> Result<Option<PixelRect>, CapacityError> {
        let screen = self.state.layout.screen;
        CapacityError::check("pixels in the picture", picture.len(), screen.area())?;
        Ok(self.next_area(IN_PLACE_BAND)?.inspect(|&area| {
            let first = area.top as usize * screen.width() + area.left as usize;
            self.paint(Surface::new(&mut picture[first..], screen.width(), area));
        }))
    }

    /// Says that every band so far has reached the screen.
    pub fn finish(self) {
        for (damage, taken) in self.damage.iter_mut().zip(&*self.taken) {
            *damage &= !taken;
        }
        if self.corner.1 < self.window.bottom {
            Grid { layout: &self.state.layout, words: self.damage }
                .mark_pixels(PixelRect { top: self.corner.1, ..self.window });
        }
    }

    fn next_area(&mut self, capacity: usize) -> Result<Option<PixelRect>, CapacityError> {
        let (layout, [block_width, block_height]) = (&self.state.layout, self.state.screen.block());
        CapacityError::check("pixels in the band buffer", capacity, block_width * block_height)?;
        if self.corner.1 >= self.window.bottom {
            let waste = usize::from(self.state.screen.window_cost) >> (layout.bits[0] + layout.bits[1]);
            let (damage, mut taken) = (Grid { layout, words: self.damage }, Grid { layout, words: self.taken });
            let Some(cells) = next_window(&damage, &mut taken, &mut self.row, waste) else { return Ok(None) };
            self.window = layout.pixels(cells);
            self.corner = (self.window.left, self.window.top);
        }
        let ((left, top), window) = (self.corner, self.window);
        let (columns, rows) = if window.area() <= capacity && left == window.left {
            (window.width(), window.height())
        } else if window.width() * block_height <= capacity && left == window.left {
            (window.width(), (capacity / window.width()) & !(block_height - 1))
        } else {
            (
                (capacity / block_height).min(window.width().next_multiple_of(block_width)) & !(block_width - 1),
                block_height,
            )
        };
        let area = PixelRect::new(left, top, left + columns as i32, top + rows as i32).intersection(window);
        self.corner = if area.right < window.right { (area.right, top) } else { (window.left, area.bottom) };
        Ok(Some(area))
    }

    #[inline(never)]
    fn paint(&mut self, surface: Surface<'_, F::Pixel>) {
        let State { format, layout, totals, scratch_key, .. } = self.state;
        let replay = Replay::new(self.entries, totals, layout.cells(surface.area));
        let workspace = Workspace { scratch: self.scratch, scratch_key, tables: self.tables };
        Painter::new(*format, surface, workspace, layout.screen, replay).paint(self.scene);
    }
}

impl<F: PixelFormat, S> fmt::Debug for Frame<'_, F, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Frame").field("window", &self.window).finish_non_exhaustive()
    }
}
