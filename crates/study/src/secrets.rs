//! Secrets are long and random, so a plain hash is enough to store them by.

use sha2::{Digest, Sha256};

/// With no letters that look like digits, since people copy codes by hand.
const LETTERS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

fn spelled(bytes: &[u8]) -> String {
    bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte % 32)])).collect()
}

/// Five bits a letter.
pub(crate) fn random_letters(count: usize) -> String {
    let mut bytes = vec![0; count];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    spelled(&bytes)
}

pub fn new_secret() -> String {
    random_letters(32)
}

pub fn digest(secret: &str) -> String {
    spelled(&Sha256::digest(secret))
}

/// The same for the same parts in every release, and never negative.
pub(crate) fn key_of(parts: &[&str]) -> i64 {
    let hash = Sha256::digest(parts.join("\0"));
    hash[..8].iter().fold(0, |key, &byte| key << 8 | i64::from(byte)) & i64::MAX
}
