//! Reads text, whatever encoding and line ends it was saved with. Every kind of file goes through
//! [`TextReader`].

mod encoding;
mod reader;
#[cfg(test)]
mod tests;
mod whole_file;

pub use encoding::encoding_of;
pub use reader::{TextReader, read_error};
pub(crate) use whole_file::read_rest;
pub use whole_file::{decode, read};
