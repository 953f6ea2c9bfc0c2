//! Tiled maps in TMX, JSON and CSV. What follows a zero byte is a tileset or template for the map to name.
#![no_main]

use libfuzzer_sys::fuzz_target;
use moondog::art::Map;
use moondog::effects::{Tiles, TilesSettings};
use moondog_bake::{Files, MapOptions, TilesetImage};
use moondog_fuzz::{play, save};

fuzz_target!(|bytes: &[u8]| {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (map, named) = (files.next().unwrap_or_default(), files.next().unwrap_or_default());
    let is_export = !matches!(map.first(), Some(b'<' | b'{'));
    let path = save(if is_export { "input.csv" } else { "input.tmx" }, map);
    let image = TilesetImage::new(save("input.tsx", named).with_file_name("coin.png"), [6, 4]);
    let options = MapOptions { tileset: (is_export || map.ends_with(b" ")).then_some(image) };
    if let Ok(blob) = Files::default().map(&path, &options) {
        play(Tiles::new(Map::new(&blob).expect("the baker wrote it"), TilesSettings::default()));
    }
});
