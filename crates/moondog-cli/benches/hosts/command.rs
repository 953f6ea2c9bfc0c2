//! Runs of the command, from its start to its exit.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::frames::best;
use crate::scenes::{STOCK, chinese};
use crate::table::{head, kilobytes, millis, row};

/// Times `moondog WORDS` in `folder`. It must succeed with no warning.
fn run(folder: &Path, words: &str) -> Duration {
    best(|| {
        let output = Command::new(env!("CARGO_BIN_EXE_moondog")).args(words.split(' ')).current_dir(folder).output();
        let output = output.unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("warning"), "moondog {words}: {said}");
    })
}

/// The picture, or the first of an animation, must have the size that was asked for.
fn check(path: &Path, size: &str) {
    let picture = image::ImageReader::open(path).unwrap().with_guessed_format().unwrap().decode().unwrap();
    assert_eq!(format!("{}x{}", picture.width(), picture.height()), size);
}

pub(crate) fn start() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    std::fs::write(folder.join("starter.toml"), include_str!("../../src/starter.toml")).unwrap();
    std::fs::rename(chinese(folder, 40, 12), folder.join("chinese.txt")).unwrap();
    head("From start to exit, ms", &["`render`, 320×240", "1920×1080", "3840×2160", "`bake --panel st7789`"]);
    for source in STOCK.into_iter().chain(["starter.toml", "chinese.txt"]) {
        let render = |size| {
            let time = run(folder, &format!("render {source} --size {size} --time 1500 --out a.png"));
            check(&folder.join("a.png"), size);
            time
        };
        let bake = run(folder, &format!("bake {source} --panel st7789 --out a.rs"));
        row(
            &format!("`{source}`"),
            ["320x240", "1920x1080", "3840x2160"].map(render).into_iter().chain([bake]).map(millis),
        );
    }
}

pub(crate) fn export() {
    head("50 frames, ms (KB)", &["GIF", "APNG", "Numbered PNGs"]);
    for size in ["320x240", "1280x720"] {
        for source in ["tiles", "clouds", "moon"] {
            let export = |(name, first): (&str, &str)| {
                let folder = tempfile::tempdir().unwrap();
                let time = run(folder.path(), &format!("render {source} --size {size} --duration 2000 --out {name}"));
                check(&folder.path().join(first), size);
                let bytes = folder.path().read_dir().unwrap().map(|file| file.unwrap().metadata().unwrap().len());
                format!("{} ({})", millis(time), kilobytes(bytes.sum()))
            };
            let forms = [("a.gif", "a.gif"), ("a.apng", "a.apng"), ("%d.png", "0.png")];
            row(&format!("`{source}`, {}", size.replace('x', "×")), forms.map(export));
        }
    }
}
