use moondog_core::art::Vector;
use moondog_core::effects::DogArt;
use moondog_core::{Canvas, Color, Fixed, Instant, Scene, Transform, Viewport};
use moondog_raster::Screen;

use crate::{Pixmap, matte};

/// A dog's body at `zoom`, at three points of its breath: the last three of
/// [`MoonArt::stills`](moondog_core::effects::MoonArt::stills).
pub fn dog_stills(dog: &DogArt<'_>, zoom: Fixed) -> [Pixmap; 3] {
    let (size, poses) = dog.still_poses(zoom);
    let screen = Screen::new(size.x.floor().max(1) as u16, size.y.floor().max(1) as u16);
    poses.map(|pose| {
        // The renderer keeps no alpha, but what it leaves of black and of white gives it.
        let (pixels, view) = (matte::premultiplied(&Posed(dog.body, pose), screen), screen.viewport());
        Pixmap::from_fn(view.width.into(), view.height.into(), |x, y| {
            let Color { r, g, b, a } = pixels[y as usize * usize::from(view.width) + x as usize];
            let straight = |channel: u8| (u32::from(channel) * 255).checked_div(a.into()).unwrap_or(0).min(255) as u8;
            [straight(r), straight(g), straight(b), a].into()
        })
    })
}

struct Posed<'a>(Vector<'a>, Transform);

impl Scene for Posed<'_> {
    fn update(&mut self, _: Instant, _: Viewport) {}

    fn draw(&self, canvas: &mut impl Canvas) {
        canvas.draw_vector(&self.0, &self.1);
    }
}
