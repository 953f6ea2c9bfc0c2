//! Timing the frames of a scene.

use std::path::Path;
use std::time::Duration;

use moondog_bake::{BakedScene, Files, SceneOptions};
use moondog_core::{Instant, Scene};
use moondog_simulator::Offscreen;

use crate::table::millis;

pub(crate) type BoxedScene = Box<dyn Scene + Send + Sync>;

const FRAMES: usize = 30;
const ROUNDS: usize = 3;

/// The moments that are timed: half a second at 60 frames a second, in which lyrics are dissolving.
pub(crate) fn moment(frame: usize) -> Instant {
    Instant::from_micros(2_200_000 + frame as u64 * 50_000 / 3)
}

/// Bakes a stock scene or a file for any screen, with nothing left out.
pub(crate) fn bake(source: impl AsRef<Path>) -> BakedScene {
    let mut files = Files::default();
    let baked = files.scene(source.as_ref(), &SceneOptions::default()).unwrap_or_else(|error| panic!("{error}"));
    assert!(files.warnings().is_empty(), "{:?}", files.warnings());
    baked
}

/// The best time of each frame but the first, which paints everything.
pub(crate) struct Times([Duration; FRAMES]);

impl Times {
    /// Each round plays every frame on a new state from `start`. The last state is returned too.
    pub(crate) fn of<S>(start: impl Fn() -> S, frame: impl Fn(&mut S, Instant)) -> (Self, S) {
        let mut best = [Duration::MAX; FRAMES];
        let round = |_| {
            let mut state = start();
            frame(&mut state, moment(0));
            for (index, best) in best.iter_mut().enumerate() {
                let before = std::time::Instant::now();
                frame(&mut state, moment(index + 1));
                *best = before.elapsed().min(*best);
            }
            state
        };
        let last = (0..ROUNDS).map(round).reduce(|_, last| last).expect("there is a round");
        (Self(best), last)
    }

    /// Updates a scene and repaints what changed, as the window does. The last picture must be that of a new screen.
    pub(crate) fn offscreen(scene: impl Fn() -> BoxedScene, [width, height]: [u16; 2], threads: bool) -> Self {
        let start = || {
            let (mut scene, screen) = (scene(), Offscreen::new(width, height));
            scene.update(Instant::ZERO, screen.viewport());
            (scene, screen)
        };
        let (times, (mut scene, screen)) = Self::of(start, |(scene, screen), now| {
            scene.update(now, screen.viewport());
            if threads { screen.draw(&mut **scene) } else { screen.draw_on_one_thread(&mut **scene) }
        });
        let mut redrawn = Offscreen::new(width, height);
        redrawn.draw_on_one_thread(&mut *scene);
        assert!(screen.picture() == redrawn.picture(), "the picture differs from a full redraw");
        times
    }

    pub(crate) fn mean(&self) -> Duration {
        self.0.iter().sum::<Duration>() / FRAMES as u32
    }

    pub(crate) fn mean_and_worst(&self) -> String {
        format!("{} / {}", millis(self.mean()), millis(self.0.into_iter().max().unwrap_or_default()))
    }
}

/// The least time that `job` takes in three tries, or in fewer if they take over a second.
pub(crate) fn best(mut job: impl FnMut()) -> Duration {
    let start = std::time::Instant::now();
    let tries = (0..ROUNDS).take_while(|_| start.elapsed() < Duration::from_secs(1)).map(|_| {
        let before = std::time::Instant::now();
        job();
        before.elapsed()
    });
    tries.min().expect("the first try is always made")
}
