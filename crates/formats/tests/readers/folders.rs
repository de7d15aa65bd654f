use std::fs;
use std::path::Path;

use plainly_formats::Listing;

#[test]
fn a_folder_lists_its_documents_in_order_without_the_ignored() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.md", "a/c.TXT", "a/d.csv.gz", "build/e.md", ".hidden/f.md", "g.png", "~$h.docx", "i.odt"]
    {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "Rest.").unwrap();
    }
    fs::write(folder.path().join(".gitignore"), "build/\n").unwrap();
    let listing = Listing::of(folder.path());
    let names: Vec<_> = listing
        .inputs
        .iter()
        .map(|input| Path::new(input.name()).strip_prefix(folder.path()).unwrap())
        .collect();
    assert_eq!(names, ["a/c.TXT", "a/d.csv.gz", "b.md"].map(Path::new));
    assert!(matches!(&listing.skipped[..], [skipped] if skipped.name.ends_with("i.odt")));
}
