//! A scene that shows several others in turn, each with its name.

use std::sync::atomic::{AtomicIsize, Ordering};

use moondog_core::{
    Baseline, Canvas, Color, Direction, Due, Duration, Fixed, Input, Instant, Point, Rect, RoundedRect, Scene, Switch,
    TextStyle, Transition, Viewport,
};
use moondog_scenes::art::FONTS;

use crate::BoxedScene;

/// How long a scene stays, from its arrival or the last input.
const STAY: Duration = Duration::from_secs(10);
const SLIDE: Duration = Duration::from_millis(450);
/// How long the caption stays, and then how long it takes to fade.
const CAPTION: Duration = Duration::from_secs(3);
const FADE: Duration = Duration::from_millis(400);

/// Carries keys to a [`Tour`] while a backend has hold of it.
#[derive(Debug, Default)]
pub(crate) struct Remote {
    /// The steps asked for and not yet taken.
    steps: AtomicIsize,
}

impl Remote {
    pub(crate) fn press(&self, key: char) {
        let steps = match key.to_ascii_lowercase() {
            'n' | '\t' | '\r' => 1,
            'p' => -1,
            _ => 0,
        };
        self.steps.fetch_add(steps, Ordering::Relaxed);
    }
}

pub(crate) struct Tour<'a> {
    names: &'a [&'a str],
    switch: Switch<&'a mut [BoxedScene]>,
    remote: &'a Remote,
    /// When it moves on by itself. Once the viewer has stepped, it never does.
    leaves: Option<Instant>,
    arrived: Instant,
    caption: String,
    caption_opacity: Fixed,
    now: Instant,
    view: Viewport,
}

impl<'a> Tour<'a> {
    pub(crate) fn new(names: &'a [&'a str], scenes: &'a mut [BoxedScene], remote: &'a Remote) -> Self {
        Self {
            names,
            switch: Switch::new(scenes),
            remote,
            leaves: Some(Instant::ZERO + STAY),
            arrived: Instant::ZERO,
            caption: String::new(),
            caption_opacity: Fixed::ONE,
            now: Instant::ZERO,
            view: Viewport::default(),
        }
    }

    fn step(&mut self, now: Instant, steps: isize) {
        let index = (self.switch.current() as isize + steps).rem_euclid(self.names.len() as isize);
        let direction = if steps > 0 { Direction::Left } else { Direction::Right };
        self.switch.show(now, index as usize, Transition::slide(direction, SLIDE));
        self.arrived = now;
    }
}

impl Scene for Tour<'_> {
    fn input(&mut self, at: Instant, input: Input, view: Viewport) {
        self.leaves = self.leaves.map(|_| at + STAY);
        self.switch.input(at, input, view);
    }

    fn update(&mut self, now: Instant, view: Viewport) {
        let steps = self.remote.steps.swap(0, Ordering::Relaxed);
        if steps != 0 {
            self.step(now, steps);
        }
        if steps != 0 || view.reduced_motion {
            self.leaves = None;
        } else if self.leaves.is_some_and(|then| then <= now) {
            self.step(now, 1);
            self.leaves = Some(now + STAY);
        }
        self.switch.update(now, view);

        let (index, count) = (self.switch.current(), self.names.len());
        self.caption = match view.width {
            ..320 => self.names[index].into(),
            _ => format!("{}   {}/{count}   N: next   P: back", self.names[index], index + 1),
        };
        let fade = if view.reduced_motion { Duration::ZERO } else { FADE };
        let fading = self.arrived + CAPTION;
        self.caption_opacity = if now < fading { Fixed::ONE } else { Fixed::ONE - (now - fading).share_of(fade) };
        (self.now, self.view) = (now, view);
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        self.switch.draw(canvas);
        let size = if self.view.height < 100 { Fixed::from(10) } else { self.view.pixel_ratio * 16 };
        let style = TextStyle::new(&FONTS, size).baseline(Baseline::Middle);
        let (width, height) = (style.measure(self.caption.as_str()).x + size, (size * 3 / 2).round());
        // At the top centre, it is inside a round panel too.
        let corner = Point::new(self.view.center().x - width / 2, self.view.height / 24).rounded();
        let plate = Rect::new(corner, Point::new(width, height).rounded());
        canvas.faded(self.caption_opacity, |canvas| {
            canvas.fill(RoundedRect::new(plate, size / 3), Color::BLACK.with_alpha(190));
            canvas.text(self.caption.as_str(), (corner + Point::new(size / 2, height / 2)).rounded(), &style);
        });
    }

    fn next_change(&self) -> Due {
        let caption = match self.arrived + CAPTION {
            fading if self.now < fading => Due::At(fading),
            _ if self.caption_opacity > Fixed::ZERO => Due::Now,
            _ => Due::Never,
        };
        self.switch.next_change().min(caption).min(self.leaves.map_or(Due::Never, Due::At))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_moves_on_by_itself_until_the_viewer_steps() {
        let mut scenes = [Color::BLACK; 3].map(|color| Box::new(color) as BoxedScene);
        let (remote, view) = (Remote::default(), Viewport::new(64, 64));
        let mut tour = Tour::new(&["a", "b", "c"], &mut scenes, &remote);
        let at = |tour: &mut Tour<'_>, secs| {
            tour.update(Instant::from_secs(secs), view);
            (tour.switch.current(), tour.next_change())
        };
        assert_eq!(at(&mut tour, 5), (0, Due::At(Instant::from_secs(10))));
        assert_eq!(at(&mut tour, 10), (1, Due::Now));
        tour.input(Instant::from_secs(15), Input::Release, view);
        assert_eq!(at(&mut tour, 24), (1, Due::At(Instant::from_secs(25))));
        "pP".chars().for_each(|key| remote.press(key));
        assert_eq!(at(&mut tour, 26), (2, Due::Now));
        assert_eq!(at(&mut tour, 99), (2, Due::Never));
    }
}
