//! Living scenes for small screens: alpha, smooth edges, gradients and rotation on a microcontroller, with no heap and
//! no framebuffer, sending only what changed.
//!
//! ```
//! use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
//! use moondog::prelude::*;
//!
//! # let mut display = embedded_graphics::mock_display::MockDisplay::<Rgb565>::new();
//! # let now = Instant::from_millis(500);
//! let ball = Sketch::new(|canvas, now, view| {
//!     let radius = Tween::new(10, 24, Duration::from_secs(1)).forever().alternate();
//!     canvas.fill(Circle::new(view.center(), radius.value(now)), Color::WHITE);
//! });
//! let mut scene = Stack::new((scenes::clouds(), ball));
//! let (mut presenter, mut buffer) = (Presenter::new(Panel::ST7789), [0; 320 * 8]);
//!
//! // Once a frame, with your usual display driver.
//! presenter.present(&mut scene, now, &mut display, &mut buffer)?;
//! # assert_eq!(display.get_pixel(Point::new(32, 32)), Some(Rgb565::WHITE));
//! # Ok::<(), Box<dyn core::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | play a ready scene | [`scenes`] |
//! | give an effect your own art and settings | [`effects`] |
//! | make your own scene | [`Scene`] and [`Canvas`] |
//! | show a scene on a display | [`Presenter`] and [`Panel`] |
//! | get pixels | [`Renderer`] |
//! | use embedded-graphics in the same file | [`prelude`] |
#![no_std]

pub mod prelude;

pub use moondog_core::*;
pub use moondog_embedded_graphics::*;
pub use moondog_raster::*;
pub use moondog_scenes as scenes;
