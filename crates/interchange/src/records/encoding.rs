//! Decodes a record file, which may be in a Chinese encoding, or in one that an SGF file names.

use std::io::Read;

use encoding_rs::{Encoding, GBK, UTF_8};
use memchr::memmem;

use super::scanning::MARKS;
use crate::text::{utf8_or_windows, without_utf16};

/// The text of a file, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut single_byte = Vec::new();
    // Reading from memory cannot fail.
    let _ = without_utf16(bytes).and_then(|mut input| input.read_to_end(&mut single_byte));
    let text = String::from_utf8(single_byte).unwrap_or_else(|error| legacy(error.as_bytes()));
    let text = if text.contains(MARKS) { text.replace(MARKS, "") } else { text };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

fn legacy(bytes: &[u8]) -> String {
    // Two Chinese characters are four high bytes in a row, which no Western word has.
    let is_chinese = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let strictly = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    };
    declared(bytes)
        .and_then(strictly)
        .or_else(|| is_chinese.then_some(GBK).and_then(strictly))
        .unwrap_or_else(|| {
            bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_windows).collect()
        })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[memmem::find(bytes, b"CA[")? + 3..];
    let encoding = Encoding::for_label(&label[..memchr::memchr(b']', label)?])?;
    Some(encoding).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}
