//! What stands around a task, and the pages that have none.

use std::sync::Arc;

use maud::{Markup, html};
use plainly::study::definition::Task;
use plainly::study::phrases::Phrase;
use plainly::study::{Definition, Participant, Place, Screen, Standing};

use super::tasks::{Step, prose};
use crate::page::page;

const STYLES: [&str; 2] = ["base.css", "study.css"];

pub struct Shown {
    pub screen: Screen,
    pub study: Arc<Definition>,
    pub version: i64,
}

pub fn unavailable(lang: &str) -> Markup {
    let message = Phrase::Unavailable.text(lang);
    page(lang, message, &STYLES, html! { main.narrow { h1.notice { (message) } } })
}

impl Shown {
    fn say(&self, phrase: Phrase) -> &'static str {
        phrase.text(&self.study.lang)
    }

    fn participant(&self) -> Option<&Participant> {
        if let Screen::At(own) = &self.screen { Some(own) } else { None }
    }

    pub fn step(&self) -> u32 {
        self.participant().map_or(0, |own| own.place.step)
    }

    pub fn page(&self) -> Markup {
        let body = html! {
            header { p { (self.study.title) } }
            noscript { p.banner { (self.say(Phrase::NeedsScript)) } }
            div #screen { (self.content()) }
            aside #saving aria-label=(self.say(Phrase::Saving)) data-saving=(self.say(Phrase::Saving))
                data-retrying=(self.say(Phrase::Retrying)) data-refused=(self.say(Phrase::NotAccepted)) {
                p role="status" {}
                button type="button" hidden { (self.say(Phrase::Retry)) }
            }
        };
        page(&self.study.lang, &self.study.title, &[STYLES[0], STYLES[1], "study.js"], body)
    }

    /// The part of the page that an answer replaces.
    pub fn content(&self) -> Markup {
        let (own, first) = (self.participant(), Place::default());
        let notice = |phrase| html! { h1.notice tabindex="-1" { (self.say(phrase)) } };
        let (is_wide, main) = match &self.screen {
            Screen::Welcome { .. } | Screen::At(_) => self.block(own.map_or(&first, |own| &own.place)),
            Screen::Refused => {
                let code = self.study.panel.as_ref().and_then(|panel| panel.no_consent.as_deref());
                (false, html! { (notice(Phrase::Refused)) (self.hand_off(code)) })
            }
            Screen::Withdrawn => (false, notice(Phrase::Withdrawn)),
            Screen::Paused => (false, notice(Phrase::Paused)),
            Screen::Closed { .. } => (false, notice(Phrase::Closed)),
            Screen::Full => (false, notice(Phrase::Full)),
            Screen::StartedElsewhere => (false, notice(Phrase::StartedElsewhere)),
            Screen::BadLink | Screen::Erased { .. } => (false, notice(Phrase::BadLink)),
        };
        let can_withdraw = own.is_some() || matches!(self.screen, Screen::Closed { has_started: true });
        html! {
            main.narrow[!is_wide] data-version=(self.version) data-step=(self.step()) data-participant=[own.map(|own| &own.pseudonym)] {
                @if self.is_preview() { p.banner { (self.say(Phrase::Preview)) } }
                (main)
            }
            footer.narrow[!is_wide] {
                @if !self.study.contact.is_empty() { p { (self.say(Phrase::Contact)) " " (self.study.contact) } }
                @if can_withdraw {
                    details {
                        summary { (self.say(Phrase::Withdraw)) }
                        p { (self.say(Phrase::WithdrawWarning)) }
                        button #withdraw.danger type="button" { (self.say(Phrase::WithdrawConfirm)) }
                    }
                }
            }
        }
    }

    fn is_preview(&self) -> bool {
        matches!(self.screen, Screen::Welcome { is_preview: true })
            || self.participant().is_some_and(|own| own.standing == Standing::Preview)
    }

    /// With whether it needs the window's whole width.
    fn block(&self, place: &Place) -> (bool, Markup) {
        let (study, block) = (&*self.study, &self.study.blocks[place.block]);
        let trials = place.trials(study).max(place.done + 1);
        let content = html! {
            @if trials > 1 {
                p.count { progress max=(trials) value=(place.done) aria-hidden="true" {} (Phrase::Count.with(&study.lang, &[&(place.done + 1), &trials])) }
            }
            h1 tabindex="-1" { (block.title) }
            (prose(&block.text))
            @match (&block.task, self.participant()) {
                (Task::Completion { .. }, Some(own)) => {
                    p { (self.say(Phrase::Saved)) }
                    (self.hand_off(own.completion_code(study).filter(|_| !self.is_preview())))
                    p.soft { (Phrase::YourNumber.with(&study.lang, &[&own.pseudonym])) }
                }
                (task, _) => (Step { study, place }.form(task)),
            }
        };
        (
            matches!(
                block.task,
                Task::Pair { .. } | Task::Rank { .. } | Task::Questions { set: Some(_), .. }
            ),
            content,
        )
    }

    fn hand_off(&self, code: Option<&str>) -> Markup {
        let address = self
            .study
            .panel
            .as_ref()
            .and_then(|panel| panel.return_url.as_ref())
            .filter(|_| !self.is_preview());
        html! {
            @if let Some(code) = code {
                p { (self.say(Phrase::YourCode)) } p #code translate="no" { (code) }
                @if let Some(address) = address { p { a #return.button.primary href=(address.replace("{code}", code)) { (self.say(Phrase::Return)) } } }
            }
        }
    }
}
