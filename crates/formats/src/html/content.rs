//! Tells a page's main content from its furniture.

use std::ops::Range;

use super::tags::Role;
use super::tree::{Element, Node, Tree};

/// What an element's name, role, class or id suggests. A later variant overrules an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hint {
    None,
    NamedContent,
    Article,
    /// Furniture when it stands outside the main content, where it would hold the title or a note.
    Margin,
    Furniture,
    Main,
}

const FURNITURE_ROLES: &[&str] = &[
    "navigation",
    "banner",
    "contentinfo",
    "search",
    "complementary",
    "menu",
    "menubar",
    "toolbar",
    "dialog",
];
const FURNITURE_WORDS: &[&str] = &[
    "nav",
    "navbar",
    "navigation",
    "topnav",
    "subnav",
    "navbox",
    "menu",
    "breadcrumb",
    "breadcrumbs",
    "sidebar",
    "footer",
    "masthead",
    "skiplink",
    "toc",
    "pagination",
    "pager",
    "toolbar",
    "advert",
    "ads",
    "searchbar",
    "editsection",
];
/// Also words that a heading may hold, so they say nothing in an id that was made from one.
const FURNITURE_CLASSES: &[&str] = &[
    "cookie",
    "cookies",
    "share",
    "sharing",
    "social",
    "skip",
    "comments",
    "related",
    "rating",
    "ratings",
    "newsletter",
    "feedback",
    "promo",
];
const UNSEEN_CLASSES: &[&str] = &[
    "hidden",
    "sr-only",
    "headerlink",
    "hash-link",
    "footnote-ref",
    "footnote-back",
    "reference-mark",
    "mw-ref",
];
const CONTENT_NAMES: &[&str] =
    &["maincontent", "content", "main", "articlebody", "entrycontent", "postcontent"];

impl Hint {
    pub fn of_tag(name: &str) -> Hint {
        match name {
            "main" => Hint::Main,
            "article" => Hint::Article,
            "header" | "footer" | "aside" => Hint::Margin,
            _ => Hint::None,
        }
    }
}

impl Element {
    pub fn read_attribute(&mut self, name: &[u8], value: &str) {
        let value = || value.to_ascii_lowercase();
        let hint = match name {
            b"role" if value() == "main" => Hint::Main,
            b"role" if FURNITURE_ROLES.contains(&value().as_str()) => Hint::Furniture,
            b"class" | b"id" => self.hint_from_names(&value(), name == b"class"),
            _ => Hint::None,
        };
        self.hint = self.hint.max(hint);
        self.hidden |= match name {
            b"aria-hidden" => value() == "true",
            b"role" => matches!(value().as_str(), "doc-noteref" | "doc-backlink"),
            b"style" => ["display:none", "visibility:hidden"]
                .iter()
                .any(|rule| value().replace(' ', "").contains(rule)),
            b"class" => value().split(' ').any(|class| {
                let is_citation = class == "reference" && self.name == "sup";
                is_citation
                    || UNSEEN_CLASSES.contains(&class)
                    || class.replace('-', "").ends_with("visuallyhidden")
            }),
            _ => false,
        };
    }

    fn hint_from_names(&self, names: &str, is_class: bool) -> Hint {
        // Generators make the ids of headings and sections from the heading's words.
        if !is_class && !matches!(self.name.as_str(), "div" | "ul" | "ol" | "table" | "td" | "form") {
            return Hint::None;
        }
        let mut words = names.split(|c: char| !c.is_ascii_alphabetic());
        if words
            .any(|word| FURNITURE_WORDS.contains(&word) || (is_class && FURNITURE_CLASSES.contains(&word)))
        {
            Hint::Furniture
        } else if self.name == "div" && names.split(' ').any(|name| name == "header" || name == "banner") {
            Hint::Margin
        } else if names.split(' ').any(|name| CONTENT_NAMES.contains(&name.replace(['-', '_'], "").as_str()))
        {
            Hint::NamedContent
        } else {
            Hint::None
        }
    }
}

/// Running totals of visible characters before each node, outside links and inside them.
struct Amounts(Vec<(usize, usize)>);

impl Amounts {
    fn of(tree: &Tree) -> Self {
        let (mut hidden_end, mut link_end, mut total) = (0, 0, (0, 0));
        let mut totals = vec![total];
        for (index, node) in tree.nodes.iter().enumerate() {
            match node {
                Node::Element(element) if element.hidden => hidden_end = hidden_end.max(element.end),
                Node::Element(element) if element.name == "a" => link_end = element.end,
                Node::Text { text, .. } if index >= hidden_end => {
                    let visible = tree.text[text.clone()].chars().filter(|c| c.is_alphanumeric()).count();
                    *(if index < link_end { &mut total.1 } else { &mut total.0 }) += visible;
                }
                _ => {}
            }
            totals.push(total);
        }
        Amounts(totals)
    }

    fn prose(&self, nodes: &Range<usize>) -> usize {
        self.0[nodes.end].0 - self.0[nodes.start].0
    }

    fn links(&self, nodes: &Range<usize>) -> usize {
        self.0[nodes.end].1 - self.0[nodes.start].1
    }
}

/// Hides the furniture, and returns the nodes of the main content.
pub(super) fn select(tree: &mut Tree) -> Range<usize> {
    let page = 0..tree.nodes.len();
    let amounts = Amounts::of(tree);
    // A wrapper named "has-sidebar" holds most of the prose, and furniture never does.
    let is_minor = |nodes: &Range<usize>| amounts.prose(nodes) * 2 <= amounts.prose(&page);
    let hid_furniture =
        hide(tree, &page, |element, nodes| element.hint == Hint::Furniture && is_minor(nodes));

    let amounts = Amounts::of(tree);
    let candidates = |hint: Hint, least_share: f64| {
        let (tree, amounts, page) = (&*tree, &amounts, &page);
        let marked =
            page.clone().filter_map(move |at| tree.element(at).filter(|e| e.hint == hint).map(|e| at..e.end));
        marked.filter(move |nodes| {
            let shown = amounts.prose(nodes) + amounts.links(nodes) > 0;
            shown && amounts.prose(nodes) as f64 >= least_share * amounts.prose(page) as f64
        })
    };
    let marked = candidates(Hint::Main, 0.0).max_by_key(|nodes| amounts.prose(nodes));
    let marked = marked.or_else(|| candidates(Hint::Article, 0.7).next());
    if let Some(main) = marked {
        return main;
    }
    let main = candidates(Hint::NamedContent, 0.6).min_by_key(Range::len).unwrap_or(page.clone());
    let is_site = hid_furniture || page.clone().any(|at| tree.element(at).is_some_and(|e| e.name == "nav"));
    let titles: Vec<usize> =
        page.clone().filter(|&at| tree.element(at).is_some_and(|e| e.name == "h1")).collect();
    hide(tree, &main, |element, nodes| {
        let holds_title =
            titles.get(titles.partition_point(|&at| at < nodes.start)).is_some_and(|at| nodes.contains(at));
        let is_margin = element.hint == Hint::Margin && (amounts.links(nodes) > 0 || !holds_title);
        let is_container = element.role == Role::Block(None) && element.name != "p";
        let is_menu = is_site && is_container && amounts.links(nodes) > 4 * amounts.prose(nodes);
        (is_margin || is_menu) && amounts.prose(nodes) * 2 < amounts.prose(&main)
    });
    main
}

/// Returns whether any element was hidden.
fn hide(
    tree: &mut Tree,
    nodes: &Range<usize>,
    is_furniture: impl Fn(&Element, &Range<usize>) -> bool,
) -> bool {
    let mut hid_any = false;
    for index in nodes.clone() {
        if let Some(element) =
            tree.element_mut(index).filter(|element| is_furniture(element, &(index..element.end)))
        {
            (element.hidden, hid_any) = (true, true);
        }
    }
    hid_any
}
