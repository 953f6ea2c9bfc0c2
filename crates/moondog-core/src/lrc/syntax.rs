//! The pieces of an LRC file: rows, stamps and tags.

use crate::art::Font;

/// Each row of a text with the byte at which it starts. LF, CR and CRLF all end one; CRLF adds an empty row.
#[derive(Clone)]
pub(super) struct Rows<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Rows<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let (start, rest) = (self.at, self.text.get(self.at..)?);
        let len = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        self.at += len + 1;
        Some((start, rest.get(..len)?))
    }
}

/// Whether `c` shows nothing: white space, a control code or a byte order mark.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{feff}'
}

/// Takes all that leaves no ink off the front of `text`: blanks, direction marks, terminal codes and the like.
pub(super) fn skip_blanks(mut text: &str) -> &str {
    loop {
        let mut chars = text.chars();
        text = match (skip_terminal_code(text), chars.next()) {
            (Some(rest), _) => rest,
            (_, Some(c)) if !Font::is_visible(c) => chars.as_str(),
            _ => return text,
        };
    }
}

/// Takes a code such as `ESC [1;32m` or `ESC (B` off the front of `text`. Output saved from a terminal has them.
pub(super) fn skip_terminal_code(text: &str) -> Option<&str> {
    let [0x1b, b'[' | b'(', code @ ..] = text.as_bytes() else { return None };
    let last = code.iter().position(|byte| !matches!(byte, b'0'..=b'?'))?;
    text.get(last + 3..).filter(|_| code.get(last).is_some_and(u8::is_ascii_alphabetic))
}

/// The times of the stamps that start `row`, in milliseconds.
pub(super) fn stamps(mut row: &str) -> impl Iterator<Item = u64> {
    core::iter::from_fn(move || {
        let (stamp, rest) = split_stamp(row)?;
        row = rest;
        Some(stamp)
    })
}

/// Takes a `[m:ss.xx]` stamp off the front of `text`.
pub(super) fn split_stamp(text: &str) -> Option<(u64, &str)> {
    let (time, rest) = split_time(skip_blanks(text).strip_prefix('[')?)?;
    Some((time, rest.strip_prefix(']')?))
}

/// Takes a `<m:ss.xx>` word stamp off the front of `text`.
pub(super) fn skip_word_stamp(text: &str) -> Option<&str> {
    split_time(text.strip_prefix('<')?)?.1.strip_prefix('>')
}

/// Takes a time, and the blanks around it, off the front of `text`.
fn split_time(text: &str) -> Option<(u64, &str)> {
    let (minutes, rest) = split_digits(skip_blanks(text))?;
    let (seconds, rest) = split_digits(rest.strip_prefix(':')?)?;
    let mut time = u64::from(number(minutes)) * 60 + u64::from(number(seconds));
    let (mut fraction, mut after) = split_fraction(rest).unwrap_or(("", rest));
    // Three fields are minutes, seconds and a fraction. Only a fourth shows that the first is hours.
    if let Some(fourth) = split_fraction(after).filter(|_| rest.starts_with(':')) {
        time = time * 60 + u64::from(number(fraction));
        (fraction, after) = fourth;
    }
    let millis = fraction.bytes().zip([100, 10, 1]).map(|(digit, unit)| u32::from(digit - b'0') * unit).sum::<u32>();
    Some((time * 1000 + u64::from(millis), skip_blanks(after)))
}

fn split_fraction(text: &str) -> Option<(&str, &str)> {
    split_digits(text.strip_prefix(['.', ':', ','])?)
}

fn split_digits(text: &str) -> Option<(&str, &str)> {
    let len = text.bytes().take_while(u8::is_ascii_digit).count();
    text.split_at_checked(len).filter(|_| len > 0)
}

/// The value of ASCII digits. It stops growing near 10⁹, which keeps every time far from overflow.
fn number(digits: &str) -> u32 {
    digits.bytes().fold(0, |sum, digit| sum.min(99_999_999) * 10 + u32::from(digit - b'0'))
}

/// The value of an `[offset:N]` among the tags that start `row`.
pub(super) fn offset_tag(mut row: &str) -> Option<i32> {
    loop {
        let (tag, rest) = skip_blanks(row).strip_prefix('[')?.split_once(']')?;
        let (name, value) = tag.split_once(':').filter(|_| split_stamp(row).is_none())?;
        if name.trim_ascii().eq_ignore_ascii_case("offset") {
            let value = skip_blanks(value);
            let magnitude = number(split_digits(skip_blanks(value.trim_start_matches(['+', '-', '−'])))?.0) as i32;
            return Some(if value.starts_with(['-', '−']) { -magnitude } else { magnitude });
        }
        row = rest;
    }
}

/// Whether a row has nothing outside square brackets, like `[Chorus]` and `[ti:Moon]`.
pub(super) fn is_heading(mut row: impl Iterator<Item = char>) -> bool {
    let mut depth = 0_usize;
    let enclosed = row.all(|c| {
        let inside = depth > 0 || c == '[' || is_blank(c);
        depth = (depth + usize::from(c == '[')).saturating_sub(usize::from(c == ']'));
        inside
    });
    enclosed && depth == 0
}
