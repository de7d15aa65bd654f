use std::process::ExitCode;

use plainly::{Card, Coefficient, Model, ModelCard};
use serde::Serialize;

use crate::Stop;
use crate::arguments::{ModelsArguments, OutputFormat};
use crate::destination::refuse_overwriting;
use crate::render::{RowWriter, Theme, Value, aligned, estimate, grouped, printable, shown, significant};

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    card: &'a Card,
    features: &'a [&'a str],
    coefficients: &'a [Coefficient],
}

pub fn run(ModelsArguments { name, lang, output }: ModelsArguments) -> Result<ExitCode, Stop> {
    refuse_overwriting(output.output.as_deref(), &name)?;
    let model = name
        .as_deref()
        .filter(|&name| name != "reading-time")
        .map(crate::arguments::find_model)
        .transpose()?;
    let mut cards = match &model {
        Some(model) => model.cards(),
        None => Model::built_in_cards(),
    };
    let lang = lang.as_deref().map(plainly::language_code).transpose()?;
    cards.retain(|ModelCard { card, .. }| {
        lang.is_none_or(|lang| card.language.as_deref() == Some(lang))
            && (model.is_some() || name.as_ref().is_none_or(|name| *name == card.name))
    });
    let writer = RowWriter::open(&output)?;
    match writer.records.format {
        OutputFormat::Json | OutputFormat::Jsonl => {
            writer.write_each(cards.iter(), |records, ModelCard { card, features, coefficients }, bytes| {
                records.write_json(&Record { card, features, coefficients }, bytes);
            })
        }
        OutputFormat::Table if name.is_some() => {
            let text =
                cards.iter().map(|card| described(card, writer.records.theme)).collect::<Vec<_>>().join("\n");
            writer.write_text(&text)
        }
        _ => {
            let rows = cards.iter().map(|ModelCard { card, .. }| {
                [&*card.name, card.language.as_deref().unwrap_or(""), &card.version, &card.predicts]
            });
            writer.write_rows(
                &["name", "language", "version", "predicts"],
                rows.map(|row| row.map(Value::Text).into()),
            )
        }
    }
    .map(|()| ExitCode::SUCCESS)
}

fn described(ModelCard { card, features, coefficients }: &ModelCard, theme: Theme) -> String {
    let about = [card.language.clone(), Some(format!("version {}", card.version))]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ");
    let mut text = format!("{}  {}\n", theme.bold(&printable(&card.name)), theme.dim(&printable(&about)));
    let mut groups: Vec<&str> = features.iter().map(|name| name.split('.').next().unwrap_or(name)).collect();
    groups.dedup();
    let sections: [(&str, Vec<String>); 6] = [
        ("Predicts", vec![card.predicts.clone()]),
        ("Method", vec![card.method.clone()]),
        ("Reads", Vec::from_iter((!groups.is_empty()).then(|| groups.join(", ")))),
        (
            "Trained on",
            card.training
                .iter()
                .map(|set| format!("{}: {} texts ({})", set.name, grouped(set.texts), set.terms))
                .collect(),
        ),
        (
            "Held out",
            card.accuracy.iter().map(|figure| format!("{}: {}", figure.title(), estimate(figure))).collect(),
        ),
        ("Limits", card.limits.clone()),
    ];
    for (title, lines) in sections {
        for (at, line) in lines.iter().enumerate() {
            let (first, rest) = (format!("  {:12}", if at == 0 { title } else { "" }), " ".repeat(14));
            let options = textwrap::Options::new(theme.columns.unwrap_or(100).clamp(40, 100))
                .initial_indent(&first)
                .subsequent_indent(&rest);
            text += &(textwrap::fill(&printable(line), options) + "\n");
        }
    }
    let row = |Coefficient { feature, value, standard_error, p }: &Coefficient| {
        vec![feature.clone(), significant(*value), significant(*standard_error), shown(&Value::Number(*p))]
    };
    if !coefficients.is_empty() {
        text += &format!(
            "\n{}",
            aligned(
                &["Feature", "Coefficient", "Standard error", "p"],
                coefficients.iter().map(row).collect(),
                theme
            )
        );
    }
    text
}
