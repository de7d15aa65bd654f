//! Several files in one input. Each opens with a line `=== NAME`, so that a fuzzer can reach inside archives and folders.

use std::path::PathBuf;

use tempfile::TempDir;

pub fn files(input: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut files: Vec<(String, Vec<u8>)> = Vec::new();
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        let name = line.strip_prefix(b"=== ").map(|name| String::from_utf8_lossy(name.trim_ascii()));
        match name.filter(|name| (1..60).contains(&name.len()) && files.iter().all(|file| file.0 != *name)) {
            Some(name) => files.push((name.into(), Vec::new())),
            None => files.last_mut().into_iter().for_each(|(_, content)| content.extend(line)),
        }
    }
    files
}

/// A new folder with the files, and the path of the first.
pub fn written(files: &[(String, Vec<u8>)]) -> (TempDir, PathBuf) {
    let folder = TempDir::new().expect("there is a temporary folder");
    let path = |name: &str| {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
        folder.path().join(if name.starts_with('.') { "hidden" } else { &name })
    };
    for (name, content) in files {
        std::fs::write(path(name), content).expect("the folder can be written to");
    }
    let first = path(files.first().map_or("none", |(name, _)| name));
    (folder, first)
}
