//! What files held at an earlier commit.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

/// One commit of one repository.
pub struct History {
    root: PathBuf,
    /// Each file of the commit, by its present path, with the name of its content.
    files: HashMap<PathBuf, String>,
}

fn git(folder: &Path, arguments: &[&str]) -> Result<Vec<u8>, String> {
    let output = Command::new("git")
        .arg("-C")
        .arg(folder)
        .args(arguments)
        .output()
        .map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(format!("git says: {}", String::from_utf8_lossy(&output.stderr).trim()))
    }
}

impl History {
    /// The repository is the one that holds `folder`.
    pub fn open(folder: &Path, reference: &str) -> Result<History, String> {
        let text = |folder: &Path, arguments: &[&str]| {
            git(folder, arguments)
                .map(|bytes| String::from_utf8_lossy(&bytes).trim_end_matches(['\n', '\r']).to_owned())
        };
        let root = PathBuf::from(text(folder, &["rev-parse", "--show-toplevel"])?);
        let commit = text(
            &root,
            &["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{reference}^{{commit}}")],
        );
        let commit = commit.map_err(|_| {
            format!("the repository has no commit \"{reference}\"; a shallow clone may need git fetch")
        })?;
        let listing = text(&root, &["ls-tree", "-r", "-z", &commit])?;
        let file = |entry: &str| {
            entry
                .split_once('\t')
                .and_then(|(fields, path)| Some((PathBuf::from(path), fields.rsplit(' ').next()?.to_owned())))
        };
        let mut files: HashMap<PathBuf, String> = listing.split('\0').filter_map(file).collect();
        let renames = text(
            &root,
            &[
                "diff",
                "--no-ext-diff",
                "--find-renames",
                "--diff-filter=R",
                "--name-status",
                "-z",
                &commit,
                "--",
            ],
        )?;
        for [_, old, new] in renames.split('\0').collect::<Vec<_>>().as_chunks().0 {
            files.extend(files.get(Path::new(old)).cloned().map(|content| (new.into(), content)));
        }
        Ok(History { root: root.canonicalize().unwrap_or(root), files })
    }

    /// `None` for a file that is new.
    pub fn bytes_of(&self, file: &Path) -> Result<Option<Vec<u8>>, String> {
        let whole = file.canonicalize().map_err(|_| "--since needs a file in a git repository")?;
        let inside = whole
            .strip_prefix(&self.root)
            .map_err(|_| format!("--since needs every file to be in {}", self.root.display()))?;
        self.files.get(inside).map(|content| git(&self.root, &["cat-file", "blob", content])).transpose()
    }
}
