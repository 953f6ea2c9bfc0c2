//! Tests of the whole system.

mod cache;
mod emulator;
mod examples;
mod judge;
mod other_renderer;
mod primitives;
mod same_pixels;
mod threads;
