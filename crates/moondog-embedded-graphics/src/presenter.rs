use core::fmt;

use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::{Point, Size};
use embedded_graphics_core::primitives::Rectangle;
use moondog_core::{Canvas, CapacityError, Due, Instant, PixelRect, Scene, Viewport};
use moondog_raster::{Band, Frame, Renderer};

use crate::{BandPixel, Depth, Panel, PanelColor, PresentError, Tone};

/// Plays scenes on one display whose colour type is `C`, and remembers what it shows.
///
/// Each call updates the scene, sends what changed from the top down, and returns when the next frame is due. If a call
/// fails or is cancelled, the next one heals the screen. The capacities are those of its [`Renderer`].
///
/// ```
/// # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
/// # use moondog_core::{Due, Instant};
/// # use moondog_embedded_graphics::{Panel, Presenter};
/// # let mut display = MockDisplay::<Rgb565>::new();
/// let mut presenter = Presenter::new(Panel::ILI9341);
/// presenter.set_reduced_motion(true);
/// let due = presenter.present(&mut moondog_scenes::walker(), Instant::ZERO, &mut display, &mut [0; 320 * 8]);
/// assert_eq!(due, Ok(Due::Never));
/// ```
#[derive(Clone)]
pub struct Presenter<
    C: PanelColor,
    const COMMANDS: usize = 128,
    const GRID: usize = 180,
    const SCRATCH: usize = 512,
    const TABLES: usize = 3,
> {
    renderer: Renderer<C::Format, COMMANDS, GRID, SCRATCH, TABLES>,
    /// Its screen is always the renderer's, and its depth that of `C`.
    panel: Panel,
    /// Where the display's bounding box starts.
    origin: Point,
    reduced_motion: bool,
}

/// A [`Presenter`] with the capacities of a [`HostRenderer`](moondog_raster::HostRenderer), for large screens.
pub type HostPresenter<C> = Presenter<C, 2048, 2048, 16384>;

/// A moment in a frame at which [`Presenter::present_with`] calls back. A frame in which nothing changed has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameStep {
    /// The first band is ready and nothing has been sent: the place to wait for the tearing signal.
    Ready,
    /// The band here, counted from the display's top left corner, has been given to the display.
    Drawn(PixelRect),
}

impl<C: PanelColor> Presenter<C> {
    /// A presenter with capacities that suit a 320×240 panel. Its first frame paints the whole screen.
    #[inline(always)]
    pub fn new(panel: Panel) -> Self {
        Self::with_capacities(panel)
    }
}

impl<C: PanelColor, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize, const TABLES: usize>
    Presenter<C, COMMANDS, GRID, SCRATCH, TABLES>
{
    /// A presenter with the capacities in its type: `Presenter::<Rgb565, 64, 90, 256>::with_capacities(panel)`.
    #[inline(always)]
    pub fn with_capacities(panel: Panel) -> Self {
        let panel = panel.driven_with(C::DEPTH);
        Self {
            renderer: Renderer::new(C::Format::default(), panel.screen),
            panel,
            origin: Point::zero(),
            reduced_motion: false,
        }
    }

    /// The panel, at the size of the last display that was presented to.
    pub fn panel(&self) -> &Panel {
        &self.panel
    }

    /// Changes the panel, all of which the next frame paints.
    pub fn set_panel(&mut self, panel: Panel) {
        self.panel = panel.driven_with(C::DEPTH);
        self.renderer.set_screen(self.panel.screen);
    }

    /// Asks scenes for a still picture, or for motion again.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        self.reduced_motion = reduced;
    }

    /// The view that scenes are updated with. Pass it to [`Scene::input`].
    pub fn viewport(&self) -> Viewport {
        let one_bit = matches!(C::DEPTH, Depth::Mono);
        Viewport { reduced_motion: self.reduced_motion, one_bit, ..self.panel.screen.viewport() }
    }

    /// Makes the next frame paint the whole screen: after the panel was reset, or something else drew on it.
    pub fn repaint_all(&mut self) {
        self.renderer.repaint_all();
    }

    /// Makes the next frame paint `area`, whether or not the scene changes there.
    pub fn repaint(&mut self, area: PixelRect) {
        self.renderer.repaint(area);
    }

    /// Shows `scene` as it is at `now`, and returns when it next changes.
    ///
    /// The scene fills the display's bounding box, whatever size the panel had. Any `buffer` will do that holds one
    /// block of the panel's alignment, and 8 full rows are near the best speed.
    pub fn present<D: DrawTarget<Color = C>>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        display: &mut D,
        buffer: &mut [BandPixel<C>],
    ) -> Result<Due, PresentError<D::Error>> {
        self.present_with(scene, now, display, buffer, |_, _| Ok(()))
    }

    /// [`present`](Self::present) for a driver with a framebuffer and one dirty box, such as `ssd1306`.
    ///
    /// It calls `flush` after each band, so that two small changes far apart do not send all that lies between them,
    /// and so that a flush which fails is made up for.
    pub fn present_flushing<D: DrawTarget<Color = C>>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        display: &mut D,
        buffer: &mut [BandPixel<C>],
        mut flush: impl FnMut(&mut D) -> Result<(), D::Error>,
    ) -> Result<Due, PresentError<D::Error>> {
        self.present_with(scene, now, display, buffer, |display, step| match step {
            FrameStep::Ready => Ok(()),
            FrameStep::Drawn(_) => flush(display),
        })
    }

    /// [`present`](Self::present), calling back at each [`FrameStep`]. An error from the call ends the frame.
    pub fn present_with<D: DrawTarget<Color = C>>(
        &mut self,
        scene: &mut impl Scene,
        now: Instant,
        display: &mut D,
        buffer: &mut [BandPixel<C>],
        mut at_step: impl FnMut(&mut D, FrameStep) -> Result<(), D::Error>,
    ) -> Result<Due, PresentError<D::Error>> {
        self.fit(display.bounding_box());
        let origin = self.origin;
        let (mut bands, mut first) = (self.begin(scene, now), true);
        while let Some(Band { area, pixels }) = bands.next(buffer)? {
            if core::mem::take(&mut first) {
                at_step(display, FrameStep::Ready).map_err(PresentError::Display)?;
            }
            let corner = Point::new(origin.x.saturating_add(area.left), origin.y.saturating_add(area.top));
            let window = Rectangle::new(corner, Size::new(area.width() as u32, area.height() as u32));
            let colors = pixels.iter().map(|&pixel| C::from_reduced(pixel));
            display.fill_contiguous(&window, colors).map_err(PresentError::Display)?;
            at_step(display, FrameStep::Drawn(area)).map_err(PresentError::Display)?;
        }
        Ok(bands.finish())
    }

    /// [`present`](Self::present) for a scene that its owner has already updated for the [`viewport`](Self::viewport).
    ///
    /// It tells `drawn` where each band went.
    pub fn present_posed<D: DrawTarget<Color = C>>(
        &mut self,
        scene: &impl Scene,
        display: &mut D,
        buffer: &mut [BandPixel<C>],
        mut drawn: impl FnMut(PixelRect),
    ) -> Result<(), PresentError<D::Error>> {
        self.present_with(&mut Posed(scene), Instant::ZERO, display, buffer, |_, step| {
            if let FrameStep::Drawn(band) = step {
                drawn(band);
            }
            Ok(())
        })?;
        Ok(())
    }

    /// Follows a display that has another size than the panel, or has been turned or moved.
    fn fit(&mut self, Rectangle { top_left, size }: Rectangle) {
        let [width, height] = [size.width, size.height].map(|side| side.try_into().unwrap_or(u16::MAX));
        let screen = self.panel.screen;
        if (width, height) != (screen.width, screen.height) {
            let turned = (height, width) == (screen.width, screen.height);
            self.set_panel(if turned { self.panel.turned() } else { self.panel.sized(width, height) });
        }
        if core::mem::replace(&mut self.origin, top_left) != top_left {
            self.repaint_all();
        }
    }

    /// Updates the scene and finds what changed.
    pub(crate) fn begin<'a, S: Scene>(&'a mut self, scene: &'a mut S, now: Instant) -> Bands<'a, C, S> {
        scene.update(now, self.viewport());
        Bands { due: scene.next_change(), tone: self.panel.tone, frame: self.renderer.frame(scene) }
    }
}

impl<C: PanelColor, const COMMANDS: usize, const GRID: usize, const SCRATCH: usize, const TABLES: usize> fmt::Debug
    for Presenter<C, COMMANDS, GRID, SCRATCH, TABLES>
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Presenter").field("panel", &self.panel).finish_non_exhaustive()
    }
}

/// A scene that stays as it was last updated.
struct Posed<'a, S>(&'a S);

impl<S: Scene> Scene for Posed<'_, S> {
    fn update(&mut self, _: Instant, _: Viewport) {}

    fn draw(&self, canvas: &mut impl Canvas) {
        self.0.draw(canvas);
    }
}

/// The bands of one frame, reduced to the levels of `C`. Until it is finished, none counts as shown.
pub(crate) struct Bands<'a, C: PanelColor, S> {
    frame: Frame<'a, C::Format, S>,
    tone: Tone,
    due: Due,
}

impl<C: PanelColor, S: Scene> Bands<'_, C, S> {
    pub(crate) fn next<'b>(
        &mut self,
        buffer: &'b mut [BandPixel<C>],
    ) -> Result<Option<Band<'b, BandPixel<C>>>, CapacityError> {
        let mut band = self.frame.next_band(buffer)?;
        if let Some(Band { area, pixels }) = &mut band {
            C::reduce(pixels, *area, self.tone);
        }
        Ok(band)
    }

    pub(crate) fn finish(self) -> Due {
        self.frame.finish();
        self.due
    }
}
