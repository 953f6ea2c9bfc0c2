//! The finished scene of the tutorial: `cargo run --release --example tutorial`. Click to make the dog hop.

#[expect(unreachable_pub, reason = "it is written as in the tutorial")]
mod scene;

fn main() {
    moondog_simulator::run(scene::new());
}
