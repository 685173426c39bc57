//! Stores a path in JSON as a string, or as the system's own bytes if it is not Unicode. Use it with
//! `#[serde(with = ...)]`.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use agon_process::with_slashes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredPath {
    Text(String),
    Bytes(OsString),
}

pub fn serialize<S: Serializer>(path: &Path, to: S) -> Result<S::Ok, S::Error> {
    match path.to_str() {
        Some(_) => StoredPath::Text(with_slashes(path)),
        None => StoredPath::Bytes(path.into()),
    }
    .serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
    Ok(match StoredPath::deserialize(from)? {
        StoredPath::Text(text) => text.into(),
        StoredPath::Bytes(bytes) => bytes.into(),
    })
}
