use plainly_formats::DocumentFormat::{Html, Markdown, Mdx, Text};
use plainly_formats::Place;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::read;

const PIECES: &[&str] = &[
    "Zebra", " ", " ", "\n", "\r\n", "\n\n", "\t", "    ", "é", "日本", ".", "-", "- ", "1. ", "# ", "> ",
    "*", "`", "```", "|", "---", ":::", "!!! a", "{{", "}}", "{%", "%}", "{", "}", "<", ">", "<p>", "</p>",
    "<br>", "<code>", "</code>", "<Tab>", "[", "](a)", "&amp;", "&", "&#233;", "\\", "\u{ad}", "$$", "\"",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_word_maps_back_to_itself(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..24)) {
        let source = pieces.concat();
        let lines: Vec<&str> = source.lines().collect();
        for format in [Text, Markdown, Mdx, Html] {
            let document = read(format, &source).unwrap();
            let in_code = |at: &usize| document.code().iter().any(|code| code.contains(at));
            prop_assert!(document.code().iter().all(|code| document.blocks().iter().any(|block| block.bytes.start <= code.start && code.end <= block.bytes.end)));
            for at in document.text().match_indices("Zebra").map(|(at, _)| at).filter(|at| !in_code(at)) {
                let Place::Line { line, column } = document.place(at) else { panic!("text has lines") };
                let found: String = lines[line as usize - 1].chars().skip(column as usize - 1).take(5).collect();
                prop_assert_eq!(found, "Zebra", "{:?} in {:?}", format, source);
            }
        }
    }
}
