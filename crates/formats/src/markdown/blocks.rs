//! Takes out the whole lines that site generators add: front matter, admonition fences, imports
//! and comments. The prose inside an admonition or a component stays.

use super::Filtered;
use super::inline::InlineFilter;
use crate::source_map::{lines, offset_in};

const ADMONITIONS: &[&str] = &[
    "admonition",
    "attention",
    "caution",
    "danger",
    "dropdown",
    "error",
    "hint",
    "important",
    "info",
    "note",
    "seealso",
    "tip",
    "warning",
];
const CODE_DIRECTIVES: &[&str] = &[
    "code",
    "code-block",
    "code-cell",
    "eval-rst",
    "literalinclude",
    "math",
    "mermaid",
    "raw",
    "sourcecode",
    "toctree",
];

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Prose,
    /// Copied as it is, for the parser to pass over.
    Code,
    Dropped,
}

struct Fence<'a> {
    marks: &'a str,
    content: Content,
}

pub(super) fn filter(source: &str, is_mdx: bool) -> Filtered {
    let mut filter = BlockFilter {
        source,
        out: Filtered::default(),
        inline: InlineFilter::new(source, is_mdx),
        fences: Vec::new(),
        indents: Vec::new(),
        container_indent: None,
        after_blank: true,
        in_script: false,
        in_options: false,
        is_mdx,
    };
    let mut at = front_matter_len(source);
    while let Some((_, line)) = lines(&source[at..]).next() {
        let end = filter.line(line);
        filter.out.copy("\n", end);
        at = source.len().min(end + if source[end..].starts_with("\r\n") { 2 } else { 1 });
    }
    filter.out
}

fn front_matter_len(source: &str) -> usize {
    let mut lines =
        lines(source).map(|(start, line)| (start, line.trim_end())).filter(|(_, line)| !line.is_empty());
    let Some((_, opener @ ("---" | "+++"))) = lines.next() else { return 0 };
    // A rule followed by prose is no front matter.
    let is_setting = |line: &str| {
        let key = line.split_once([':', '=']).map(|(key, _)| key.trim());
        line == opener || line.starts_with(['#', '[']) || key.is_some_and(|key| key.split(' ').count() < 3)
    };
    if !lines.clone().next().is_some_and(|(_, line)| is_setting(line)) {
        return 0;
    }
    lines.find(|&(_, line)| line == opener || line == "...").map_or(0, |(start, line)| start + line.len())
}

struct BlockFilter<'a> {
    source: &'a str,
    out: Filtered,
    inline: InlineFilter<'a>,
    fences: Vec<Fence<'a>>,
    /// Indentation that open containers gave their content. Left in, it would make code of it.
    indents: Vec<usize>,
    /// The indentation of a container that opened on the last line with text.
    container_indent: Option<usize>,
    after_blank: bool,
    in_script: bool,
    in_options: bool,
    is_mdx: bool,
}

impl<'a> BlockFilter<'a> {
    /// Filters one line, and any more that a tag on it runs over. Returns where the last one ends.
    fn line(&mut self, line: &'a str) -> usize {
        let start = offset_in(self.source, line);
        let end = start + line.len();
        let text = line.trim_start_matches([' ', '\t']);
        let indent = line.len() - text.len();
        let text = text.trim_end();
        let after_blank = std::mem::replace(&mut self.after_blank, text.is_empty());
        if text.is_empty() {
            self.in_script = false;
            return end;
        }
        let content = self.fences.last().map_or(Content::Prose, |fence| fence.content);
        if content == Content::Prose {
            self.follow_indentation(indent);
        }
        let body_start = start + self.indents.last().map_or(0, |&container| container.min(indent));
        let closes = |fence: &mut Fence| text.starts_with(fence.marks) && fence_marks(text) == Some(text);
        let closed_fence = self.fences.pop_if(closes).is_some();
        let opens_code = !closed_fence && content == Content::Prose && self.opens_code(text);
        if content == Content::Code || opens_code {
            self.out.copy(&self.source[body_start..end], body_start);
            return end;
        }
        self.in_script |= after_blank && indent == 0 && is_script(text, self.is_mdx);
        self.in_options &= text.starts_with(':') && fence_marks(text).is_none();
        let is_comment = after_blank && (text.starts_with("% ") || text == "%");
        let is_label = text.starts_with('(') && text.ends_with(")=");
        let is_contents = text.eq_ignore_ascii_case("[toc]") || text == "[[_TOC_]]";
        let is_dropped = closed_fence || content == Content::Dropped || self.in_script || self.in_options;
        if is_dropped || is_comment || is_label || is_contents {
            self.after_blank = true;
            return end;
        }
        if let Some(title) = self.open_admonition(text) {
            if !title.is_empty() {
                self.out.copy("# ", start);
                self.out.copy(title, offset_in(self.source, title));
            }
            (self.container_indent, self.after_blank) = (Some(indent), true);
            return end;
        }
        let written = self.out.text.len();
        let end = self.inline.filter(body_start, end, &mut self.out);
        if self.out.text[written..].trim().is_empty() {
            (self.container_indent, self.after_blank) = (Some(indent), true);
        }
        end
    }

    fn follow_indentation(&mut self, indent: usize) {
        while self.indents.pop_if(|container| indent < *container).is_some() {}
        if self.container_indent.take().is_some_and(|container| indent > container) {
            self.indents.push(indent);
        }
    }

    fn opens_code(&mut self, text: &'a str) -> bool {
        let text = crate::list_marker_len(text).map_or(text, |marker| text[marker..].trim_start());
        let Some(marks) = fence_marks(text).filter(|marks| !marks.starts_with(':')) else { return false };
        let info = &text[marks.len()..];
        let is_code =
            !info.contains('`') && !directive(info).is_some_and(|(name, _)| ADMONITIONS.contains(&name));
        if is_code {
            self.fences.push(Fence { marks, content: Content::Code });
        }
        is_code
    }

    /// The title, perhaps empty, if `text` opens an admonition or a tab.
    fn open_admonition(&mut self, text: &'a str) -> Option<&'a str> {
        if ["!!! ", "??? ", "???+ ", "=== \""].iter().any(|opener| text.starts_with(opener)) {
            return Some(text.split('"').nth(1).unwrap_or_default());
        }
        let marks = fence_marks(text)?;
        let info = text[marks.len()..].trim_start();
        if info.contains('`') && marks.starts_with('`') {
            return None;
        }
        let (content, title) = match directive(info) {
            Some((name, _)) if CODE_DIRECTIVES.contains(&name) => (Content::Dropped, ""),
            Some((name, title)) => (Content::Prose, if ADMONITIONS.contains(&name) { title } else { "" }),
            None => {
                let title = info.trim_start_matches(|c: char| c.is_alphanumeric() || c == '-');
                (Content::Prose, title.split('{').next().unwrap_or_default().trim_matches(['[', ']', ' ']))
            }
        };
        self.fences.push(Fence { marks, content });
        self.in_options = true;
        Some(title)
    }
}

/// The three or more backticks, tildes or colons that open `text`.
fn fence_marks(text: &str) -> Option<&str> {
    let mark = text.chars().next().filter(|mark| matches!(mark, '`' | '~' | ':'))?;
    Some(&text[..text.len() - text.trim_start_matches(mark).len()]).filter(|marks| marks.len() >= 3)
}

/// The name and argument of MyST's `{name} argument`.
fn directive(info: &str) -> Option<(&str, &str)> {
    let (name, argument) = info.trim_start().strip_prefix('{')?.split_once('}')?;
    Some((name, argument.trim()))
}

fn is_script(text: &str, is_mdx: bool) -> bool {
    let names_module = text.contains(" from '") || text.contains(" from \"");
    text.starts_with("import ") && (is_mdx || names_module)
        || text.starts_with("export ") && (is_mdx || text.starts_with("export const "))
}
