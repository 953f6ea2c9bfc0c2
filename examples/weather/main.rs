//! A weather screen with clouds and rain: `cargo run --release --example weather`.
//!
//! With `-- oled`, it is on a one-bit panel of 128×64.

mod oled;
mod scene;

use moondog::{CapacityError, Panel};
use moondog_simulator::Simulator;

fn main() -> Result<(), CapacityError> {
    match std::env::args().nth(1).as_deref() {
        Some("oled") => Simulator::new().panel(Panel::SSD1306).run(oled::new()),
        _ => Simulator::new().size(480, 480).run(scene::new()?),
    }
    Ok(())
}
