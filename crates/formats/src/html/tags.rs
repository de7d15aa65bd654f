//! What HTML's elements mean for prose.

use crate::BlockKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Inline,
    /// With no kind of its own, a block takes that of the block around it.
    Block(Option<BlockKind>),
    LineBreak,
    Code,
    Raised,
}

pub(crate) fn role(name: &str) -> Role {
    match name {
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "caption" | "summary" | "legend" | "dt" => {
            Role::Block(Some(BlockKind::Heading))
        }
        "li" => Role::Block(Some(BlockKind::ListItem)),
        "td" | "th" => Role::Block(Some(BlockKind::Cell)),
        "p" | "div" | "section" | "article" | "main" | "aside" | "nav" | "header" | "footer"
        | "blockquote" | "ul" | "ol" | "dl" | "dd" | "table" | "tr" | "figure" | "figcaption" | "details"
        | "form" | "fieldset" | "address" | "center" | "hr" | "pre" | "body" | "hgroup" | "menu"
        | "dialog" => Role::Block(None),
        "sup" => Role::Raised,
        "br" => Role::LineBreak,
        "code" | "kbd" | "samp" | "tt" | "var" | "math" => Role::Code,
        _ => Role::Inline,
    }
}

pub(crate) fn is_never_prose(name: &str) -> bool {
    matches!(
        name,
        "script"
            | "style"
            | "title"
            | "noscript"
            | "template"
            | "svg"
            | "canvas"
            | "iframe"
            | "object"
            | "audio"
            | "video"
            | "pre"
            | "textarea"
            | "select"
            | "button"
            | "del"
            | "s"
            | "strike"
            | "rt"
            | "rp"
            | "xml"
            | "annotation"
            | "nav"
            | "dialog"
    )
}

pub(crate) fn is_void(name: &str) -> bool {
    matches!(
        name,
        "area"
            | "base"
            | "br"
            | "col"
            | "embed"
            | "hr"
            | "img"
            | "input"
            | "link"
            | "meta"
            | "param"
            | "source"
            | "track"
            | "wbr"
    )
}

/// The open elements that starting `name` ends, and those beyond which it does not look.
pub(crate) fn implied_ends(name: &str) -> (&'static [&'static str], &'static [&'static str]) {
    match name {
        "li" => (&["li"], &["ul", "ol", "menu"]),
        "dt" | "dd" => (&["dt", "dd"], &["dl"]),
        "td" | "th" => (&["td", "th"], &["tr", "table"]),
        "tr" => (&["tr"], &["table"]),
        "option" => (&["option"], &["select"]),
        "rt" | "rp" | "rb" => (&["rt", "rp", "rb"], &["ruby"]),
        "a" => (&["a"], &["td", "th"]),
        "body" => (&["head"], &[]),
        _ if matches!(role(name), Role::Block(_)) => (&["p"], &["td", "th", "button", "template", "object"]),
        _ => (&[], &[]),
    }
}
