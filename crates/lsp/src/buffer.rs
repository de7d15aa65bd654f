//! One open document, with its settings and its last review.

use std::path::{Path, PathBuf};

use plainly::check::{Checker, Draft, Review, Session, Settings, SettingsFile};
use plainly::{DocumentFormat, Edit, Format, Offsets, Suggester};
use serde_json::Value;

pub fn path_of(uri: &str) -> Option<PathBuf> {
    url::Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

pub fn position(value: &Value) -> Option<[usize; 2]> {
    Some([value["line"].as_u64()? as usize, value["character"].as_u64()? as usize])
}

pub struct Buffer {
    /// An unsaved document stands at the root of the workspace, if there is one.
    path: Option<PathBuf>,
    format: DocumentFormat,
    text: String,
    pub version: Option<i64>,
    /// The settings file's place and bytes, as the session was made from them.
    settings: Option<(PathBuf, Vec<u8>)>,
    session: Option<Session>,
    /// `None` inside for a document that is excluded.
    outcome: Result<Option<(Draft, Review)>, String>,
    is_stale: bool,
    /// Whether the editor has yet to hear of the outcome.
    pub has_news: bool,
}

/// A buffer that has a review.
pub struct Analysed<'a> {
    pub session: &'a Session,
    pub draft: &'a Draft,
    pub review: &'a Review,
    pub offsets: Offsets<'a>,
}

impl Buffer {
    pub fn open(document: &Value, root: Option<PathBuf>) -> Option<Buffer> {
        let path = path_of(document["uri"].as_str()?);
        let names =
            [path.as_ref().and_then(|path| path.extension()?.to_str()), document["languageId"].as_str()];
        let format = names.into_iter().flatten().find_map(|name| match Format::from_name(name)? {
            Format::Document(
                format @ (DocumentFormat::Markdown | DocumentFormat::Mdx | DocumentFormat::Html),
            ) => Some(format),
            _ => Some(DocumentFormat::Text),
        });
        Some(Buffer {
            path: path.or(root.map(|root| root.join("untitled"))),
            format: format.unwrap_or(DocumentFormat::Text),
            text: document["text"].as_str()?.into(),
            version: document["version"].as_i64(),
            settings: None,
            session: None,
            outcome: Ok(None),
            is_stale: true,
            has_news: false,
        })
    }

    pub fn folder(&self) -> Option<&Path> {
        self.path.as_ref()?.parent()
    }

    /// A change that is older than the text is dropped.
    pub fn change(&mut self, params: &Value) {
        let version = params["textDocument"]["version"].as_i64();
        if version.zip(self.version).is_some_and(|(new, own)| new < own) {
            return;
        }
        let mut changes = params["contentChanges"].as_array().map_or(&[][..], Vec::as_slice);
        while !changes.is_empty() {
            // A replace-all comes last place first, so its places all hold in one text.
            let (offsets, mut edits) = (Offsets::new(&self.text), Vec::<Edit>::new());

            while let Some(change) = changes.first() {
                let ends = match ["start", "end"].map(|end| position(&change["range"][end])) {
                    _ if change["range"].is_null() => Some(([0; 2], [usize::MAX; 2])),
                    [start, end] => start.zip(end).map(|(start, end)| (start.min(end), start.max(end))),
                };
                if let Some(((start, end), text)) = ends.zip(change["text"].as_str()) {
                    let bytes = offsets.byte_at(start)..offsets.byte_at(end);
                    if edits.last().is_some_and(|last| bytes.end >= last.bytes.start) {
                        break;
                    }
                    edits.push(Edit { bytes, text: text.into() });
                }
                changes = &changes[1..];
            }
            edits.reverse();
            self.text = Edit::apply(&self.text, &edits);
        }
        (self.version, self.is_stale) = (version.or(self.version), true);
    }

    fn settings_now(&self) -> Option<(PathBuf, Vec<u8>)> {
        let file = SettingsFile::find(self.folder()?)?;
        Some((file.clone(), std::fs::read(file).unwrap_or_default()))
    }

    pub fn doubt_settings(&mut self) {
        self.is_stale |= self.settings_now() != self.settings;
    }

    pub fn refresh(&mut self, suggester: &Suggester) {
        if std::mem::take(&mut self.is_stale) {
            (self.outcome, self.has_news) =
                (self.analyse(suggester).map_err(|error| error.to_string()), true);
        }
    }

    fn analyse(
        &mut self,
        suggester: &Suggester,
    ) -> Result<Option<(Draft, Review)>, Box<dyn std::error::Error>> {
        let now = self.settings_now();
        let known = self.session.take().filter(|_| now == self.settings);
        self.settings = now;
        let session = self.session.insert(match (known, self.settings.as_ref().zip(self.path.as_ref())) {
            (Some(session), _) => session,
            (None, Some(((file, _), path))) => {
                Session::new(Checker::new(SettingsFile::read(file)?.settings_for(path), suggester)?, false)
            }
            (None, None) => Session::new(Checker::new(Settings::default(), suggester)?, false),
        });
        if session.checker.settings().is_excluded {
            return Ok(None);
        }
        let draft = Draft::new(self.text.clone(), self.format)?;
        let review = session.check(&draft.document)?;
        Ok(Some((draft, review)))
    }

    pub fn fault(&self) -> Option<&str> {
        self.outcome.as_ref().err().map(String::as_str)
    }

    pub fn review(&self) -> Option<&Review> {
        Some(&self.outcome.as_ref().ok()?.as_ref()?.1)
    }

    pub fn analysed(&self) -> Option<Analysed<'_>> {
        let (draft, review) = self.outcome.as_ref().ok()?.as_ref()?;
        Some(Analysed {
            session: self.session.as_ref()?,
            draft,
            review,
            offsets: Offsets::new(&draft.source),
        })
    }
}
