use std::path::Path;
use std::process::ExitCode;

use plainly::judgments::{self, Agreement, Answers, Described, Judged, Repeats, ScaleOptions, outcome_name};
use plainly::{Figure, Texts};

use crate::Stop;
use crate::arguments::{JudgmentCommand, Source};
use crate::destination::{Destination, refuse_overwriting};
use crate::messages::{self, Progress};
use crate::render::{RowWriter, Value, aligned, estimate, figure_cells};

pub fn run(command: JudgmentCommand) -> Result<ExitCode, Stop> {
    match command {
        JudgmentCommand::Pairs { source, pooled, repeats, output } => {
            let writer = open(&source, &output)?;
            let judged = with_progress(|| {
                converted(Answers::read(&source.path, None)?, &source.path, &source, pooled)
            })?;
            pairs(&judged, pooled, repeats.map(|repeats| repeats.with_seed(source.seed)), writer)
        }
        JudgmentCommand::Scale { source, scale: scaling, output } => {
            scale(&source, scaling.options(), open(&source, &output)?)
        }
        JudgmentCommand::Agreement { source, by, scale, output } => {
            agreement(&source, scale.options(), by.is_some(), open(&source, &output)?)
        }
        JudgmentCommand::Report { source, second, texts, text_column, genre_column, lang, scale, output } => {
            refuse_overwriting(
                output.as_deref(),
                [Some(&source.path), source.crowd.as_ref(), second.as_ref(), texts.as_ref()]
                    .into_iter()
                    .flatten(),
            )?;
            let mut destination = Destination::open(output.as_deref(), false)?;
            if destination.is_terminal() {
                return Err(Stop::Error(
                    "the report is an HTML page; name a file for it with --output".into(),
                ));
            }
            let page = with_progress(|| {
                let texts = texts.map(|path| Texts::read(&path, &[&text_column], "")).transpose()?;
                let read =
                    |path: &Path| converted(Answers::read(path, texts.as_ref())?, path, &source, false);
                let sources = [Some(&source.path), second.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(|path| read(path))
                    .collect::<Result<Vec<_>, _>>()?;
                let described = texts.as_ref().map(|texts| Described {
                    texts,
                    genre_column: genre_column.as_deref(),
                    lang: lang.as_deref(),
                });
                Ok(judgments::report(&sources, described, scale.options(), source.seed)?)
            })?;
            destination.write(page.as_bytes())?;
            destination.commit()
        }
    }
    .map(|()| ExitCode::SUCCESS)
}

fn open(source: &Source, output: &crate::arguments::OutputArguments) -> Result<RowWriter, Stop> {
    refuse_overwriting(output.output.as_deref(), [&source.path].into_iter().chain(&source.crowd))?;
    RowWriter::open(output)
}

fn with_progress<T>(work: impl FnOnce() -> Result<T, Stop>) -> Result<T, Stop> {
    let _spinner = Progress::start(None);
    work()
}

fn converted(answers: Answers, path: &Path, source: &Source, pooled: bool) -> Result<Judged, Stop> {
    let mut judged = Judged::of(answers, path.display().to_string(), source.conversion())?;
    if let Some(crowd) = &source.crowd {
        judged.match_shares(&Judged::read(crowd, None, source.conversion())?, pooled)?;
    }
    judged.notes.iter().for_each(|note| messages::note(note));
    Ok(judged)
}

fn pairs(judged: &Judged, pooled: bool, repeats: Option<Repeats>, writer: RowWriter) -> Result<(), Stop> {
    let judgments = &judged.judgments;
    let row = |judge: Option<u32>, texts: [u32; 2], verdict, count: usize, value: f64| {
        let [left, right] = texts.map(|text| judgments.texts.name(text));
        let names =
            [judge.map_or("all", |judge| judgments.judges.name(judge)), left, right, outcome_name(verdict)];
        names
            .map(Value::Text)
            .into_iter()
            .chain([Value::Count(Some(count as u32)), Value::exact(value)])
            .collect()
    };
    match judged.batches.as_ref().filter(|_| repeats.is_none()) {
        Some(batches) => {
            let rows = batches.pairs(pooled).into_iter().map(|pair| {
                row(pair.judge, pair.texts, judged.boundaries.verdict(pair.wnd), pair.batches, pair.wnd)
            });
            writer.write_rows(&["judge", "left", "right", "outcome", "batches", "wnd"], rows)
        }
        None => {
            let pairs = judgments.averaged(repeats.unwrap_or_else(|| judgments.averaging())).into_iter();
            let rows = pairs.map(|pair| row(None, pair.texts, pair.verdict, pair.judgments, pair.mean));
            writer.write_rows(&["judge", "left", "right", "outcome", "judgments", "mean"], rows)
        }
    }
}

fn scale(source: &Source, options: ScaleOptions, writer: RowWriter) -> Result<(), Stop> {
    let (judged, scale) = with_progress(|| {
        let judged = converted(Answers::read(&source.path, None)?, &source.path, source, false)?;
        Ok(judged.scale(options).map(|scale| (judged, scale))?)
    })?;
    if scale.groups > 1 {
        messages::note(&format!(
            "the texts fall into {} groups that no judgment links; scores compare only within a group",
            scale.groups
        ));
    }
    let mut texts: Vec<_> = scale
        .texts
        .iter()
        .zip(0..)
        .filter_map(|(text, number)| Some((judged.judgments.texts.name(number), (*text)?)))
        .collect();
    if writer.is_for_people() {
        texts.sort_by(|(_, a), (_, b)| a.group.cmp(&b.group).then(a.logit.total_cmp(&b.logit)));
    }
    let rows = texts.into_iter().map(|(id, text)| {
        let numbers = text.shares.into_iter().chain([text.logit, text.standard_error]).map(Value::exact);
        let [judgments, group] =
            [text.judgments, text.group + 1].map(|count| Value::Count(Some(count as u32)));
        [Value::Text(id), judgments].into_iter().chain(numbers).chain([group]).collect()
    });
    writer.write_rows(
        &["id", "judgments", "p_easier", "p_equal", "p_harder", "logit", "standard_error", "group"],
        rows,
    )
}

fn agreement(source: &Source, options: ScaleOptions, by_judge: bool, writer: RowWriter) -> Result<(), Stop> {
    let (Agreement { figures, judges: fits }, judges) =
        with_progress(|| match Answers::read(&source.path, None)? {
            Answers::Times(times) if !by_judge => Ok((times.agreement(source.seed), times.judges)),
            answers => {
                let judged = converted(answers, &source.path, source, false)?;
                Ok((judged.agreement(options, source.seed)?, judged.judgments.judges))
            }
        })?;
    if by_judge {
        let rows = fits.iter().zip(0..).map(|(fit, judge)| {
            let numbers = [fit.infit, fit.side_bias, fit.weight].map(Value::exact);
            [Value::Text(judges.name(judge)), Value::Count(Some(fit.judgments as u32))]
                .into_iter()
                .chain(numbers)
                .collect()
        });
        return writer.write_rows(&["judge", "judgments", "infit", "side_bias", "weight"], rows);
    }
    if writer.is_for_people() {
        let (rows, theme) = (
            figures.iter().map(|figure| vec![figure.title(), estimate(figure)]).collect(),
            writer.records.theme,
        );
        let note = format!(
            "Intervals are at 95%, and resample the {} judges. --by judge shows how each fits.",
            judges.count()
        );
        return writer
            .write_text(&(aligned(&["Measure", "Value"], rows, theme) + "\n" + &theme.dim(&note) + "\n"));
    }
    let rows = figures
        .iter()
        .map(|figure: &Figure| [Value::Text(&figure.name)].into_iter().chain(figure_cells(figure)).collect());
    writer.write_rows(&["name", "value", "low", "high"], rows)
}
