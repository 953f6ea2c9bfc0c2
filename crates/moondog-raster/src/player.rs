use moondog_core::{CapacityError, Clock, Due, Input, Instant, PixelRect, Scene, Viewport};

use crate::{PixelFormat, Renderer, Screen};

/// The loop that every host shares: it keeps a scene's time, passes on input, brings a picture up to date, and says
/// when to wake.
///
/// Every `host` time is read from one steady clock, which may start anywhere. The scene, the renderer and the picture
/// are lent for each call.
///
/// ```
/// # use moondog_core::*;
/// # struct Sky;
/// # impl Scene for Sky {
/// #     fn update(&mut self, _: Instant, _: Viewport) {}
/// #     fn draw(&self, canvas: &mut impl Canvas) { canvas.clear(Color::WHITE) }
/// #     fn next_change(&self) -> Due { Due::Never }
/// # }
/// # let (mut scene, host) = (Sky, Instant::from_secs(7));
/// # let upload = |area: PixelRect| assert_eq!(area.area(), 64 * 32);
/// use moondog_raster::{Player, Renderer, Rgba8, Screen};
///
/// let mut player = Player::new(Viewport::new(64, 32));
/// let mut renderer: Renderer<Rgba8> = Renderer::new(Rgba8::new(), Screen::new(64, 32));
/// let mut picture = [0; 64 * 32];
///
/// player.input(&mut scene, host, Input::Move(Point::new(10, 10)));
/// player.render(&mut scene, host, &mut renderer, &mut picture, upload)?;
/// assert_eq!(player.due().wait(host), None); // sleep until there is input
/// # Ok::<(), CapacityError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    clock: Clock,
    view: Viewport,
    /// When the next frame is due, in the host's time.
    due: Due,
    real_time: bool,
    hidden: bool,
    paused: bool,
}

impl Player {
    /// A player whose scene's time starts at its first frame, and skips stalls and time spent hidden.
    pub const fn new(view: Viewport) -> Self {
        Self { clock: Clock::new(), view, due: Due::Now, real_time: false, hidden: false, paused: false }
    }

    /// Whether time runs on through stalls and while hidden, as it must for a watch or for lyrics beside their music.
    #[must_use]
    pub const fn with_real_time(mut self, real_time: bool) -> Self {
        self.real_time = real_time;
        self
    }

    /// What the scene is laid out for.
    pub const fn view(&self) -> Viewport {
        self.view
    }

    /// Lays the scene out anew from the next frame. Each side is held to [`Viewport::MAX_SIDE`].
    pub fn set_view(&mut self, view: Viewport) {
        let Viewport { width, height, .. } = Screen::new(view.width, view.height).viewport();
        self.view = Viewport { width, height, ..view };
        self.wake();
    }

    /// Says whether anyone can see the picture. No frame is due while nobody can.
    pub fn set_hidden(&mut self, host: Instant, hidden: bool) {
        self.hidden = hidden;
        self.hold(host);
    }

    /// Whether the scene's time stands still.
    pub const fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops or restarts the scene's time. Input and a new view still bring a frame.
    pub fn set_paused(&mut self, host: Instant, paused: bool) {
        self.paused = paused;
        self.hold(host);
    }

    /// The scene's time at the host's time `host`: for changing its settings, say.
    pub fn now(&mut self, host: Instant) -> Instant {
        self.clock.now(host)
    }

    /// Makes a frame due at once: after you changed the scene yourself, say.
    pub fn wake(&mut self) {
        self.due = Due::Now;
    }

    /// When the next frame is due, in the host's time.
    pub const fn due(&self) -> Due {
        if self.hidden { Due::Never } else { self.due }
    }

    /// Passes `input` to the scene, and makes a frame due.
    pub fn input(&mut self, scene: &mut impl Scene, host: Instant, input: Input) {
        scene.input(self.clock.now(host), input, self.view);
        self.wake();
    }

    /// Brings the scene to the host's time, for a backend that draws in its own way.
    pub fn update(&mut self, scene: &mut impl Scene, host: Instant) {
        let now = self.clock.now(host);
        scene.update(now, self.view);
        let due = scene.next_change();
        // No wait is a stall when no frame is expected.
        self.clock.expect(if self.real_time { Due::Never } else { due });
        self.due = match due {
            _ if self.paused => Due::Never,
            Due::At(then) => Due::At(host + (then - now)),
            Due::Now | Due::Never => due,
        };
    }

    /// Updates the scene and repaints what changed in `picture`, calling `changed` with each rectangle of it.
    ///
    /// `picture` covers the [`view`](Self::view), row by row with no padding, and holds what the last call left in it.
    /// When the view has a new size, the renderer follows, and all of the picture is painted.
    pub fn render<
        F: PixelFormat,
        const COMMANDS: usize,
        const GRID: usize,
        const SCRATCH: usize,
        const TABLES: usize,
    >(
        &mut self,
        scene: &mut impl Scene,
        host: Instant,
        renderer: &mut Renderer<F, COMMANDS, GRID, SCRATCH, TABLES>,
        picture: &mut [F::Pixel],
        mut changed: impl FnMut(PixelRect),
    ) -> Result<(), CapacityError> {
        let screen = Screen { width: self.view.width, height: self.view.height, ..renderer.screen() };
        CapacityError::check("pixels in the picture", picture.len(), screen.pixels().area())?;
        if screen != renderer.screen() {
            renderer.set_screen(screen);
        }
        self.update(scene, host);
        let mut frame = renderer.frame(scene);
        while let Some(area) = frame.next_in_place(picture)? {
            changed(area);
        }
        frame.finish();
        Ok(())
    }

    fn hold(&mut self, host: Instant) {
        self.clock.set_hidden(host, self.paused || (self.hidden && !self.real_time));
        self.wake();
    }
}

#[cfg(test)]
mod tests {
    use moondog_core::{Canvas, Color};

    use super::*;
    use crate::Luma8;

    /// Remembers the time that it was given.
    struct Watch(Instant, Due);

    impl Scene for Watch {
        fn update(&mut self, now: Instant, _: Viewport) {
            self.0 = now;
        }

        fn draw(&self, canvas: &mut impl Canvas) {
            canvas.clear(Color::WHITE);
        }

        fn next_change(&self) -> Due {
            self.1
        }
    }

    const PLAYER: Player = Player::new(Viewport::new(4, 4));
    const SECS: fn(u64) -> Instant = Instant::from_secs;

    /// The scene's time at the host's, both in seconds.
    fn time(player: &mut Player, host: u64, due: Due) -> u64 {
        let mut watch = Watch(Instant::ZERO, due);
        player.update(&mut watch, SECS(host));
        watch.0.as_millis() / 1000
    }

    #[test]
    fn only_real_time_counts_stalls_and_hiding_and_none_counts_a_pause() {
        for (real_time, expected) in [(false, [0, 0, 0, 0]), (true, [0, 60, 70, 70])] {
            let mut player = PLAYER.with_real_time(real_time);
            let (first, stalled) = (time(&mut player, 100, Due::Now), time(&mut player, 160, Due::Never));
            player.set_hidden(SECS(160), true);
            assert_eq!(player.due(), Due::Never);
            player.set_hidden(SECS(170), false);
            let shown = time(&mut player, 170, Due::Never);
            player.set_paused(SECS(170), true);
            assert_eq!([first, stalled, shown, time(&mut player, 200, Due::Now)], expected);
            assert_eq!(player.due(), Due::Never);
        }
    }

    #[test]
    fn a_sleep_is_given_in_the_hosts_time_and_is_no_stall() {
        let mut player = PLAYER;
        time(&mut player, 100, Due::At(SECS(30)));
        assert_eq!(player.due(), Due::At(SECS(130)));
        assert_eq!(time(&mut player, 130, Due::Never), 30);
        player.input(&mut Watch(Instant::ZERO, Due::Never), SECS(131), Input::Leave);
        assert_eq!(player.due(), Due::Now);
    }

    #[test]
    fn a_new_size_repaints_everything_or_says_what_it_needs() {
        let (mut player, mut picture) = (PLAYER, [0; 20]);
        let mut renderer: Renderer<Luma8> = Renderer::new(Luma8, Screen::new(0, 0));
        let mut paint = |width| {
            let (mut watch, mut pixels) = (Watch(Instant::ZERO, Due::Now), 0);
            player.set_view(Viewport::new(width, 4));
            let outcome = player.render(&mut watch, SECS(0), &mut renderer, &mut picture, |area| pixels += area.area());
            outcome.map(|()| pixels).map_err(|error| error.needed)
        };
        assert_eq!([4, 4, 6, 5].map(&mut paint), [Ok(16), Ok(0), Err(24), Ok(20)]);
    }
}
