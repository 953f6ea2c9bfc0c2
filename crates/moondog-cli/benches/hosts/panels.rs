//! What the embedded-graphics presenter adds to the bands beneath it.

use std::convert::Infallible;
use std::hint::black_box;

use embedded_graphics_core::pixelcolor::{BinaryColor, Gray4, Rgb565, Rgb666};
use embedded_graphics_core::prelude::{DrawTarget, OriginDimensions, Pixel, PixelColor, Size};
use embedded_graphics_core::primitives::Rectangle;
use moondog_core::Scene;
use moondog_embedded_graphics::{Panel, Presenter, WireColor};
use moondog_raster::Renderer;
use moondog_simulator::{Offscreen, Theme};

use crate::frames::{Times, bake};
use crate::table::{head, row};

/// A display that takes each window's colours into a buffer, as a driver does before it sends them.
struct Sink<C>(Size, Vec<C>);

impl<C> OriginDimensions for Sink<C> {
    fn size(&self) -> Size {
        self.0
    }
}

impl<C: PixelColor> DrawTarget for Sink<C> {
    type Color = C;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, _: I) -> Result<(), Infallible> {
        unreachable!("a presenter sends whole windows")
    }

    fn fill_contiguous<I: IntoIterator<Item = C>>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible> {
        self.1.clear();
        self.1.extend(colors);
        assert_eq!(black_box(&self.1).len() as u32, area.size.width * area.size.height);
        Ok(())
    }
}

pub(crate) fn table() {
    head("Mean µs a frame", &["Pulled bands", "`send`", "`present`", "Preview, zoom 3"]);
    for scene in ["tiles", "moon"] {
        ways::<BinaryColor>(scene, "ssd1306");
        ways::<Gray4>(scene, "ssd1327");
        ways::<Rgb565>(scene, "st7789");
        ways::<Rgb666>(scene, "ili9486");
    }
}

fn ways<C: WireColor>(source: &str, name: &str) {
    let (baked, panel) = (bake(source), Panel::named(name).unwrap());
    let (view, size) = (Presenter::<C>::new(panel).viewport(), [panel.screen.width, panel.screen.height]);
    let band = || vec![Default::default(); usize::from(view.width) * 8];
    let renderer = || (baked.play(), band(), <Renderer<C::Format>>::new(Default::default(), panel.screen));
    let (pulled, _) = Times::of(renderer, |(scene, band, renderer), now| {
        scene.update(now, view);
        let mut frame = renderer.frame(scene);
        while black_box(frame.next_band(band).unwrap()).is_some() {}
        frame.finish();
    });
    let sink = || Sink::<C>(Size::new(size[0].into(), size[1].into()), Vec::new());
    let presenter = || (baked.play(), band(), Presenter::<C>::new(panel), sink());
    let (sent, _) = Times::of(presenter, |(scene, band, presenter, _), now| {
        presenter.send(scene, now, band, |_, bytes| black_box(bytes).first().map(drop).ok_or(())).unwrap();
    });
    let (presented, _) = Times::of(presenter, |(scene, band, presenter, sink), now| {
        presenter.present(scene, now, sink, band).unwrap();
    });
    let preview = || {
        let mut screen = Offscreen::panel(panel, Theme::OledWhite);
        screen.set_zoom(3);
        (baked.play(), screen)
    };
    let (previewed, _) = Times::of(preview, |(scene, screen), now| {
        scene.update(now, view);
        screen.draw(&mut **scene);
    });
    let figures = [pulled, sent, presented, previewed].map(|times| times.mean().as_micros().to_string());
    row(&format!("`{source}` on {name}, {}×{} {:?}", size[0], size[1], C::DEPTH), figures);
}
