//! Short digests, which identify builds, books and long names.

use sha2::{Digest, Sha256};

/// A short SHA-256 digest of `parts`, in hexadecimal. Journals store these digests, so the
/// algorithm must never change.
pub fn digest<T: AsRef<[u8]>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
