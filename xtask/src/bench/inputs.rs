use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::data::{Data, Record};
use crate::product::json_lines;

const VALE_RULE: &str = "extends: metric
message: 'Grade %s'
formula: (0.39 * (words / sentences)) + (11.8 * (syllables / words)) - 15.59
condition: '> 1'
";

/// The same English Wikipedia paragraphs, each once, in several shapes.
pub struct Inputs {
    /// A paragraph a row.
    pub table: PathBuf,
    /// The table's first rows, for slow peers.
    pub short_table: PathBuf,
    /// Text files of about 500 words.
    pub folder: PathBuf,
    pub book: PathBuf,
    pub words: f64,
    pub page: PathBuf,
    pub million_rows: PathBuf,
    pub endless_line: PathBuf,
    pub vale_settings: PathBuf,
    /// News articles, and the first of them.
    pub japanese: PathBuf,
    pub short_japanese: PathBuf,
    pub japanese_page: PathBuf,
    pub dutch_page: PathBuf,
    /// About 20,000 words of each.
    pub long_dutch: String,
    pub long_japanese: String,
    /// CLEAR's training texts with their scores, shuffled.
    pub labelled: Vec<(String, f64)>,
    /// Paragraphs of each language that no other figure uses.
    pub other_prose: [Vec<String>; 3],
}

impl Inputs {
    /// The texts of the folder.
    pub fn pages(&self) -> Result<Vec<String>> {
        let book = fs::read_to_string(&self.book)?;
        Ok(book.split("\n\n").collect::<Vec<_>>().chunks(4).map(|page| page.join("\n\n")).collect())
    }

    pub fn write(data: &Data) -> Result<Inputs> {
        let root = crate::cache().join("bench");
        let write = |name: &str, content: &str| -> Result<PathBuf> {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&root))?;
            fs::write(&path, content)?;
            Ok(path)
        };
        let articles = data.for_measuring("en/reference-wikipedia/articles.jsonl.gz")?;
        let paragraphs = articles.iter().flat_map(|article| article.text("text").split("\n\n"));
        let paragraphs: Vec<&str> =
            paragraphs.filter(|paragraph| paragraph.len() > 400).take(30_000).collect();
        let book = paragraphs.join("\n\n");
        for (index, page) in paragraphs.chunks(4).enumerate() {
            write(&format!("pages/{index}.txt"), &page.join("\n\n"))?;
        }
        let mut rows = String::from("id,text\n");
        for (index, sentence) in book.split_inclusive(". ").cycle().take(1_000_000).enumerate() {
            writeln!(rows, "{index},\"{}\"", sentence.replace('"', "\"\""))?;
        }
        let endless: String =
            book.chars().filter(|c| c.is_ascii_alphabetic() || *c == ' ').take(10_000_000).collect();
        write("vale/styles/Peer/Grade.yml", VALE_RULE)?;
        let news = data.for_measuring("ja/reference-corpus/wikinews.jsonl.gz")?;
        let news: Vec<&str> = news.iter().map(|article| article.text("text")).collect();
        let dutch = data.for_measuring("nl/reference-corpus/press-conferences.jsonl.gz")?;
        let clear = data.for_measuring("en/clear/train.jsonl.gz")?;
        let mut labelled: Vec<(String, f64)> =
            clear.iter().map(|text| (text.text("text").into(), text.number("easiness"))).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut labelled);
        let prose = |file: &str| -> Result<Vec<String>> {
            let texts = data.for_measuring(file)?;
            let paragraphs = |text: &Record| {
                let cut = text.text("text").lines().flat_map(|line| {
                    line.split_inclusive(". ")
                        .collect::<Vec<_>>()
                        .chunks(5)
                        .map(<[_]>::concat)
                        .collect::<Vec<_>>()
                });
                cut.filter(|own| (200..2000).contains(&own.len())).take(12).collect::<Vec<String>>()
            };
            Ok(texts.iter().flat_map(paragraphs).take(8000).collect())
        };
        Ok(Inputs {
            other_prose: [
                prose("en/reference-oanc/documents.jsonl.gz")?,
                prose("nl/reference-corpus/government-policy.jsonl.gz")?,
                prose("ja/reference-corpus/wikipedia-kyoto.jsonl.gz")?,
            ],
            labelled,
            long_dutch: dutch
                .iter()
                .flat_map(|own| own.text("text").split_inclusive(' '))
                .take(20_000)
                .collect(),
            long_japanese: news
                .iter()
                .flat_map(|own| own.chars().chain("\n\n".chars()))
                .take(35_000)
                .collect(),
            japanese: write("japanese.jsonl", &json_lines(&news))?,
            short_japanese: write("short-japanese.jsonl", &json_lines(&news[..200]))?,
            japanese_page: write("japanese.txt", &news[..3].join("\n\n"))?,
            dutch_page: write("dutch.txt", &dutch[0].text("text").chars().take(4000).collect::<String>())?,
            table: write("table.jsonl", &json_lines(&paragraphs))?,
            short_table: write("short.jsonl", &json_lines(&paragraphs[..1500]))?,
            folder: root.join("pages"),
            book: write("book.txt", &book)?,
            words: book.split_whitespace().count() as f64,
            page: write("page.md", &paragraphs[..4].join("\n\n"))?,
            million_rows: write("million.csv", &rows)?,
            endless_line: write("endless.txt", &endless)?,
            vale_settings: write("vale/vale.ini", "StylesPath = styles\n[*]\nBasedOnStyles = Peer\n")?,
        })
    }
}
