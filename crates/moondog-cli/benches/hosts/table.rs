//! Markdown tables, printed a row at a time.

use std::time::Duration;

/// Starts a table whose first column is words, and the rest figures.
pub(crate) fn head(first: &str, figures: &[&str]) {
    println!("\n| {first} | {} |\n|---|{}", figures.join(" | "), "--:|".repeat(figures.len()));
}

pub(crate) fn row(first: &str, figures: impl IntoIterator<Item = String>) {
    println!("| {first} | {} |", Vec::from_iter(figures).join(" | "));
}

/// Milliseconds, to two or three figures.
pub(crate) fn millis(time: Duration) -> String {
    let millis = time.as_secs_f64() * 1e3;
    format!("{millis:.*}", [0.1, 10.0, 100.0].iter().filter(|&&limit| millis < limit).count())
}

/// Thousands of bytes.
pub(crate) fn kilobytes(bytes: u64) -> String {
    format!("{:.*}", usize::from(bytes < 100_000), bytes as f64 / 1e3)
}
