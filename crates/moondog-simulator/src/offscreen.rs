use moondog_core::{PixelRect, Scene, Viewport};
use moondog_raster::{HostRenderer, Rgba8, Screen};

use crate::preview::Preview;
use crate::{Panel, Picture, Theme, Traffic};

/// Running a scene's `draw` for one more area takes about as long as painting this many pixels.
const WINDOW_COST: u16 = 512;

/// Draws scenes into a [`Picture`], repainting only what changed.
///
/// ```
/// # use moondog_core::{Instant, Scene};
/// use moondog_simulator::{Offscreen, Panel, Theme};
///
/// let mut oled = Offscreen::panel(Panel::SSD1306, Theme::OledBlue);
/// oled.set_zoom(4);
/// let mut scene = moondog_scenes::walker();
/// scene.update(Instant::from_millis(250), oled.viewport());
/// oled.draw(&mut scene);
/// assert_eq!(oled.picture().size(), [512, 256]);
/// oled.picture().write_png(Vec::new())?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Offscreen {
    source: Source,
    picture: Picture,
    changed: Vec<PixelRect>,
    /// Whether the next frame must fill all of a panel's picture.
    blank: bool,
}

#[derive(Debug)]
enum Source {
    Direct(Box<HostRenderer<Rgba8>>),
    Panel(Preview, Traffic),
}

impl Offscreen {
    /// A screen in 24-bit colour. Each side is held to [`Viewport::MAX_SIDE`].
    pub fn new(width: u16, height: u16) -> Self {
        let screen = Screen { window_cost: WINDOW_COST, ..Screen::new(width, height) };
        Self::of(Source::Direct(Box::new(HostRenderer::new(Rgba8::new(), screen))), screen)
    }

    /// A panel, drawn by the code that firmware runs. The theme colours it if it has one bit.
    pub fn panel(panel: Panel, theme: Theme) -> Self {
        Self::of(Source::Panel(Preview::new(panel, theme), Traffic::new(panel)), panel.screen)
    }

    fn of(source: Source, screen: Screen) -> Self {
        let view = screen.viewport();
        Self { source, picture: Picture::new(view.width, view.height), changed: Vec::new(), blank: true }
    }

    /// The view to update a scene with.
    pub fn viewport(&self) -> Viewport {
        match &self.source {
            Source::Direct(renderer) => renderer.screen().viewport(),
            Source::Panel(preview, _) => preview.device.viewport(),
        }
    }

    /// The pixels of the picture across one of the screen's.
    pub fn zoom(&self) -> u16 {
        match &self.source {
            Source::Direct(_) => 1,
            Source::Panel(preview, _) => preview.zoom,
        }
    }

    /// Enlarges a [`panel`](Self::panel)'s pixels from the next frame, as far as [`Viewport::MAX_SIDE`] allows.
    /// From a zoom of 3, a theme leaves gaps between them.
    pub fn set_zoom(&mut self, zoom: u16) {
        let Viewport { width, height, .. } = self.viewport();
        let zoom = zoom.clamp(1, Viewport::MAX_SIDE / width.max(height).max(1));
        if let Source::Panel(preview, _) = &mut self.source
            && preview.zoom != zoom
        {
            (preview.zoom, self.picture, self.blank) = (zoom, Picture::new(width * zoom, height * zoom), true);
        }
    }

    /// Draws `scene` as last updated, on several threads if it is enough work. A panel is drawn on one.
    pub fn draw(&mut self, scene: &mut (dyn Scene + Sync)) {
        let Source::Direct(renderer) = &mut self.source else { return self.draw_on_one_thread(scene) };
        let painted = renderer.frame(&scene).finish_on_threads(&mut self.picture.pixels);
        self.changed = painted.expect("the picture is made to the screen's size");
    }

    /// The same, for a scene that is not `Sync`.
    pub fn draw_on_one_thread(&mut self, scene: &mut dyn Scene) {
        self.changed.clear();
        match &mut self.source {
            Source::Direct(renderer) => {
                let mut frame = renderer.frame(&scene);
                // The picture is made to the screen's size, so it is never too small.
                while let Ok(Some(area)) = frame.next_in_place(&mut self.picture.pixels) {
                    self.changed.push(area);
                }
                frame.finish();
            }
            Source::Panel(preview, traffic) => {
                preview.device.present(scene, &mut self.changed);
                traffic.add(&self.changed);
                if std::mem::take(&mut self.blank) {
                    self.changed = vec![preview.device.viewport().pixels()];
                }
                preview.show(&mut self.changed, &mut self.picture);
            }
        }
    }

    /// What has been drawn.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// The parts of the picture that the last [`draw`](Self::draw) repainted.
    pub fn changed(&self) -> &[PixelRect] {
        &self.changed
    }

    /// What a [`panel`](Self::panel) has been sent since this was last called.
    pub fn take_traffic(&mut self) -> Option<Traffic> {
        match &mut self.source {
            Source::Direct(_) => None,
            Source::Panel(preview, traffic) => Some(std::mem::replace(traffic, Traffic::new(preview.panel))),
        }
    }
}
