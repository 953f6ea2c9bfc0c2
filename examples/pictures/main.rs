//! Draws every picture of a scene in `docs/pictures` again: `cargo run --example pictures`.
//!
//! With `-- proofs`, it instead puts a contact sheet of every stock scene and example in `target/pictures`: in colour,
//! in 16 greys and in one bit.

mod sheet;
mod shot;

#[path = "../first_scene.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod first_scene;
#[path = "../player"]
mod player {
    pub(crate) mod oled;
    pub(crate) mod scene;
}
#[path = "../side_scroller/pup.rs"]
mod pup;
#[path = "../side_scroller/scene.rs"]
mod side_scroller;
#[path = "../tutorial/scene.rs"]
#[expect(unreachable_pub, reason = "it is written as in the tutorial")]
mod tutorial;
#[path = "../watch"]
mod watch {
    pub(crate) mod oled;
    pub(crate) mod scene;
}
#[path = "../weather"]
mod weather {
    pub(crate) mod oled;
    pub(crate) mod scene;
}

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use moondog::art::Sheet;
use moondog::{Depth, Duration, Scene, TestCard};
use moondog_bake::{Files, STOCK_SCENES, SceneOptions};
use moondog_workspace::picture::output_folder;
use sheet::{contact_sheet, grid};
use shot::Shot;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
/// Makes a scene for a screen of some height.
type Maker<'a> = Box<dyn Fn(u16) -> Box<dyn Scene + 'a> + 'a>;

/// The README's animations, as arguments of `moondog render`.
const ANIMATIONS: [(&str, &str); 3] = [
    ("moon", "--time 2000 --duration 4200 --fps 20 --pointer 176,135 --press 3500:176,135"),
    ("parallax", "--scale 0.8 --duration 3000 --fps 15"),
    ("lyrics", "--duration 6000 --fps 25"),
];

/// Each stock scene as the command plays it.
fn stock_scenes() -> Result<Vec<(&'static str, Maker<'static>)>> {
    let open = |name: &'static str| {
        let baked = Files::default().scene(name.as_ref(), &SceneOptions::default())?;
        Ok((name, Box::new(move |_| baked.play() as Box<dyn Scene>) as Maker<'_>))
    };
    STOCK_SCENES.into_iter().map(open).collect()
}

/// Each example, and the moment that the manual shows.
fn examples(pup: Sheet<'_>) -> [(&'static str, Maker<'_>, Shot); 6] {
    fn maker<'a, S: Scene + 'a>(make: impl Fn() -> S + 'a) -> Maker<'a> {
        Box::new(move |_| Box::new(make()))
    }
    let ten_past_ten = Duration::from_secs(10 * 3600 + 9 * 60 + 30);
    let player: Maker<'_> = Box::new(|height| match height {
        ..=64 => Box::new(player::oled::new().expect("the song fits")),
        _ => Box::new(player::scene::new().expect("the song fits")),
    });
    let watch: Maker<'_> = Box::new(move |height| match height {
        ..=64 => Box::new(watch::oled::new(ten_past_ten)),
        65..=240 => Box::new(watch::scene::new(ten_past_ten)),
        _ => Box::new(watch::scene::with_art::<true>(ten_past_ten)),
    });
    let weather: Maker<'_> = Box::new(|height| match height {
        ..=64 => Box::new(weather::oled::new()),
        _ => Box::new(weather::scene::new().expect("the clouds fit")),
    });
    let game = move || side_scroller::new(pup).expect("the pup has frames");
    [
        ("first_scene", maker(first_scene::scene), Shot::new(320, 240, 400)),
        ("player", player, Shot::new(240, 240, 21_900).round()),
        ("side_scroller", maker(game), Shot::new(320, 240, 6480)),
        ("tutorial", maker(tutorial::new), Shot::new(320, 240, 5200).pressed(5000, [0.5, 0.5])),
        ("watch", watch, Shot::new(240, 240, 6000).round()),
        ("weather", weather, Shot::new(240, 240, 3000)),
    ]
}

fn in_docs(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures").join(file)
}

fn save(picture: &RgbImage, file: PathBuf) -> Result {
    let encoder = PngEncoder::new_with_quality(File::create(file)?, CompressionType::Best, FilterType::Adaptive);
    Ok(picture.write_with_encoder(encoder)?)
}

/// Has Cargo run a program of this workspace, whose last argument is `out`.
fn run(arguments: &str, out: PathBuf) -> Result {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args(["run", "--quiet"]).args(arguments.split(' ')).arg(out);
    if cargo.status()?.success() { Ok(()) } else { Err(format!("{cargo:?} failed").into()) }
}

fn proofs<'a>(name: &str, scene: impl Fn(u16) -> Box<dyn Scene + 'a>) -> Result {
    let sheets = [Depth::Rgb888, Depth::Gray4, Depth::Mono].map(|depth| contact_sheet(depth, &scene));
    save(&grid(&sheets, 1, 1), output_folder("pictures").join(format!("{name}.png")))
}

fn main() -> Result {
    let pup = pup::bake()?;
    let (stock, examples) = (stock_scenes()?, examples(Sheet::new(&pup)?));
    if std::env::args().any(|word| word == "proofs") {
        stock.iter().try_for_each(|(name, scene)| proofs(name, scene))?;
        return examples.iter().try_for_each(|(name, scene, _)| proofs(name, scene));
    }

    for (name, scene) in &stock {
        save(&contact_sheet(Depth::Rgb888, scene), in_docs(&format!("{name}.png")))?;
    }
    for (name, scene, shot) in &examples {
        save(&shot.of(&mut *scene(shot.panel.screen.height)), in_docs(&format!("{name}.png")))?;
    }
    let oled = |scene: &Maker<'_>| Shot::new(128, 64, 1000).depth(Depth::Mono).of(&mut *scene(64));
    save(&grid(&stock.iter().map(|(_, scene)| oled(scene)).collect::<Vec<_>>(), 3, 2), in_docs("one-bit.png"))?;
    let small = examples.iter().filter(|(name, ..)| ["player", "watch", "weather"].contains(name));
    save(&grid(&small.map(|(_, scene, _)| oled(scene)).collect::<Vec<_>>(), 3, 2), in_docs("oled-examples.png"))?;
    save(&grid(&[Shot::new(320, 240, 0).of(&mut TestCard::new())], 1, 1), in_docs("test-card.png"))?;
    for (name, arguments) in ANIMATIONS {
        run(&format!("-- render {name} --size 256x192 {arguments} --out"), in_docs(&format!("{name}.gif")))?;
    }
    run("--example other_renderer --", in_docs("other_renderer.png"))
}
