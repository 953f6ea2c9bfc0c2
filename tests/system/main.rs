//! Tests of the whole system.

mod emulator;
mod examples;
mod judge;
mod primitives;
mod same_pixels;
mod threads;
