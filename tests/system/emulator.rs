//! Firmware with no allocator draws the same bytes as the host.

use moondog::{Luma8, Rgb565Be, Rgba8};
use moondog_workspace::emulator::Core;
use moondog_workspace::{for_each_workload, workloads};

fn draws_as_the_host_does(core: Core) {
    let mut log = core.run(&core.build(&["all"]).join("all"));
    macro_rules! check {
        ($($name:ident)*) => {$(
            log.check((stringify!($name), workloads::$name()), Rgb565Be, workloads::sampled());
            log.check((stringify!($name), workloads::$name()), Rgba8::new(), workloads::sampled());
            log.check((stringify!($name), workloads::$name()), Luma8, workloads::sampled());
        )*};
    }
    for_each_workload!(check);
    log.finish();
}

#[test]
#[ignore = "needs QEMU and the thumbv6m target"]
fn cortex_m0() {
    draws_as_the_host_does(Core::M0);
}

#[test]
#[ignore = "needs QEMU and the thumbv7em target"]
fn cortex_m4f() {
    draws_as_the_host_does(Core::M4F);
}

#[test]
#[ignore = "needs QEMU and the riscv32imc target"]
fn risc_v() {
    draws_as_the_host_does(Core::RV32);
}

#[test]
#[ignore = "needs QEMU and the thumbv6m target"]
fn the_other_worlds_stay_under_the_published_stack() {
    let mut log = Core::M0.run(&Core::M0.build(&["worlds"]).join("worlds"));
    log.check(("mars", workloads::mars()), Rgb565Be, workloads::sampled());
    log.check(("mercury", workloads::mercury()), Rgb565Be, workloads::sampled());
    log.check(("saturn", workloads::saturn()), Rgb565Be, workloads::sampled());
    let stack = log.finish();
    assert!((10_000..15_000).contains(&stack), "{stack} bytes");
}
