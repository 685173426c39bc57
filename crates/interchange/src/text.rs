//! Reads a text file, whatever encoding and line ends it was saved with.

use std::{
    borrow::Cow,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use agon_model::FileError;
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The text of a file of at most `limit_mib` MiB, with `\n` for every kind of line end.
pub fn read(path: &Path, limit_mib: u64) -> Result<String, FileError> {
    decode(&read_bytes(path, limit_mib)?).map_err(FileError::reading(path))
}

/// The bytes of a file of at most `limit_mib` MiB.
pub fn read_bytes(path: &Path, limit_mib: u64) -> Result<Vec<u8>, FileError> {
    let file = File::open(path).map_err(FileError::reading(path))?;
    let (mut bytes, limit) = (Vec::new(), limit_mib << 20);
    let size = file.metadata().map_err(FileError::reading(path))?.len();
    if size <= limit {
        file.take(limit + 1).read_to_end(&mut bytes).map_err(FileError::reading(path))?;
    }
    if size.max(bytes.len() as u64) > limit {
        let cause = format!("is larger than the limit of {limit_mib} MiB");
        return Err(FileError::in_file(path, cause, "is it the right file?"));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 or Windows-1252, with `\n` for every kind of line end.
pub fn decode(bytes: &[u8]) -> io::Result<String> {
    let mut single_byte = Vec::new();
    without_utf16(bytes)?.read_to_end(&mut single_byte)?;
    Ok(utf8_or_windows(&single_byte).replace("\r\n", "\n").replace('\r', "\n"))
}

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes pass unchanged.
pub fn without_utf16(input: impl Read) -> io::Result<impl Read> {
    let mut input = BufReader::new(input);
    // UTF-16 without a byte order mark is recognised by the zero byte in each of its first two
    // characters.
    let unmarked = match input.fill_buf()? {
        [1..=127, 0, _, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let mut decoder = DecodeReaderBytesBuilder::new();
    Ok(decoder.encoding(unmarked).utf8_passthru(true).strip_bom(true).build(input))
}

/// Decodes UTF-8, or Windows-1252 if the bytes are not UTF-8.
pub(crate) fn utf8_or_windows(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => WINDOWS_1252.decode_without_bom_handling(bytes).0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_gives_the_same_text() {
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "José\n".into(),
            "\u{feff}José\r\n".into(),
            b"Jos\xe9\r".to_vec(),
            wide("\u{feff}José\r\n", u16::to_le_bytes),
            wide("\u{feff}José\n", u16::to_be_bytes),
            wide("José\n", u16::to_le_bytes),
            wide("José\n", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes).unwrap(), "José\n", "{bytes:?}");
        }
    }
}
