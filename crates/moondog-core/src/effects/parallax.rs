mod settings;

pub use settings::{Edge, ParallaxSettings, StripSettings};

use core::hash::Hash;

use super::staging::draw_background;
use super::zoom::{Zoom, design_width};
use crate::art::Sprite;
use crate::{
    Canvas, CapacityError, Color, Controls, Due, Fixed, Footprint, Glide, Input, Instant, Point, Rect, Scene, Viewport,
};

/// Pictures that repeat across the screen, back to front, each sliding at its own speed.
///
/// There is room for `STRIPS` of them. Each comes in `SIZES` sizes, in any order; the pixels of the largest are design
/// pixels. Images are drawn on whole device pixels, and vector art wherever no image fits as it is.
///
/// ```
/// # use moondog_core::art::Image;
/// # use moondog_core::effects::{Parallax, ParallaxSettings};
/// # use moondog_core::Scene;
/// fn meadow<'a>(clouds: Image<'a>, hills: Image<'a>, grass: Image<'a>) -> impl Scene + 'a {
///     Parallax::new([clouds, hills, grass], ParallaxSettings { drift: 8.0, ..Default::default() })
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Parallax<S, const STRIPS: usize = 3, const SIZES: usize = 1> {
    settings: ParallaxSettings,
    strips: [Option<Strip<S, SIZES>>; STRIPS],
    art_for: Option<ArtFor<S, SIZES>>,
    controls: Controls,
    /// What the strips are laid out for, once there has been an update.
    view: Option<Viewport>,
}

/// The sizes of one strip for a view, given its place from the back.
type ArtFor<S, const SIZES: usize> = fn(Viewport, usize) -> [S; SIZES];

#[derive(Clone, Debug)]
struct Strip<S, const SIZES: usize> {
    art: [S; SIZES],
    settings: StripSettings,
    /// How far it has slid to the right, in design pixels.
    shift: Glide,
    /// Which of `art` is drawn.
    size: usize,
    /// Its leftmost copy in view, on whole device pixels.
    first: Rect,
}

impl<S: Sprite, const STRIPS: usize> Parallax<S, STRIPS> {
    /// Strips of one size each, back to front, placed as [`StripSettings::nth`] says.
    pub fn new(strips: [S; STRIPS], settings: ParallaxSettings) -> Self {
        Self::with_sizes(strips.map(|art| [art]), settings)
    }
}

impl<S: Sprite, const STRIPS: usize, const SIZES: usize> Parallax<S, STRIPS, SIZES> {
    /// Strips that each come in several sizes, back to front, placed as [`StripSettings::nth`] says.
    pub fn with_sizes(strips: [[S; SIZES]; STRIPS], settings: ParallaxSettings) -> Self {
        Self::filled(&mut strips.into_iter().zip((0..).map(StripSettings::nth)), settings)
    }

    /// Up to `STRIPS` strips, back to front, each with its own settings.
    pub fn from_strips(
        strips: impl IntoIterator<Item = ([S; SIZES], StripSettings), IntoIter: ExactSizeIterator>,
        settings: ParallaxSettings,
    ) -> Result<Self, CapacityError> {
        let mut strips = strips.into_iter();
        CapacityError::check("strips", STRIPS, strips.len())?;
        Ok(Self::filled(&mut strips, settings))
    }

    fn filled(strips: &mut impl Iterator<Item = ([S; SIZES], StripSettings)>, settings: ParallaxSettings) -> Self {
        let strip = |(art, settings)| Strip { art, settings, shift: Glide::default(), size: 0, first: Rect::default() };
        let strips = core::array::from_fn(|_| strips.next().map(strip));
        Self { settings, strips, art_for: None, controls: Controls::default(), view: None }
    }

    /// Takes each strip's art from `choose` for each new view, given its place from the back: other art for
    /// [one bit](Viewport::one_bit), say. The largest size should stay as large.
    #[must_use]
    pub fn with_art_for(self, choose: ArtFor<S, SIZES>) -> Self {
        Self { art_for: Some(choose), ..self }
    }

    /// The settings in use.
    pub fn settings(&self) -> &ParallaxSettings {
        &self.settings
    }

    /// Changes the settings from `now` on. The strips go on from where they are.
    pub fn set_settings(&mut self, now: Instant, settings: ParallaxSettings) {
        self.settings = settings;
        self.refresh(now);
    }

    /// Changes each strip's settings from `now` on, given its place from the back. The strips go on from where they are.
    pub fn edit_strips(&mut self, now: Instant, mut edit: impl FnMut(usize, &mut StripSettings)) {
        self.strips.iter_mut().flatten().enumerate().for_each(|(index, strip)| edit(index, &mut strip.settings));
        self.refresh(now);
    }

    fn refresh(&mut self, now: Instant) {
        if let Some(view) = self.view {
            self.steer(now, view);
            self.lay_out(now, view);
        }
    }

    /// Takes up a new view. The first has been there since time zero.
    fn see(&mut self, now: Instant, view: Viewport) {
        let old = self.view.replace(view);
        if old == Some(view) {
            return;
        }
        if let Some(choose) = self.art_for {
            self.strips.iter_mut().flatten().enumerate().for_each(|(index, strip)| strip.art = choose(view, index));
        }
        self.steer(old.map_or(Instant::ZERO, |_| now), view);
    }

    fn steer(&mut self, now: Instant, view: Viewport) {
        let speed = match (view.reduced_motion, self.controls.used()) {
            (true, _) => Fixed::ZERO,
            (_, true) => self.controls.steering(view, self.settings.full_tilt).x * self.settings.speed,
            (_, false) => self.settings.drift.into(),
        };
        for strip in self.strips.iter_mut().flatten() {
            strip.shift.set_speed(now, speed * strip.settings.factor);
        }
    }

    fn lay_out(&mut self, now: Instant, view: Viewport) {
        let tallest = self.strips.iter().flatten().flat_map(|strip| &strip.art).map(|art| art.size().y).max();
        let [width, height] = self.settings.design_size.map(Fixed::from);
        let fit = view.fit((width, height.max(tallest.unwrap_or_default())));
        let mut scale = self.settings.scale.map_or(fit, Fixed::from);
        for (index, strip) in self.strips.iter_mut().flatten().enumerate() {
            let shown = strip.lay_out(now, view, scale, self.settings.scale.is_none());
            // The others follow the first, so that no two fall on different sides of a choice of size.
            if index == 0 && self.settings.scale.is_none() && shown > Fixed::ZERO {
                scale = shown;
            }
        }
    }
}

impl<S: Sprite, const SIZES: usize> Strip<S, SIZES> {
    /// Places the strip at `scale`, or near it if `snap`, and returns the scale that it took.
    fn lay_out(&mut self, now: Instant, view: Viewport, scale: Fixed, snap: bool) -> Fixed {
        let widths = self.art.each_ref().map(|art| art.size().x);
        let design = design_width(&widths);
        let zoom = self.zoom(widths, design * scale, snap);
        let size = self.art.get(zoom.size).map_or(Point::ZERO, |art| (art.size() * zoom.factor).rounded());
        let scale = size.x / design;

        let anchored = (view.size().x - size.x) * self.settings.anchor;
        let shifted = self.shift.position(now).wrapped(design).to_fixed() * scale;
        let x = (anchored.round() + shifted.round()).checked_rem_euclid(size.x.floor()).unwrap_or(0);
        let inset = Fixed::from((scale * self.settings.inset).round());
        let y = match self.settings.edge {
            Edge::Top => inset,
            Edge::Bottom => view.size().y - size.y - inset,
        };
        (self.size, self.first) = (zoom.size, Rect::new((if x > 0 { -size.x + x } else { Fixed::ZERO }, y), size));
        scale
    }

    fn zoom(&self, widths: [Fixed; SIZES], wanted: Fixed, snap: bool) -> Zoom {
        let vector = self.art.iter().position(Sprite::is_scalable);
        let mut images = widths;
        if let Some(width) = vector.and_then(|size| images.get_mut(size)) {
            *width = Fixed::MAX;
        }
        let whole = Zoom::whole(&images, wanted).filter(|zoom| snap || widths[zoom.size] * zoom.factor == wanted);
        match (whole, vector) {
            (Some(zoom), _) if zoom.factor == Fixed::ONE => zoom,
            (_, Some(size)) => Zoom { size, factor: wanted / widths[size] },
            (whole, None) => whole.unwrap_or_else(|| Zoom::exact(&widths, wanted)),
        }
    }
}

impl<S: Sprite + Hash, const STRIPS: usize, const SIZES: usize> Scene for Parallax<S, STRIPS, SIZES> {
    fn input(&mut self, at: Instant, input: Input, view: Viewport) {
        self.see(at, view);
        self.controls.apply(input);
        self.steer(at, view);
    }

    fn update(&mut self, now: Instant, view: Viewport) {
        self.see(now, view);
        self.lay_out(now, view);
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        let view = self.view.unwrap_or_default();
        draw_background(canvas, view, self.settings.background);
        let right = view.size().x;
        for strip in self.strips.iter().flatten().filter(|strip| !strip.first.is_empty()) {
            let Some(art) = strip.art.get(strip.size) else { continue };
            let (first, step) = (strip.first, (strip.first.size().x, 0));
            let bounds = Rect { min: Point::new(0, first.min.y), max: Point::new(right, first.max.y) };
            canvas.batch(&(art, first), bounds, Footprint::Commands, |canvas, area| {
                let mut copy = first;
                while copy.min.x < area.max.x.min(right) {
                    if copy.max.x > area.min.x {
                        art.draw_tile(canvas, copy);
                    }
                    copy = copy.moved(step);
                }
            });
        }
        // Daylight art is mostly too pale for one bit. Dimmed a little, it keeps its whites and gains its shades.
        if view.one_bit && self.settings.background.a == 255 {
            canvas.clear(Color::BLACK.with_alpha(56));
        }
    }

    fn next_change(&self) -> Due {
        self.strips.iter().flatten().map(|strip| strip.shift.next_change()).min().unwrap_or(Due::Never)
    }
}
