use crate::builder::Builder;
use crate::html::tags::{self, Role};
use crate::marker::is_note_mark;

/// Follows the HTML tags inside one block of Markdown.
#[derive(Default)]
pub(super) struct InlineTags {
    hiding: Option<String>,
    in_code: bool,
    is_raised: bool,
    /// Tags that the block never closes, such as the placeholder in "Press the <button>".
    unclosed: Vec<String>,
}

impl InlineTags {
    /// `rest` is what follows the tag in its block.
    pub fn see(&mut self, tag: &str, rest: &str, builder: &mut Builder) {
        let opens = !tag.starts_with("</");
        let name: String =
            tag.trim_start_matches(['<', '/']).chars().take_while(char::is_ascii_alphanumeric).collect();
        let name = name.to_ascii_lowercase();
        match tags::role(&name) {
            Role::Code => self.in_code = opens,
            Role::Raised => self.is_raised = opens,
            Role::LineBreak | Role::Block(_) => builder.line_break(),
            Role::Inline => {}
        }
        if opens && self.hiding.is_none() && tags::is_never_prose(&name) && !tag.ends_with("/>") {
            let closer = if matches!(&*name, "rt" | "rp") { "r" } else { &name };
            let closes =
                |after: &str| after.get(..closer.len()).is_some_and(|own| own.eq_ignore_ascii_case(closer));
            match self.unclosed.contains(&name) {
                true => {}
                false if rest.split("</").skip(1).any(closes) => self.hiding = Some(name),
                false => self.unclosed.push(name),
            }
        } else if !opens && self.hiding.as_ref().is_some_and(|open| *open == name || name == "ruby") {
            self.hiding = None;
        }
    }

    pub fn hides(&self) -> bool {
        self.hiding.is_some()
    }

    pub fn is_note_mark(&self, text: &str) -> bool {
        self.is_raised && is_note_mark(text)
    }

    pub fn is_code(&self) -> bool {
        self.in_code
    }
}
