//! Finished results as single HTML pages, with their figures as SVG. A page loads nothing and runs no script.

mod evaluation;
mod findings;
mod judgments;
mod page;
mod plots;
mod sources;
mod study;

pub use evaluation::{Experiment, evaluation_page};
pub use findings::{Remark, Section, findings_page, findings_section};
pub use judgments::{DescribedText, Source, judgments_page};
pub use page::STYLE;
pub use study::StudyReport;
