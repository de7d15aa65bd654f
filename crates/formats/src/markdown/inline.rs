//! Takes template tags and JSX out of a line.

use super::Filtered;
use crate::source_map::lines;

/// How far a tag that opens a line may run. One in the middle of a line may be an accident, and ends on that line.
#[derive(Clone, Copy)]
enum Reach {
    Line,
    Paragraph,
    File,
}

/// Opener, closer, whether the tag prints a value when it stands in a sentence, and its reach. Longer openers come first.
const TAGS: [(&str, &str, bool, Reach); 14] = [
    ("{% comment", "endcomment %}", false, Reach::File),
    ("{% highlight", "endhighlight %}", false, Reach::File),
    ("{{< highlight", "/highlight >}}", false, Reach::File),
    ("{{<", ">}}", false, Reach::File),
    ("{{%", "%}}", false, Reach::File),
    ("{{/*", "*/}}", false, Reach::File),
    ("{{", "}}", true, Reach::Paragraph),
    ("{%", "%}", false, Reach::File),
    ("{# ", "#}", false, Reach::File),
    ("{/*", "*/}", false, Reach::File),
    ("{:", "}", false, Reach::Paragraph),
    ("{.", "}", false, Reach::Line),
    ("<%", "%>", true, Reach::File),
    ("$$", "$$", true, Reach::Paragraph),
];
const LONGEST_JSX_TAG: usize = 8192;

pub(super) struct InlineFilter<'a> {
    source: &'a str,
    is_mdx: bool,
    /// Where each kind of tag next closes. Remembering it keeps unclosed tags from costing a search each.
    next_closer: [usize; TAGS.len()],
    /// Where the next empty line starts, remembered for the same reason.
    paragraph_end: usize,
    /// A search for the end of JSX failed up to here.
    no_jsx_before: usize,
}

impl<'a> InlineFilter<'a> {
    pub fn new(source: &'a str, is_mdx: bool) -> Self {
        InlineFilter { source, is_mdx, next_closer: [0; TAGS.len()], paragraph_end: 0, no_jsx_before: 0 }
    }

    /// Copies the line at `start..end` without its tags. Returns its end, which a long tag moves on.
    pub fn filter(&mut self, start: usize, mut end: usize, out: &mut Filtered) -> usize {
        let source = self.source;
        let first = end - source[start..end].trim_start().len();
        let (mut copied, mut at) = (start, start);
        while let Some(found) = source.as_bytes()[at..end].iter().position(|b| b"{<$`\\".contains(b)) {
            at += found;
            let rest = &source[at..end];
            if rest.starts_with('`') {
                let ticks = rest.len() - rest.trim_start_matches('`').len();
                at += ticks + rest[ticks..].find(&rest[..ticks]).map_or(0, |closer| closer + ticks);
                continue;
            }
            let Some((tag_end, prints)) = self.tag_at(at, end, at == first) else {
                at += if rest.starts_with("\\{") || rest.starts_with("\\<") { 2 } else { 1 };
                continue;
            };
            out.copy(&source[copied..at], copied);
            if tag_end > end {
                end = tag_end + lines(&source[tag_end..]).next().map_or(0, |(_, line)| line.len());
            }
            let stands_alone = at == first && source[tag_end..end].trim_start().is_empty();
            let is_link_target = source[..at].ends_with("](") || source[..at].ends_with("=\"");
            if prints && !stands_alone {
                out.copy(if is_link_target { "_" } else { "`…`" }, at);
            }
            (copied, at) = (tag_end, tag_end);
        }
        out.copy(&source[copied..end], copied);
        end
    }

    fn paragraph_end(&mut self, at: usize) -> usize {
        if self.paragraph_end <= at {
            let empty = lines(&self.source[at..]).find(|(_, line)| line.trim().is_empty());
            self.paragraph_end = empty.map_or(usize::MAX, |(start, _)| at + start);
        }
        self.paragraph_end
    }

    /// Where the tag that starts at `at` ends, and whether it prints a value.
    fn tag_at(&mut self, at: usize, line_end: usize, opens_line: bool) -> Option<(usize, bool)> {
        let rest = &self.source[at..];
        if let Some(kind) = TAGS.iter().position(|(opener, ..)| rest.starts_with(opener)) {
            let (opener, closer, prints, reach) = TAGS[kind];
            let inside = at + opener.len();
            if self.next_closer[kind] < inside {
                self.next_closer[kind] =
                    self.source[inside..].find(closer).map_or(usize::MAX, |found| inside + found);
            }
            let tag_end = self.next_closer[kind].checked_add(closer.len())?;
            // A formula that is set apart has its opener alone on a line.
            let is_display = opener == "$$" && self.source[inside..line_end].trim().is_empty();
            let limit = match reach {
                _ if !opens_line || tag_end <= line_end => line_end,
                Reach::Line => line_end,
                Reach::Paragraph if !is_display => self.paragraph_end(at),
                _ => usize::MAX,
            };
            return (tag_end <= limit).then_some((tag_end, prints));
        }
        if let Some(length) = role_len(rest) {
            return Some((at + length, false));
        }
        let is_expression = self.is_mdx && rest.starts_with('{');
        if at < self.no_jsx_before || !(is_expression || opens_component(rest)) {
            return None;
        }
        let length = jsx_len(rest);
        if length.is_none() {
            self.no_jsx_before = at + LONGEST_JSX_TAG;
        }
        length.map(|length| (at + length, is_expression && !rest.starts_with("{#")))
    }
}

/// The length of `{name}` in MyST's {name}`content`.
fn role_len(text: &str) -> Option<usize> {
    let rest =
        text.strip_prefix('{')?.trim_start_matches(|c: char| c.is_ascii_lowercase() || c == ':' || c == '-');
    rest.starts_with("}`").then(|| text.len() - rest.len() + 1)
}

/// Components are named like `Tabs`. `<BR>` is HTML.
fn opens_component(text: &str) -> bool {
    let Some(name) = text.strip_prefix("</").or_else(|| text.strip_prefix('<')) else { return false };
    let mut letters = name.bytes().take_while(u8::is_ascii_alphanumeric);
    letters.next().is_some_and(|b| b.is_ascii_uppercase()) && letters.any(|b| b.is_ascii_lowercase())
}

/// The length of the JSX tag or braced expression that opens `text`.
fn jsx_len(text: &str) -> Option<usize> {
    let closer = if text.starts_with('{') { b'}' } else { b'>' };
    let (mut braces, mut quote) = (0, None);
    for (index, byte) in text.bytes().enumerate().take(LONGEST_JSX_TAG) {
        match (quote, byte) {
            (Some(open), _) => quote = quote.filter(|_| open != byte),
            (None, b'"' | b'\'') if braces == 0 => quote = Some(byte),
            (None, b'{') => braces += 1,
            (None, b'}') => braces -= 1,
            _ => {}
        }
        if byte == closer && braces == 0 && quote.is_none() {
            return Some(index + 1);
        }
    }
    None
}
