use plainly_formats::DocumentFormat::Html;
use plainly_formats::Place;

use crate::{blocks, place_of, refusal};

const PROSE: &str = "Most people with high blood pressure feel quite well.";

#[test]
fn only_the_main_element_is_read() {
    let page = format!(
        "<title>Site</title><p>Welcome</p><main><header><h1>Health</h1></header><p>{PROSE}</main><p>Bye"
    );
    assert_eq!(blocks(Html, page), ["Health", PROSE]);
}

#[test]
fn furniture_is_dropped_from_a_page_with_no_main_element() {
    let page = format!(
        "<body class='has-sidebar'><header><a href=/>Logo</a></header><nav>Home</nav><div class='cookie-banner'>We bake.</div>\
         <h1>Health</h1><p>{PROSE}</p><ul><li><a href=a>Other page</a></ul><footer>Rights</footer>"
    );
    assert_eq!(blocks(Html, page), ["Health", PROSE]);
}

#[test]
fn a_plain_document_keeps_its_links_and_oddly_named_sections() {
    let page = format!(
        "<h2 id=menu>Menu</h2><div id=social-care><p>{PROSE}</div><ul><li><a href=a>Read on</a></ul><p>{PROSE} {PROSE}"
    );
    assert_eq!(blocks(Html, page)[..3], ["Menu", PROSE, "Read on"]);
}

#[test]
fn what_readers_do_not_see_is_dropped() {
    let page = "<p hidden>a<p style='DISPLAY: none'>b<p>Seen<span class=sr-only>c</span><del>d</del><!-- e --></p><pre>f</pre>";
    assert_eq!(blocks(Html, page), ["Seen"]);
}

#[test]
fn unclosed_items_and_cells_are_separate_blocks() {
    assert_eq!(
        blocks(Html, "<ul><li>a<li>b</ul><table><tr><td>c<td>d<tr><td>e</table>f"),
        ["a", "b", "c", "d", "e", "f"]
    );
    assert_eq!(blocks(Html, "<p>x".repeat(5000)).len(), 5000);
}

#[test]
fn a_line_break_ends_a_block_unless_the_sentence_runs_on() {
    assert_eq!(
        blocks(Html, "<b>Dose</b><br>Take <code>one</code><br>\n each day."),
        ["Dose", "Take ‹one› each day."]
    );
}

#[test]
fn places_look_past_entities() {
    let page = "<p>\r\nIt&rsquo;s R&D &amp; &#8220;safe&#8221; &copy today";
    assert_eq!(blocks(Html, page), ["It’s R&D & “safe” © today"]);
    assert_eq!(place_of(Html, page, "today"), Place::Line { line: 2, column: 47 });
}

#[test]
fn deep_nesting_is_refused() {
    assert!(refusal(Html, "<div>".repeat(5000)).contains("nested deeper"));
}

#[test]
fn raised_note_marks_are_dropped() {
    assert_eq!(
        blocks(Html, "It works.<sup>2,3</sup> Come on the 4<sup>th</sup>."),
        ["It works. Come on the 4th."]
    );
}

#[test]
fn wrapped_lines_are_joined_as_in_other_formats() {
    let document =
        crate::read(Html, "<p>A short-\nand long-term\r\n <b>plan</b>\n</p><p>病\n院</p>").unwrap();
    assert_eq!(document.text(), "A short- and long-term plan\n病院\n");
}
