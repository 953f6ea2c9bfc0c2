//! Draws a few frames of the moon's other worlds, which no benchmark plays, for the stack that they need.
#![no_std]
#![no_main]

use moondog::{Rgb565Be, Scene};
use moondog_firmware::workloads::{self, Workload};
use moondog_firmware::{Log, machine};

#[inline(never)]
fn play<S: Scene>(log: &mut Log, workload: fn() -> Workload<S>) {
    log.play::<_, { 320 * 6 }>(&mut workload(), Rgb565Be, workloads::sampled());
}

#[machine::entry]
fn main() -> ! {
    Log::run(|log| {
        play(log, workloads::mars);
        play(log, workloads::mercury);
        play(log, workloads::saturn);
    })
}
