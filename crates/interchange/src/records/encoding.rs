//! Decodes a record file, which may be in a Chinese encoding, or in one that an SGF file names.

use std::io::Read;

use encoding_rs::{Encoding, GBK, UTF_8};
use memchr::memmem;

use super::scanning::INVISIBLE_MARKS;
use crate::text::{utf8_or_windows, without_utf16};

/// The text of a file, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> String {
    let mut single_byte = Vec::new();
    // Reading from memory cannot fail.
    let _ = without_utf16(bytes).and_then(|mut input| input.read_to_end(&mut single_byte));
    let text =
        String::from_utf8(single_byte).unwrap_or_else(|error| decode_non_utf8(error.as_bytes()));
    let text =
        if text.contains(INVISIBLE_MARKS) { text.replace(INVISIBLE_MARKS, "") } else { text };
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// Decodes text that is not UTF-8. Tries the encoding that the file declares, then GBK, and finally
/// UTF-8 or Windows-1252 for each line.
fn decode_non_utf8(bytes: &[u8]) -> String {
    // In GBK, two Chinese characters usually make four non-ASCII bytes in a row. Western words do
    // not have such a run.
    let is_chinese = bytes.windows(4).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let strictly = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    };
    declared_encoding(bytes)
        .and_then(strictly)
        .or_else(|| is_chinese.then_some(GBK).and_then(strictly))
        .unwrap_or_else(|| {
            bytes.split_inclusive(|&byte| byte == b'\n').map(utf8_or_windows).collect()
        })
}

/// The encoding that an SGF file names in its `CA` property.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let label = &bytes[memmem::find(bytes, b"CA[")? + 3..];
    let encoding = Encoding::for_label(&label[..memchr::memchr(b']', label)?])?;
    Some(encoding).filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8)
}
