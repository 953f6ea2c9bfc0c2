use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use moondog_core::{Lrc, Words};
use unicode_normalization::UnicodeNormalization;

use crate::{Error, Files, Result};

/// Ends the message about a file that cannot be decoded.
const REMEDY: &str = "state the right one with --encoding, such as gbk, big5, shift_jis or windows-1251";

/// The text of a lyrics file: LRC, or plain lines.
///
/// ```
/// # use moondog_bake::LyricsFile;
/// let file = LyricsFile::new("[00:04]月亮\n[00:01]Moon".into());
/// assert_eq!(file.text, "[00:01.000]Moon\n[00:04.000]月亮\n");
/// assert_eq!(file.lines(), [(1000, "Moon".into()), (4000, "月亮".into())]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LyricsFile {
    /// What a device plays: LRC in UTF-8.
    pub text: String,
}

impl LyricsFile {
    /// Lyrics that are already text. Timed ones are put in order, without their tags, so that playing never searches.
    ///
    /// Accents are composed with their letters, since a device draws one glyph for each character.
    pub fn new(text: String) -> Self {
        let text: String = text.nfc().collect();
        let lrc = Lrc::new(&text);
        if !lrc.is_timed() {
            return Self { text };
        }
        let row = |(ms, words): (u64, Words<'_>)| {
            format!("[{:02}:{:02}.{:03}]{}\n", ms / 60_000, ms / 1000 % 60, ms % 1000, words.raw())
        };
        let mut entries: Vec<_> = lrc.entries().collect();
        entries.sort_by_key(|&(ms, _)| ms);
        Self { text: entries.into_iter().map(row).collect() }
    }

    /// The lyrics, for the `Lyrics` effect.
    pub fn lrc(&self) -> Lrc<'_> {
        Lrc::new(&self.text)
    }

    /// Each entry's time in milliseconds and its words, in playing order.
    pub fn lines(&self) -> Vec<(u64, String)> {
        self.lrc().entries().map(|(time, words)| (time, words.to_string())).collect()
    }

    /// The characters that show, for [`Typeface::bake`](crate::Typeface::bake). Tags and stamps add none.
    pub fn chars(&self) -> impl Iterator<Item = char> + Clone {
        self.lrc().entries().flat_map(|(_, words)| words.chars())
    }
}

impl Files {
    /// The largest lyrics file, in bytes, and the most bytes of words once every stamp has its own copy.
    pub const MAX_LYRICS_BYTES: usize = 4 << 20;

    /// Reads lyrics in UTF-8, in UTF-16 with a byte-order mark, or in `encoding`: a label such as `gbk`.
    ///
    /// A warning names the rows of a timed file that have words and do not start with a stamp.
    pub fn lyrics(&mut self, path: &Path, encoding: Option<&str>) -> Result<LyricsFile> {
        let unknown = |label| Error::new(path, format!("{label:?} is not a known encoding; {REMEDY}"));
        let known =
            |label: &str| Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| unknown(label.to_owned()));
        let encoding = encoding.map_or(Ok(UTF_8), known)?;
        let text = self.text_in(path, encoding, REMEDY)?;
        // UTF-16 with no mark can pass for UTF-8 that is up to half zeros. A stray zero is only a blank.
        if text.trim_end_matches('\0').matches('\0').count() > text.len() / 8 {
            let cause = format!("its encoding is not {}; if it is UTF-16, pass --encoding utf-16le", encoding.name());
            return Err(Error::new(path, cause));
        }
        let sizes = || Lrc::new(&text).entries().map(|(_, words)| words.raw().len() as u64);
        if text.len() > Self::MAX_LYRICS_BYTES || sizes().sum::<u64>() > Self::MAX_LYRICS_BYTES as u64 {
            return Err(Error::new(
                path,
                format!("the lyrics are over the limit of {} MB", Self::MAX_LYRICS_BYTES >> 20),
            ));
        }
        if sizes().next().is_none() {
            return Err(Error::new(path, "it has no lyrics: no row has a stamp such as [00:12.50], or any words"));
        }
        self.check_unstamped(path, &text)?;
        Ok(LyricsFile::new(text))
    }

    /// Warns of rows that a timed file leaves out, and refuses a file that would show its stamps as words.
    fn check_unstamped(&mut self, path: &Path, text: &str) -> Result<()> {
        let lrc = Lrc::new(text);
        let hides_stamp = |row: &str| {
            let mut tags = row.split('[').skip(1).filter_map(|rest| rest.split_once(']'));
            tags.any(|(tag, _)| Lrc::new(&format!("[{tag}]")).is_timed())
        };
        let mut rows = lrc.unstamped().filter(|(_, words)| lrc.is_timed() || hides_stamp(words.raw()));
        let Some((start, words)) = rows.next() else { return Ok(()) };
        let line = 1 + text[..start].replace("\r\n", "\n").matches(['\r', '\n']).count();
        let words: String = words.chars().take(40).collect();
        let cause = format!("line {line} does not start with a stamp such as [00:12.50]: {words:?}");
        if !lrc.is_timed() {
            return Err(Error::new(path, format!("{cause}; remove what comes before the stamps")));
        }
        match rows.count() {
            0 => self.warn(path, format!("{cause}; it is left out")),
            more => self.warn(path, format!("{cause}; it and {more} more like it are left out")),
        }
        Ok(())
    }
}
