//! Numbered PNGs.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::Path;

use moondog_simulator::Picture;

use super::Reel;
use crate::output::folder;

/// A file name with a place for a number, written as for ffmpeg: `%d`, or `%04d` for at least four digits.
#[derive(Debug)]
pub(crate) struct Pattern {
    before: String,
    digits: usize,
    after: String,
}

impl Pattern {
    pub(super) fn find(path: &Path) -> Option<Self> {
        let (before, rest) = path.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        // `%20d` is more likely an escaped space, as in `my%20dog.png`.
        let digits = match digits.as_bytes() {
            [] => 0,
            [digit @ b'1'..=b'9'] | [b'0', digit @ b'1'..=b'9'] => usize::from(digit - b'0'),
            _ => return None,
        };
        Some(Self { before: before.into(), digits, after: after.into() })
    }

    pub(crate) fn name(&self, index: u64) -> String {
        format!("{}{index:0digits$}{}", self.before, self.after, digits = self.digits)
    }
}

/// Writes frames from number 0 in the folder of `path`, which is made if need be. None appears until all are drawn.
pub(super) fn write(reel: &mut Reel<'_>, path: &Path, pattern: &Pattern) -> io::Result<()> {
    let home = folder(path);
    let existing = home.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
    let drafts = tempfile::Builder::new().prefix(".moondog-").tempdir_in(existing)?;
    let save = |(name, picture): (String, Picture)| {
        if home.join(&name).is_dir() {
            return Err(io::Error::other(format!("{name} is a folder")));
        }
        picture.write_png(BufWriter::new(File::create(drafts.path().join(name))?))
    };
    reel.each_compressed(|frame| (pattern.name(frame.index), frame.picture.clone()), save, Ok)?;
    fs::create_dir_all(home)?;
    let mut names = (0..reel.timing.frames()).map(|index| pattern.name(index));
    names.try_for_each(|name| fs::rename(drafts.path().join(&name), home.join(name)))
}
