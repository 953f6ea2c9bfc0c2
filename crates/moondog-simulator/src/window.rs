//! The window and its event loop.

use std::num::NonZeroU32;
use std::rc::Rc;

use moondog_core::{Due, Duration, Fixed, Input, Instant, Scene, Viewport};
use moondog_raster::Player;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Fullscreen, Window, WindowId};

use crate::connect::connect;
use crate::controls::{Action, Controls};
use crate::present::Presenter;
use crate::{Error, Offscreen, Simulator};

/// How often the title gives the traffic on a panel's bus anew.
const REPORT: Duration = Duration::from_millis(500);

/// A scene, and whether threads may share it.
pub(crate) enum Lent<'a> {
    Shared(&'a mut (dyn Scene + Sync)),
    Alone(&'a mut dyn Scene),
}

impl Lent<'_> {
    fn get(&mut self) -> &mut dyn Scene {
        match self {
            Self::Shared(scene) => *scene,
            Self::Alone(scene) => *scene,
        }
    }

    fn draw(&mut self, offscreen: &mut Offscreen) {
        match self {
            Self::Shared(scene) => offscreen.draw(*scene),
            Self::Alone(scene) => offscreen.draw_on_one_thread(*scene),
        }
    }
}

pub(crate) fn play(settings: &Simulator, scene: Lent<'_>, on_key: &mut dyn FnMut(char)) -> Result<(), Error> {
    let events = connect()?;
    let mut app = App { settings, scene, on_key, playing: None, outcome: Ok(()) };
    events.run_app(&mut app).map_err(Error::window)?;
    app.outcome
}

/// The greatest whole zoom at which `view` fits in `size`.
pub(crate) fn zoom_to_fit(view: Viewport, [width, height]: [u16; 2]) -> u16 {
    (width / view.width.max(1)).min(height / view.height.max(1))
}

struct App<'a, 's> {
    settings: &'a Simulator,
    scene: Lent<'s>,
    on_key: &'a mut dyn FnMut(char),
    /// A window can only be made once the loop runs.
    playing: Option<Playing>,
    outcome: Result<(), Error>,
}

impl App<'_, '_> {
    fn check(&mut self, events: &ActiveEventLoop, outcome: Result<(), Error>) {
        if outcome.is_err() && !events.exiting() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.playing.is_none() {
            let opened = Playing::open(self.settings, events).map(|playing| self.playing = Some(playing));
            self.check(events, opened);
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(playing) = &mut self.playing else { return };
        for action in playing.controls.read(&event) {
            match action {
                Action::Input(input) => playing.input(self.scene.get(), input),
                Action::Typed(key) => (self.on_key)(key),
                Action::Pause => playing.player.set_paused(playing.now(), !playing.player.is_paused()),
                Action::ShowDamage => playing.show_damage = !playing.show_damage,
                Action::FullScreen => {
                    let windowed = playing.window.fullscreen().is_none();
                    playing.window.set_fullscreen(windowed.then_some(Fullscreen::Borderless(None)));
                }
                Action::Quit => events.exit(),
            }
            playing.player.wake();
        }
        match event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => playing.window.request_redraw(),
            WindowEvent::Occluded(occluded) => playing.player.set_hidden(playing.now(), occluded),
            // Only the system and a resize ask for this: the window's contents may be lost.
            WindowEvent::RedrawRequested if !events.exiting() => {
                let drawn = playing.lay_out().and_then(|()| playing.frame(&mut self.scene));
                self.check(events, drawn);
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let Some(playing) = self.playing.as_mut().filter(|_| !events.exiting()) else { return };
        let due = playing.next_frame().is_some_and(|then| then <= playing.now());
        let drawn = if due { playing.frame(&mut self.scene) } else { Ok(()) };
        let wake = playing.next_frame().and_then(|then| playing.start.checked_add((then - Instant::ZERO).into()));
        events.set_control_flow(wake.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        self.check(events, drawn);
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.playing = None;
    }
}

/// An open window.
struct Playing {
    window: Rc<Window>,
    presenter: Presenter,
    offscreen: Offscreen,
    controls: Controls,
    player: Player,
    start: std::time::Instant,
    /// From one refresh of the monitor to the next.
    interval: Duration,
    /// No frame is drawn before this, since the monitor could not show it.
    earliest: Instant,
    /// Whether the window has pixels to draw on.
    laid_out: bool,
    show_damage: bool,
    /// For a panel, the start of the title, and when the rest is next renewed.
    report: Option<(String, Instant)>,
}

impl Playing {
    fn open(settings: &Simulator, events: &ActiveEventLoop) -> Result<Self, Error> {
        let offscreen = settings.offscreen();
        let size = LogicalSize::<u16>::from(offscreen.picture().size().map(|side| side.max(1)));
        let attributes = Window::default_attributes().with_title(&settings.title).with_inner_size(size);
        let window = Rc::new(events.create_window(attributes).map_err(Error::window)?);
        window.request_redraw();
        let view = Viewport { reduced_motion: settings.reduced_motion, ..Viewport::default() };
        Ok(Self {
            presenter: Presenter::new(&window).map_err(Error::window)?,
            window,
            offscreen,
            controls: Controls::default(),
            player: Player::new(view).with_real_time(settings.real_time),
            start: std::time::Instant::now(),
            interval: Duration::ZERO,
            earliest: Instant::ZERO,
            laid_out: false,
            show_damage: settings.show_damage,
            report: settings.panel.map(|_| (settings.title.clone(), Instant::ZERO)),
        })
    }

    fn now(&self) -> Instant {
        Instant::ZERO + self.start.elapsed().into()
    }

    fn next_frame(&self) -> Option<Instant> {
        match self.player.due() {
            _ if !self.laid_out => None,
            Due::Now => Some(self.earliest),
            Due::At(then) => Some(then.max(self.earliest)),
            Due::Never => None,
        }
    }

    /// Follows the window's size and monitor.
    fn lay_out(&mut self) -> Result<(), Error> {
        let size = self.window.inner_size();
        // Windows gives a minimised window no pixels.
        let sides = NonZeroU32::new(size.width).zip(NonZeroU32::new(size.height));
        self.laid_out = sides.is_some();
        let Some((width, height)) = sides else { return Ok(()) };
        let size = [width, height].map(|side| side.get().min(Viewport::MAX_SIDE.into()) as u16);
        let mut pixel_ratio = self.window.scale_factor().into();
        if self.report.is_some() {
            pixel_ratio = Fixed::ONE;
            self.offscreen.set_zoom(zoom_to_fit(self.offscreen.viewport(), size));
        } else if size != self.offscreen.picture().size() {
            self.offscreen = Offscreen::new(size[0], size[1]);
        }
        let reduced_motion = self.player.view().reduced_motion;
        self.player.set_view(Viewport { pixel_ratio, reduced_motion, ..self.offscreen.viewport() });
        let millihertz = self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let millihertz = millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000);
        self.interval = Duration::from_micros(1_000_000_000 / u64::from(millihertz));
        self.presenter.resize(width, height, self.offscreen.picture().size()).map_err(Error::window)
    }

    fn input(&mut self, mut scene: &mut dyn Scene, input: Input) {
        let zoom = Fixed::from(self.offscreen.zoom());
        let locate = |at| self.presenter.locate(at, zoom);
        let input = match input {
            Input::Move(at) => Input::Move(locate(at)),
            Input::Press(at) => Input::Press(locate(at)),
            other => other,
        };
        if self.laid_out {
            self.player.input(&mut scene, self.now(), input);
        }
    }

    fn frame(&mut self, scene: &mut Lent<'_>) -> Result<(), Error> {
        if !self.laid_out {
            return Ok(());
        }
        let now = self.now();
        // Counting from when this frame was due keeps late wake-ups from adding up.
        let on_time = now >= self.earliest && now - self.earliest < self.interval;
        self.earliest = if on_time { self.earliest } else { now } + self.interval;
        self.player.update(&mut scene.get(), now);
        scene.draw(&mut self.offscreen);
        if let Some((title, due)) = self.report.as_mut().filter(|(_, due)| now >= *due || self.player.due() != Due::Now)
            && let Some(traffic) = self.offscreen.take_traffic()
        {
            self.window.set_title(&format!("{title} | {traffic}"));
            *due = now + REPORT;
        }
        self.presenter
            .present(self.offscreen.picture(), self.offscreen.changed(), self.show_damage)
            .map_err(Error::window)
    }
}
