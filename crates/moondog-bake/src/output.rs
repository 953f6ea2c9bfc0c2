use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use crate::{Error, Result};

/// Has `write` fill a new file, which takes the place of `path` only once it is complete.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    let replace = || {
        // A link is followed, and a pipe or a device is written to: neither may be replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let existing = fs::metadata(&path).ok();
        if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
            return fill(&File::create(&path)?);
        }
        // `create_new` gives the usual permissions, where a temporary file's are private.
        let draft = tempfile::Builder::new()
            .prefix(".moondog-")
            .make_in(path.parent().unwrap_or(&path), |path| File::create_new(path))?;
        if let Some(facts) = existing {
            draft.as_file().set_permissions(facts.permissions())?;
        }
        fill(draft.as_file())?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    replace().map_err(|cause| match path.parent() {
        Some(folder) if cause.kind() == io::ErrorKind::NotFound && !Path::new(".").join(folder).is_dir() => {
            Error::new(path, format!("there is no folder {}; make it first", folder.display()))
        }
        _ => Error::new(path, cause),
    })
}
