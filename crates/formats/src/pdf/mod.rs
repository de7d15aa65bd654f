//! PDF, which holds only glyphs and their positions. Lines, columns and paragraphs are inferred.

mod furniture;
mod layout;
mod lines;
mod paragraphs;
mod vertical;

use std::io::Read;

use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, RenderContent, TransformExt, interpret_page,
};
use memchr::memmem;

use crate::builder::Builder;
use crate::limits::{PDF_DRAWINGS_PER_BYTE, UNPACKED_BYTES};
use crate::source_map::Origin;
use crate::{Document, HyphenJudge, ReadError};
use lines::{LineCollector, OutOfSteps, Page};

pub(crate) fn read(bytes: Vec<u8>, judge_hyphen: HyphenJudge) -> Result<Document, ReadError> {
    // The parser mends a file that breaks off, and would give part of the text as if it were all.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    if memmem::rfind(&bytes[end.saturating_sub(4096)..end], b"%%EOF").is_none() {
        return Err(ReadError::damaged("PDF", "it has no end marker"));
    }
    refuse_expansion(&bytes)?;
    let pages = std::panic::catch_unwind(|| read_pages(bytes));
    let mut pages = pages.map_err(|cause| {
        ReadError::damaged(
            "PDF",
            if cause.is::<OutOfSteps>() {
                "its drawings repeat without end"
            } else {
                "its pages cannot be parsed"
            },
        )
    })??;

    let (mapped, unmapped) =
        pages.iter().fold((0, 0), |sums, page| (sums.0 + page.mapped, sums.1 + page.unmapped));
    let scanned = pages.iter().filter(|page| page.has_image && page.lines.is_empty()).count();
    if unmapped * 4 > mapped {
        return Err(ReadError::UnmappedFonts);
    }
    if pages.iter().all(|page| page.lines.is_empty()) {
        return Err(ReadError::Scan);
    }
    let page_count = pages.len();
    furniture::remove(&mut pages);
    let mut builder = Builder::new(judge_hyphen, mapped).typeset();
    paragraphs::write(pages.into_iter().map(|page| layout::columns(page.lines)), &mut builder);
    let mut document = builder.finish(Origin::Pages);
    if scanned > 0 {
        document.warnings.push(format!(
            "{scanned} of {page_count} pages hold only pictures, and any text in them is left out"
        ));
    }
    Ok(document)
}

fn read_pages(bytes: Vec<u8>) -> Result<Vec<Page>, ReadError> {
    let mut steps = 1_000_000 + PDF_DRAWINGS_PER_BYTE * bytes.len();
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => ReadError::Encrypted,
        LoadPdfError::Invalid => ReadError::damaged("PDF", "its pages cannot be found"),
    })?;
    let cache = InterpreterCache::new();
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..InterpreterSettings::default() };
    let pages = pdf.pages().iter().map(|page| {
        let (width, height) = page.render_dimensions();
        let bounds = kurbo::Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut collector = LineCollector::new(bounds, &mut steps);
        interpret_page(
            page,
            &mut Context::new(transform, bounds, &cache, pdf.xref(), settings.clone()),
            &mut collector,
        );
        collector.finish()
    });
    Ok(pages.collect())
}

/// The parser unpacks a stream whole, so a file that could pass the limit is measured first.
fn refuse_expansion(bytes: &[u8]) -> Result<(), ReadError> {
    const BEST_DEFLATE_RATIO: u64 = 1032;
    if bytes.len() as u64 * BEST_DEFLATE_RATIO <= UNPACKED_BYTES {
        return Ok(());
    }
    let mut budget = UNPACKED_BYTES;
    let mut buffer = vec![0; 1 << 16];
    for keyword in memmem::find_iter(bytes, b"stream").filter(|&at| !bytes[..at].ends_with(b"end")) {
        let before = &bytes[keyword.saturating_sub(512)..keyword];
        let dictionary = &before[memmem::rfind(before, b" obj").unwrap_or(0)..];
        if memmem::find(dictionary, b"/Height").is_some() {
            continue;
        }
        let mut stream =
            flate2::bufread::ZlibDecoder::new(bytes[keyword + "stream".len()..].trim_ascii_start());
        while let Ok(length @ 1..) = stream.read(&mut buffer) {
            let left = budget.checked_sub(length as u64);
            budget = left.ok_or(ReadError::TooLarge { what: "the unpacked PDF", limit: UNPACKED_BYTES })?;
        }
    }
    Ok(())
}
