//! Tracked changes to where paragraphs end. Word keeps them in the properties of the paragraph that the mark closes.

use std::ops::Range;

use crate::Edit;

/// Stands for a new paragraph's properties until they are known. XML cannot hold it.
pub(super) const PROPERTIES: &str = "\u{1}";

/// What the splits have done to one paragraph.
#[derive(Default)]
pub(super) struct Breaks {
    /// The namespace's prefix, with its colon.
    pub w: String,
    /// The edits that hold [`PROPERTIES`].
    pub edits: Vec<usize>,
    pub is_joined_to_next: bool,
}

impl Breaks {
    /// `properties` are the paragraph's own, or the empty place for them. `attributes` gives a change its id and author.
    pub fn finish(
        self,
        xml: &str,
        properties: Range<usize>,
        edits: &mut Vec<Edit>,
        mut attributes: impl FnMut(&str) -> String,
    ) {
        let (w, own) = (&self.w, &xml[properties.clone()]);
        let inside =
            own.split_once('>').and_then(|(_, rest)| rest.rsplit_once('<')).map_or("", |(inside, _)| inside);
        let tail = [format!("<{w}sectPr"), format!("<{w}pPrChange")]
            .iter()
            .filter_map(|name| inside.find(name))
            .min();
        let (head, tail) = inside.split_at(tail.unwrap_or(inside.len()));
        let (head, of_mark) = head.split_once(&format!("<{w}rPr>")).unwrap_or((head, ""));
        let (head, of_mark) = (
            head.replace(&format!("<{w}rPr/>"), ""),
            of_mark.trim_end().trim_end_matches(&format!("</{w}rPr>")),
        );
        // Somebody else's tracked insertion of the mark comes first, and belongs to the last piece alone.
        let earlier = of_mark
            .starts_with(&format!("<{w}ins "))
            .then(|| of_mark.find('>'))
            .flatten()
            .map_or(0, |end| end + 1);
        let (earlier, formatting) = of_mark.split_at(earlier);
        let mut marked = |change: &str, earlier: &str, tail: &str| {
            format!(
                "<{w}pPr>{head}<{w}rPr>{earlier}<{w}{change} {}/>{formatting}</{w}rPr>{tail}</{w}pPr>",
                attributes(w)
            )
        };
        let count: usize = self.edits.iter().map(|&at| edits[at].text.matches(PROPERTIES).count()).sum();
        if count == 0 && !self.is_joined_to_next {
            return;
        }
        let mut all: Vec<String> = (0..count).map(|_| marked("ins", "", "")).collect();
        all.push(if self.is_joined_to_next { marked("del", earlier, tail) } else { own.into() });
        let mut all = all.into_iter();
        edits.extend(all.next().map(|text| Edit { bytes: properties, text }));
        for &at in &self.edits {
            let pieces = edits[at].text.split(PROPERTIES).map(String::from);
            edits[at].text = pieces
                .reduce(|text, piece| text + &all.next().unwrap_or_default() + &piece)
                .unwrap_or_default();
        }
    }
}
