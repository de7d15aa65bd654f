use plainly_formats::DocumentFormat::{Markdown, Mdx};
use plainly_formats::Place;

use crate::{blocks, place_of, refusal};

#[test]
fn front_matter_is_not_prose() {
    for matter in ["---\ntitle: A leaflet\ntags:\n  - health\n---", "+++\ntitle = \"A leaflet\"\n+++"] {
        assert_eq!(blocks(Markdown, format!("{matter}\nRest.")), ["Rest."]);
    }
    assert_eq!(blocks(Markdown, "---\nRest now.\n\n---\nThen eat."), ["Rest now.", "Then eat."]);
}

#[test]
fn code_link_targets_images_and_comments_are_not_prose() {
    let text = "Run `ls -l` as [shown](a.md). ![A cat](c.png)<!-- hm -->\n\n    code\n\n~~~\n{{ x\n~~~\n\nEnd ~~now~~.";
    assert_eq!(blocks(Markdown, text), ["Run ‹ls -l› as shown.", "End ."]);
}

#[test]
fn admonitions_keep_their_prose() {
    let kinds = [
        ":::warning\nDo not drive.\n:::",
        ":::{warning}\n:class: red\nDo not drive.\n:::",
        "```{warning}\nDo not drive.\n```",
        "!!! warning\n\n    Do not drive.",
        "> [!WARNING]\n> Do not drive.",
    ];
    for admonition in kinds {
        assert_eq!(
            blocks(Markdown, format!("{admonition}\n\nRest.")),
            ["Do not drive.", "Rest."],
            "{admonition}"
        );
    }
    assert_eq!(
        blocks(Markdown, "!!! tip \"Good to know\"\n    Rest.\n\n        code"),
        ["Good to know", "Rest."]
    );
}

#[test]
fn a_template_tag_is_a_word_only_where_it_prints_in_a_sentence() {
    let text = "{% include a.html %}\n\nDear {{ user.name }}, rest{% if ill %} now{% endif %}.\n{: .big}\n\n{{ example({\n  a: 1\n}) }}";
    assert_eq!(blocks(Markdown, text), ["Dear ‹…›, rest now."]);
    assert_eq!(
        blocks(Markdown, "Type {{ to open.\n\nType }} to close."),
        ["Type {{ to open.", "Type }} to close."]
    );
}

#[test]
fn mdx_keeps_the_prose_inside_components() {
    let text = "import A from './a'\n\n{/* note */}\n<Tabs\n  on={() => a > b}>\n    <Tab title=\"a > b\">\n        Take **{dose}** a day.\n    </Tab>\n</Tabs>";
    assert_eq!(blocks(Mdx, text), ["Take ‹…› a day."]);
}

#[test]
fn html_inside_is_read_as_html() {
    let text = "<div>\n<p>Rest &amp; eat.</p><script>x()</script>\n</div>\n\nPress <kbd>Q</kbd> <ruby>now<rt>later</rt></ruby>.";
    assert_eq!(blocks(Markdown, text), ["Rest & eat.", "Press ‹Q› now."]);
}

#[test]
fn cells_items_and_notes_are_blocks() {
    assert_eq!(
        blocks(Markdown, "|a|b|\n|-|-|\n|c|d|\n\n- e[^1]\n  - f\n\n[^1]: g"),
        ["a", "b", "c", "d", "e", "f", "g"]
    );
}

#[test]
fn places_look_past_what_was_taken_out() {
    let text = "---\r\na: b\r\n---\r\n!!! note\r\n    Dear {{ name }}, **rest** &amp; sleep.";
    assert_eq!(place_of(Markdown, text, "sleep"), Place::Line { line: 5, column: 37 });
}

#[test]
fn deep_nesting_is_refused() {
    assert!(refusal(Markdown, ">".repeat(5000) + " deep").contains("nested deeper"));
}

#[test]
fn an_opener_or_a_tag_that_was_an_accident_hides_no_prose() {
    assert_eq!(blocks(Markdown, "$$ is the cost.\n\nSome prose.\n\nThen $$ again.").len(), 3);
    assert_eq!(blocks(Markdown, "{. One.\n\nTwo }.").len(), 2);
    assert_eq!(blocks(Markdown, "Go on. <button>Not</button>"), ["Go on."]);
    assert_eq!(blocks(Markdown, "Press the <button> to go on."), ["Press the to go on."]);
    assert_eq!(blocks(Markdown, "> <div>\n> Some words\n> here.\n> </div>"), ["Some words here."]);
}
