//! Walks a writer through a file's hard words. Answers are lines, so they can also be piped in.

use std::io::{BufRead, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use plainly::check::Checker;
use plainly::{Choice, Revision, Score, Side, Suggester, SuggestionKind};

use crate::Stop;
use crate::arguments::SimplifyArguments;
use crate::check::Projects;
use crate::destination::{Destination, refuse_overwriting, save};
use crate::render::{Theme, counted, printable};

const KEYS: &str = "number: use it (2b: put a definition before the sentence) · Enter: keep · a: keep everywhere · t: type your own · d: write a definition · u: undo · q: quit";

const MOST_TRIES: usize = 5;

struct Dialogue {
    screen: Destination,
    theme: Theme,
}

enum Answer {
    Chosen(Choice),
    Undo,
    Quit,
    Unclear,
}

impl Dialogue {
    fn say(&mut self, text: &str) -> Result<(), Stop> {
        self.screen.write(self.theme.wrapped(text, "  ", "  ").as_bytes())
    }

    /// `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>, Stop> {
        self.screen.write(format!("{} ", self.theme.bold(prompt)).as_bytes())?;
        let mut line = Vec::new();
        let answer = (std::io::stdin().lock().read_until(b'\n', &mut line)? > 0)
            .then(|| String::from_utf8_lossy(&line).trim().to_owned());
        if answer.is_none() || !std::io::stdin().is_terminal() {
            self.screen
                .write(format!("{}\n", printable(answer.as_deref().unwrap_or_default())).as_bytes())?;
        }
        Ok(answer)
    }

    fn show(&mut self, revision: &Revision) -> Result<(), Stop> {
        let (Some((finding, target)), (done, left), theme) =
            (revision.question(), revision.progress(), self.theme)
        else {
            return Ok(());
        };
        let text = revision.original.document.text();
        let [before, own, after] = [
            target.sentence.start..target.bytes.start,
            target.bytes.clone(),
            target.bytes.end..target.sentence.end,
        ]
        .map(|bytes| printable(&text[bytes]));
        let sentence = format!(
            "{before}{}{after}",
            if theme.has_colour {
                theme.paint(anstyle::AnsiColor::Yellow.on_default().bold(), &own)
            } else {
                format!("[{own}]")
            }
        );
        let mut lines = format!(
            "\n{}  {}\n",
            theme.bold(&printable(&finding.text)),
            theme.dim(&format!("{} of {}, {}", done + 1, done + left, finding.location.0))
        );
        lines += &(textwrap::fill(
            &sentence,
            textwrap::Options::new(theme.width()).initial_indent("  ").subsequent_indent("  "),
        ) + "\n\n");
        for (suggestion, number) in finding.suggestions.iter().zip(1..) {
            let kind = if suggestion.kind == SuggestionKind::Replacement {
                String::new()
            } else {
                format!("add {}: ", suggestion.kind.name())
            };
            lines +=
                &theme.wrapped(&format!("{kind}{}", suggestion.text), &format!("{number:>3}  "), "     ");
        }
        lines += if finding.suggestions.is_empty() {
            "  Plainly knows nothing simpler that is safe here.\n"
        } else {
            ""
        };
        lines += &theme.dim(&theme.wrapped(
            if done == 0 { KEYS } else { "Enter: keep · t: type your own · u: undo · q: quit · ?: more" },
            "  ",
            "  ",
        ));
        self.screen.write(lines.as_bytes())
    }

    fn answer(&mut self, revision: &Revision) -> Result<Answer, Stop> {
        let (Some((finding, target)), Some(line)) = (revision.question(), self.ask(">")?) else {
            return Ok(Answer::Quit);
        };
        let (key, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let key = key.to_lowercase();
        let side =
            if key.ends_with('b') || rest == "b" || rest == "before" { Side::Before } else { Side::After };
        let kind = match &*key {
            "" | "k" | "keep" | "0" => return Ok(Answer::Chosen(Choice::Keep)),
            "a" => return Ok(Answer::Chosen(Choice::KeepAll)),
            "u" | "undo" => return Ok(Answer::Undo),
            "q" | "quit" => return Ok(Answer::Quit),
            "t" | "type" => SuggestionKind::Replacement,
            "d" | "db" => SuggestionKind::Definition,
            number => {
                let chosen = number
                    .trim_end_matches(['a', 'b'])
                    .parse::<usize>()
                    .ok()
                    .and_then(|number| finding.suggestions.get(number.checked_sub(1)?));
                return Ok(chosen.map_or(Answer::Unclear, |suggestion| {
                    Answer::Chosen(Choice::Use(suggestion.clone(), side))
                }));
            }
        };
        let prompt = if kind == SuggestionKind::Replacement { "Your wording:" } else { "What it means:" };
        let Some(wording) = (if rest.is_empty() { self.ask(prompt)? } else { Some(rest.into()) })
            .filter(|wording| !wording.is_empty())
        else {
            return Ok(Answer::Unclear);
        };
        let hard = revision.hard_words_in(&wording);
        if !hard.is_empty() {
            self.say(&format!("Readers know “{}” no better than “{}”.", hard.join("”, “"), finding.text))?;
            if !self.ask("Use it anyway? [y/N]")?.is_some_and(|answer| answer.to_lowercase().starts_with('y'))
            {
                return Ok(Answer::Unclear);
            }
        }
        Ok(Answer::Chosen(Choice::Use(target.own(revision.original.document.text(), &wording, kind), side)))
    }
}

/// The first such name that is free, so that an earlier run's work is never replaced.
fn copy_name(file: &Path) -> PathBuf {
    let extension = file.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
    let names = (1..).map(|number| if number == 1 { String::new() } else { format!("-{number}") });
    let mut paths = names.map(|number| {
        file.with_file_name(format!(
            "{}.simplified{number}{extension}",
            file.file_stem().unwrap_or_default().display()
        ))
    });
    paths.find(|path| !path.exists()).expect("some number is free")
}

pub fn run(
    SimplifyArguments { file, output, in_place, settings, input }: SimplifyArguments,
) -> Result<ExitCode, Stop> {
    let in_file = |error: &dyn std::fmt::Display| Stop::Error(format!("{}: {error}", file.display()));
    if output.as_deref() == Some(Path::new("-")) {
        return Err(Stop::Error("the questions go to standard output, so --output must name a file".into()));
    }
    refuse_overwriting(output.as_deref(), [&file])
        .map_err(|_| in_file(&"to replace the original, pass --in-place"))?;
    let original =
        plainly::open_original(&file, input.batch_options().format).map_err(|error| in_file(&error))?;
    let checker = Checker::new(
        Projects::new(&settings, input.lang.as_deref())?.settings_for(&file)?,
        &Suggester::of_user()?,
    )?;
    let (mut revision, theme) =
        (Revision::new(&original, &checker).map_err(|error| in_file(&error))?, Theme::of_terminal());
    let (mut dialogue, mut copy) = (
        Dialogue { screen: Destination::open(None, theme.has_colour)?, theme },
        output.clone().unwrap_or_else(|| copy_name(&file)),
    );
    drop(Destination::open(Some(&copy), false)?);
    let (mut saved, mut tries) = (original.bytes().to_vec(), 0);
    dialogue.show(&revision)?;
    while revision.question().is_some() {
        let moved = match dialogue.answer(&revision)? {
            Answer::Chosen(choice) => revision.choose(choice).map(|()| true),
            Answer::Undo => revision.undo(),
            Answer::Quit => break,
            Answer::Unclear => Ok(false),
        };
        match &moved {
            Ok(true) => dialogue.show(&revision)?,
            Ok(false) => dialogue.say(KEYS)?,
            Err(error) => dialogue.say(&format!("Not changed: {error}."))?,
        }
        tries = if matches!(moved, Ok(true)) { 0 } else { tries + 1 };
        // An endless pipe, as from `yes 1`, would never get past a word that has no such choice.
        if tries == MOST_TRIES && !std::io::stdin().is_terminal() {
            tries = 0;
            revision.choose(Choice::Keep)?;
            dialogue.say("The word is kept.")?;
            dialogue.show(&revision)?;
        }
        // Each choice goes to the copy at once, so a closed terminal loses none.
        if revision.bytes() != saved {
            saved = revision.bytes().into();
            save(&copy, &saved)?;
        }
    }
    let is_untouched = || std::fs::read(&file).is_ok_and(|now| now == original.bytes());
    if output.is_some() {
        save(&copy, &saved)?;
    } else if revision.changes() == 0 || (in_place && is_untouched()) {
        if revision.changes() > 0 {
            save(&file, &saved)?;
        }
        let _ = std::fs::remove_file(std::mem::replace(&mut copy, file.clone()));
    } else if in_place {
        dialogue.say("The original has changed since it was opened, so it is left alone.")?;
    }
    let written = if revision.changes() > 0 || output.is_some() {
        format!(" Written to {}.", printable(&copy.display().to_string()))
    } else {
        String::new()
    };
    let both = |name: &str, decimals: usize, measure: fn(&Score) -> Option<f64>| {
        measure(&revision.before.score)
            .zip(measure(revision.score()))
            .map(|(before, after)| format!("{name} {before:.decimals$} before, {after:.decimals$} after.\n"))
            .unwrap_or_default()
    };
    let found = if revision.before.findings.is_empty() { "No hard words. " } else { "" };
    let mut scores = both("Difficulty", 1, |score| score.difficulty) + &both("Grade", 1, |score| score.grade);
    for (target, _) in &revision.before.targets {
        let Some(value) = target.value(revision.score()) else { continue };
        let verdict = if target.is_missed_by(value) { "misses" } else { "meets" };
        scores +=
            &format!("The {} is {value}, which {verdict} the target of {}.\n", target.title(), target.bound);
        if target.is_missed_by(value) {
            scores += "`plainly score` lists the hardest sentences, and the editor of `plainly serve` rewrites them in place.\n";
        }
    }
    dialogue.screen.write(
        format!("\n{found}{}.{written}\n{scores}", counted(revision.changes(), "change")).as_bytes(),
    )?;
    Ok(ExitCode::SUCCESS)
}
