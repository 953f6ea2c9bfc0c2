//! `new`, `inspect` and `bake`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Desk;

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../moondog-bake/tests/scenes/v1/");

fn desk_with(files: &[&str]) -> Desk {
    let desk = Desk::new();
    files.iter().for_each(|file| desk.write(file, fs::read(format!("{ART}{file}")).unwrap()));
    desk
}

fn inspect(desk: &Desk, file: &str) -> Value {
    serde_json::from_slice(&desk.command(&format!("inspect {file} --json")).output().unwrap().stdout).unwrap()
}

#[test]
fn new_writes_a_scene_that_plays_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("new");
    assert_eq!(desk.run("render scene.toml --out a.png"), "");
    desk.write("mine.toml", "precious");
    assert!(desk.refusal("new mine").contains("mine.toml: it is there already"));
    assert_eq!(fs::read(desk.path("mine.toml")).unwrap(), b"precious");
}

#[test]
fn the_listed_defaults_are_the_stock_scene() {
    let desk = Desk::new();
    for name in moondog_bake::STOCK_SCENES {
        desk.run(&format!("new {name}.toml --from {name}"));
        let text = fs::read_to_string(desk.path(&format!("{name}.toml"))).unwrap();
        let lines: Vec<_> =
            text.lines().filter(|line| line.contains(['=', '['])).map(|line| line.replace("# ", "")).collect();
        assert!(lines.len() > 6);
        desk.write("all.toml", lines.join("\n"));
        assert_eq!(inspect(&desk, "all.toml"), inspect(&desk, name));
    }
}

#[test]
fn inspect_tells_of_each_kind_of_file() {
    let desk = desk_with(&["level.tmx", "tiles.png", "blink.gif", "figure.svg"]);
    desk.write("A.LRC", "[00:01.5]月\u{9b}2J\n[00:03]");
    assert_eq!(inspect(&desk, "A.LRC")["lines"][1], json!([3000, ""]));
    assert!(
        !String::from_utf8(desk.command("inspect A.LRC --json").output().unwrap().stdout).unwrap().contains('\u{9b}')
    );
    assert_eq!(inspect(&desk, "level.tmx")["size"], json!([64, 24]));
    assert_eq!(inspect(&desk, "blink.gif")["frame_ms"], json!([300, 50, 700]));
    assert!(inspect(&desk, "figure.svg")["parts"].as_array().unwrap().contains(&json!("tail-pivot")));
    assert_eq!(inspect(&desk, "mars")["layers"][0]["settings"]["near_stars.count"], 48);
}

#[test]
fn bake_names_its_items_and_reports_their_cost() {
    let desk = desk_with(&["level.tmx", "tiles.png", "coin.png", "figure.svg"]);
    for (words, item) in [
        ("level.tmx", "pub fn level()"),
        ("figure.svg --name dog", "pub static DOG: ::moondog::art::Vector"),
        ("figure.svg --width 20", "pub static FIGURE: ::moondog::art::Image"),
        ("coin.png --frame-size 12x12", "pub static COIN_FRAME_MS: [u32; 3]"),
    ] {
        desk.run(&format!("bake {words} --out art.rs"));
        assert!(fs::read_to_string(desk.path("art.rs")).unwrap().contains(item), "{words}");
    }
    let report = desk.run("bake level.tmx --out art.rs --panel st7735 --scroll 0,0");
    let flash = format!("{}  LEVEL_MAP", inspect(&desk, "level.tmx")["flash_bytes"]);
    assert!([&flash, "band of 8 rows 2560", "nothing is sent"].iter().all(|words| report.contains(words)), "{report}");
}

#[test]
fn a_failed_bake_loses_nothing() {
    let desk = desk_with(&["level.tmx", "figure.svg"]);
    desk.write("art.rs", "old");
    assert!(desk.refusal("bake level.tmx --out art.rs").contains("tiles.png"));
    assert!(desk.refusal("bake moon --width 9 --out art.rs").contains("options for pictures"));
    assert!(desk.refusal("bake figure.svg --out ./figure.svg").contains("one of the files being read"));
    assert!(desk.refusal("bake moon --out nowhere/art.rs").contains("no folder nowhere"));
    assert_eq!(fs::read(desk.path("art.rs")).unwrap(), b"old");
}
