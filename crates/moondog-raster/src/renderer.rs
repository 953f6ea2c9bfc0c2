mod frame;
#[cfg(feature = "threads")]
mod threads;

use core::fmt;

use bytemuck::Zeroable;
use frame::Easel;
pub use frame::{Band, Frame};
use moondog_core::{CapacityError, PixelRect, Scene};

use crate::damage::{Cells, Entry, Grid, Layout, Ledger, Survey, Totals, trim_to_ellipse};
use crate::paint::{LEAST_SCRATCH, Table};
use crate::{PixelFormat, Screen};

/// Draws scenes on one screen, and remembers enough of the last frame to repaint only what changed.
///
/// The capacities trade memory for speed, and never change a pixel. The defaults suit a 320×240 panel.
///
/// | Capacity | Bytes each | When it runs out |
/// |---|---|---|
/// | `COMMANDS`: commands and groups in a frame | 9 | the rest are repainted together |
/// | `GRID`: 32 cells of the damage grid | 8 | cells are larger |
/// | `SCRATCH`: words for edges, texels and nodes; at least 128, and `GRID` | 4 | shapes are drawn in more parts |
/// | `TABLES`: palettes and gradients in a band | 552 in RGB565 | they are converted again and again |
///
/// ```
/// # use moondog_core::{Color, PixelRect};
/// # use moondog_raster::{Luma8, Renderer, Screen};
/// let mut renderer = Renderer::<Luma8, 32>::new(Luma8, Screen::new(64, 32));
/// let mut picture = [0; 64 * 32];
/// assert_eq!(renderer.render(&Color::WHITE, &mut picture), Ok(PixelRect::new(0, 0, 64, 32)));
/// assert_eq!(renderer.render(&Color::WHITE, &mut picture), Ok(PixelRect::EMPTY));
/// ```
#[derive(Clone)]
pub struct Renderer<
    F: PixelFormat,
    const COMMANDS: usize = 128,
    const GRID: usize = 180,
    const SCRATCH: usize = 512,
    const TABLES: usize = 3,
> {
    state: State<F>,
    tables: [Table<F>; TABLES],
    entries: [Entry; COMMANDS],
    /// What is still to be repainted, and the footprints of the last frame's sparse commands.
    grids: [[u32; GRID]; 2],
    scratch: [u32; SCRATCH],
}

/// A [`Renderer`] with room for large screens and busy scenes. It takes about 110 KB.
///
/// With the `cache` feature it also keeps vector art that it paints often, as pixels, in up to 48 MB of heap.
pub type HostRenderer<F> = Renderer<F, 2048, 2048, 16384, 8>;

#[derive(Clone)]
struct State<F: PixelFormat> {
    format: F,
    screen: Screen,
    layout: Layout,
    totals: Totals,
    /// A box round the windows that have left the damage grid, and are not known to have reached the screen.
    unsent: Cells,
    /// Whether the next frame paints everything.
    blank: bool,
    scratch_key: u32,
    #[cfg(feature = "cache")]
    cache: crate::paint::Cache<F>,
}

impl<F: PixelFormat, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize, const TABLES: usize>
    Renderer<F, COMMANDS, GRID, SCRATCH, TABLES>
{
    /// A renderer whose first frame paints the whole screen.
    #[inline(always)]
    pub fn new(format: F, screen: Screen) -> Self {
        const {
            assert!(
                COMMANDS < 65_535
                    && GRID >= 1
                    && SCRATCH >= LEAST_SCRATCH
                    && SCRATCH >= GRID
                    && SCRATCH <= 1 << 15
                    && TABLES >= 1,
                "a capacity is out of range"
            );
        };
        let layout = Layout::new(&screen, GRID);
        let state = State {
            format,
            screen,
            layout,
            totals: Totals::default(),
            unsent: Cells::default(),
            blank: true,
            scratch_key: 0,
            #[cfg(feature = "cache")]
            cache: crate::paint::Cache::new(SCRATCH),
        };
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
        let damage = self.survey(scene);
        let Self { state, tables, entries, grids, scratch } = self;
        Frame::new(Easel { state, scene, tables, entries, scratch }, &mut grids[0][..damage])
    }

    /// Marks what changed, and returns how many words of the damage grid are in use.
    #[inline(never)]
    fn survey(&mut self, scene: &impl Scene) -> usize {
        let State { layout, screen, totals, unsent, blank, scratch_key, .. } = &mut self.state;
        let ([damage, old_trace], words) = (&mut self.grids, layout.words());
        // Nothing is painted meanwhile, so the new footprints can borrow the scratch.
        let trace = &mut self.scratch[..words];
        trace.fill(0);
        *scratch_key = 0;
        if core::mem::take(blank) {
            damage.fill(0);
            *unsent = layout.all;
        }
        Grid { layout, words: damage }.mark(core::mem::take(unsent));
        let grids = [&mut *damage, &mut *old_trace, &mut *trace].map(|words| Grid { layout, words });
        Survey::run(Ledger::new(&mut self.entries, totals, grids), layout.screen, scene);
        old_trace[..words].copy_from_slice(trace);
        if screen.round && !layout.screen.is_empty() {
            trim_to_ellipse(&mut Grid { layout, words: damage });
        }
        words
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

impl<F: PixelFormat, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize, const TABLES: usize> fmt::Debug
    for Renderer<F, COMMANDS, GRID, SCRATCH, TABLES>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Renderer").field("screen", &self.state.screen).finish_non_exhaustive()
    }
}
