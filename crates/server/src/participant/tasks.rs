//! The form of each task. Values are positions on the page, so no id, version or key reaches the browser.

use maud::{Markup, html};
use plainly::study::definition::{Field, GAP, Question, Scale, Task};
use plainly::study::phrases::Phrase;
use plainly::study::{Definition, LONGEST_COMMENT, MOST_ANCHORS, Place, Trial};

/// An empty line starts a paragraph.
pub fn prose(text: &str) -> Markup {
    html! { @for paragraph in text.split("\n\n").map(str::trim).filter(|text| !text.is_empty()) { p.prose { (paragraph) } } }
}

fn letter(at: usize) -> String {
    let own = char::from(b'A' + (at % 26) as u8);
    if at < 26 { own.into() } else { format!("{own}{}", at / 26 + 1) }
}

fn choices<'o>(
    name: &str,
    legend: Markup,
    options: impl IntoIterator<Item = &'o str>,
    is_required: bool,
) -> Markup {
    html! {
        fieldset {
            legend { (legend) }
            div.options { @for (at, option) in options.into_iter().enumerate() {
                label { input type="radio" name=(name) value=(at) required[is_required]; span { (option) } }
            } }
        }
    }
}

pub struct Step<'a> {
    pub study: &'a Definition,
    pub place: &'a Place,
}

impl Step<'_> {
    fn say(&self, phrase: Phrase) -> &'static str {
        phrase.text(&self.study.lang)
    }

    fn about(&self, phrase: Phrase, value: impl std::fmt::Display) -> String {
        phrase.with(&self.study.lang, &[&value])
    }

    fn text(&self, number: u32) -> Markup {
        html! { div.text translate="no" { (prose(&self.study.text(number).text)) } }
    }

    fn lettered(&self, at: usize, number: u32) -> Markup {
        html! { h2 { (self.about(Phrase::Text, letter(at))) } (self.text(number)) }
    }

    fn submit(&self, phrase: Phrase) -> Markup {
        html! { p.actions { button.primary { (self.say(phrase)) } } }
    }

    /// What is left of so many seconds, in milliseconds.
    fn left_of(&self, seconds: f64) -> i64 {
        ((seconds * 1000.0) as i64 - self.place.waited).max(0)
    }

    pub fn form(&self, task: &Task) -> Markup {
        let (kind, content) = match (task, &self.place.trial) {
            (Task::Consent, _) => (
                "consent",
                html! {
                    p.actions {
                        button.primary name="consent" value="yes" { (self.say(Phrase::Agree)) }
                        button name="consent" value="no" { (self.say(Phrase::Decline)) }
                    }
                },
            ),
            (Task::Pair { labels, delay_seconds, .. }, Trial::Pair { texts, .. }) => {
                ("pair", self.pair(*texts, labels, *delay_seconds))
            }
            (Task::Rank { fewest, ends, .. }, Trial::Texts(texts)) => {
                ("rank", self.board(texts, *fewest, ends))
            }
            (Task::Reading { .. }, Trial::Texts(texts)) => {
                ("reading", html! { div.card { (self.text(texts[0])) } (self.submit(Phrase::HaveRead)) })
            }
            (Task::Reading { .. }, _) => {
                ("ready", html! { p { (self.say(Phrase::ReadyToRead)) } (self.submit(Phrase::ShowText)) })
            }
            (Task::Rating { set, points, scales }, Trial::Texts(texts)) => {
                ("rating", self.ratings(texts, set.is_some(), *points, scales))
            }
            (Task::Cloze { seconds, .. }, Trial::Ready) => (
                "ready",
                html! { p { (self.about(Phrase::ReadyForCloze, (seconds / 6.0).round() / 10.0)) } (self.submit(Phrase::Start)) },
            ),
            (_, Trial::Questions { text, shown }) => ("questions", self.questions(task, *text, shown)),
            (Task::Form { fields }, _) => (
                "form",
                html! { @for (at, field) in fields.iter().enumerate() { (self.field(at, field)) } (self.submit(Phrase::Continue)) },
            ),
            _ => ("page", self.submit(Phrase::Continue)),
        };
        let can_stop =
            task.draw().is_some_and(|draw| draw.can_stop) && self.place.done > 0 && kind != "reading";
        html! {
            form data-kind=(kind) autocomplete="off" {
                (content)
                @if can_stop { p { button.quiet name="stop" value="yes" formnovalidate { (self.say(Phrase::Stop)) } } }
            }
        }
    }

    fn pair(&self, texts: [u32; 2], labels: &[String], delay_seconds: f64) -> Markup {
        let wait = self.left_of(delay_seconds);
        html! {
            div.columns { @for (at, text) in texts.into_iter().enumerate() { section.card { (self.lettered(at, text)) } } }
            p #wait.soft role="status" data-wait=(wait) data-awake=(self.say(Phrase::Awake)) { (self.say(Phrase::Wait)) }
            div.labels { @for (at, label) in labels.iter().enumerate() { button name="choice" value=(at) disabled[wait > 0] { (label) } } }
        }
    }

    fn board(&self, texts: &[u32], fewest: u32, ends: &[String]) -> Markup {
        let pinned = |at: usize| self.place.anchors.get(at).map(|(_, score)| *score);
        html! {
            p { (self.about(Phrase::BoardHelp, fewest)) }
            div.columns.ranking {
                section #board.card aria-label=(self.say(Phrase::Scale)) data-fewest=(fewest) data-most-pins=(MOST_ANCHORS) data-unscored=(self.say(Phrase::NotScored))
                    data-too-few=(self.about(Phrase::TooFewScores, fewest)) data-too-many=(self.about(Phrase::TooManyPins, MOST_ANCHORS)) {
                    p.ends { span { "0 " (ends[0]) } span { (ends[1]) " 100" } }
                    @for at in 0..texts.len() {
                        div.lane {
                            input type="range" min="0" max="100" value="0" aria-label=(self.about(Phrase::Text, letter(at)));
                            span.chip aria-hidden="true" { (letter(at)) }
                        }
                    }
                }
                div { @for (at, &text) in texts.iter().enumerate() {
                    section.card {
                        (self.lettered(at, text))
                        label.inline { (self.about(Phrase::Score, letter(at))) input type="number" name={ "score" (at) } min="0" max="100" step="any" inputmode="decimal" value=[pinned(at)]; }
                        label.inline { input type="checkbox" name={ "pin" (at) } checked[pinned(at).is_some()]; (self.about(Phrase::Pin, letter(at))) }
                        details {
                            summary { (self.about(Phrase::Comment, letter(at))) }
                            textarea name={ "comment" (at) } maxlength=(LONGEST_COMMENT) aria-label=(self.about(Phrase::Comment, letter(at))) {}
                        }
                    }
                } }
            }
            p #fault role="alert" {}
            (self.submit(Phrase::SendBatch))
        }
    }

    fn ratings(&self, texts: &[u32], are_shown: bool, points: u32, scales: &[Scale]) -> Markup {
        html! {
            @for (at, &text) in texts.iter().enumerate() {
                section.card {
                    @if texts.len() > 1 { (self.lettered(at, text)) } @else if are_shown { (self.text(text)) }
                    @for (number, scale) in scales.iter().enumerate() {
                        fieldset {
                            legend { (scale.question) }
                            div.options.points { @for point in 0..points {
                                label {
                                    input type="radio" name={ "rating" (at) "_" (number) } value=(point) required;
                                    span { (point + 1) }
                                    @if point == 0 { span.unseen { (scale.low) } } @else if point + 1 == points { span.unseen { (scale.high) } }
                                }
                            } }
                            p.ends aria-hidden="true" { span { (scale.low) } span { (scale.high) } }
                        }
                    }
                }
            }
            (self.submit(Phrase::Continue))
        }
    }

    fn questions(&self, task: &Task, text: Option<u32>, shown: &[(u32, Vec<u8>)]) -> Markup {
        let question = |at: usize, own: &Question, order: &[u8]| {
            let (name, options) =
                (format!("question{at}"), order.iter().map(|&option| &*own.options[usize::from(option)]));
            match (task, own.text.split_once(GAP)) {
                (Task::TrueFalse { .. }, _) => choices(
                    &name,
                    html! { (own.text) },
                    [Phrase::True, Phrase::False, Phrase::DontKnow].map(|own| self.say(own)),
                    true,
                ),
                (Task::Cloze { .. }, Some((before, after))) => choices(
                    &name,
                    html! { (before) span.gap { span.unseen { (self.say(Phrase::Gap)) } } (after) },
                    options,
                    false,
                ),
                _ => choices(&name, html! { (own.text) }, options, true),
            }
        };
        let in_view = text.filter(|_| !task.follows_reading());
        html! {
            @if let Task::Cloze { seconds, .. } = task {
                p #clock.banner role="timer" data-left=(self.left_of(*seconds)) { (self.say(Phrase::TimeLeft)) " " strong {} }
            }
            div.columns[in_view.is_some()].brief[!matches!(task, Task::Questions { .. })] {
                @if let Some(text) = in_view { div { div.card { (self.text(text)) } } }
                div {
                    @for (at, (number, order)) in shown.iter().enumerate() { (question(at, &task.questions()[*number as usize], order)) }
                    (self.submit(Phrase::Continue))
                }
            }
        }
    }

    fn field(&self, at: usize, field: &Field) -> Markup {
        let name = format!("field{at}");
        let label = html! { (field.question) @if !field.is_required { " " span.soft { (self.say(Phrase::Optional)) } } };
        match field.range {
            Some([min, max]) => {
                html! { label.field { span { (label) } input type="number" name=(name) min=(min) max=(max) step="any" required[field.is_required]; } }
            }
            None if field.options.is_empty() => {
                html! { label.field { span { (label) } textarea name=(name) maxlength=(LONGEST_COMMENT) required[field.is_required] {} } }
            }
            None => choices(&name, label, field.options.iter().map(String::as_str), field.is_required),
        }
    }
}
