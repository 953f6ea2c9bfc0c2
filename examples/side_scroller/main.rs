//! A side-scroller: `cargo run --release --example side_scroller`. Click or press Up to jump for the coins.

mod pup;
mod scene;

use std::error::Error;

use moondog::art::Sheet;

fn main() -> Result<(), Box<dyn Error>> {
    let baked = pup::bake()?;
    moondog_simulator::Simulator::new().size(640, 480).run(scene::new(Sheet::new(&baked)?)?);
    Ok(())
}
