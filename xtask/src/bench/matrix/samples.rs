//! One text in every format, and tables of judgments and labels about its paragraphs.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use plainly_formats::{Column, ParquetRows, ParquetWriter, push_csv_cell, zipped};

use crate::product::{Product, json_lines};

pub struct Sample {
    pub folder: PathBuf,
    pub paragraphs: Vec<String>,
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn archive<const N: usize>(parts: [(&str, String); N]) -> Vec<u8> {
    zipped(parts.map(|(name, content)| (name.to_owned(), content.into_bytes())))
}

/// Word starts a new run wherever the writer has edited.
fn docx(paragraphs: &[String]) -> Vec<u8> {
    let run = |text| {
        format!(
            "<w:r><w:rPr><w:sz w:val='22'/></w:rPr><w:t xml:space='preserve'>{}</w:t></w:r>",
            escaped(text)
        )
    };
    let runs = |text| str::split_inclusive(text, [',', '.', '、', '。']).map(run).collect::<String>();
    let body: String = paragraphs.iter().map(|text| format!("<w:p>{}</w:p>", runs(text))).collect();
    archive([("word/document.xml", format!("<w:document><w:body>{body}</w:body></w:document>"))])
}

fn xlsx(paragraphs: &[String]) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>")
    };
    let row = |text: &str| format!("<row><c t='inlineStr'><is><t>{}</t></is></c></row>", escaped(text));
    let rows: String = ["text"].into_iter().chain(paragraphs.iter().map(String::as_str)).map(row).collect();
    archive([
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", "<workbook><sheets><sheet name='A' r:id='a'/></sheets></workbook>".into()),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/a.xml")),
        ("xl/worksheets/a.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ])
}

/// In one font whose codes are those of Unicode.
fn pdf(paragraphs: &[String]) -> Vec<u8> {
    let stream = |content: &str| format!("<</Length {}>>\nstream\n{content}\nendstream", content.len());
    let mut lines = Vec::new();
    for paragraph in paragraphs {
        let mut line = String::new();
        for piece in paragraph.split_inclusive(|c| c == ' ' || c > '\u{3000}') {
            line.extend(piece.encode_utf16().map(|unit| format!("{unit:04x}")));
            lines.extend((line.len() > 4 * 70).then(|| std::mem::take(&mut line)));
        }
        lines.extend([line, String::new()]);
    }
    let ranges: String = (0..0xd8)
        .chain([0xff])
        .map(|high| format!("<{high:02x}00> <{high:02x}ff> <{high:02x}00>\n"))
        .collect();
    let kids: String = (0..lines.len().div_ceil(60)).map(|page| format!("{} 0 R ", 5 + 2 * page)).collect();
    let font = "/Subtype/CIDFontType2/BaseFont/A/DW 500/FontDescriptor<</FontName/A/Flags 4>>";
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".into(),
        format!("<</Type/Pages/Kids[{kids}]/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>>>"),
        format!(
            "<</Type/Font/Subtype/Type0/Encoding/Identity-H/ToUnicode 4 0 R/DescendantFonts[<<{font}>>]>>"
        ),
        stream(&format!(
            "1 begincodespacerange <0000> <ffff> endcodespacerange 217 beginbfrange\n{ranges}endbfrange"
        )),
    ];
    for page in lines.chunks(60) {
        objects.push(format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R>>", objects.len() + 2));
        let shown: String = page.iter().map(|line| format!("<{line}> '\n")).collect();
        objects.push(stream(&format!("BT /F 10 Tf 12 TL 50 770 Td\n{shown}ET")));
    }
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "0000000000 65535 f \n".to_owned());
    for (object, number) in objects.iter().zip(1..) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (size, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {size}\n{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n")
        .into()
}

fn parquet(paragraphs: &[String]) -> Result<Vec<u8>> {
    let (mut writer, texts) = (ParquetWriter::default(), paragraphs.iter().cloned().map(Some).collect());
    Ok([writer.write(&ParquetRows::of(vec![("text".into(), Column::Text(texts))]))?, writer.finish()?]
        .concat())
}

fn table<const N: usize>(header: &str, rows: impl Iterator<Item = [String; N]>) -> Vec<u8> {
    let mut out = Vec::from(header);
    for row in rows {
        for (at, cell) in row.iter().enumerate() {
            out.push(if at == 0 { b'\n' } else { b',' });
            push_csv_cell(&mut out, cell);
        }
    }
    out
}

impl Sample {
    /// Takes paragraphs until they hold about so many words.
    pub fn write(folder: PathBuf, prose: &[String], words: usize, product: &Product) -> Result<Sample> {
        let size = |text: &str| {
            text.split(' ').count().max(text.chars().filter(|&c| c > '\u{3000}').count() * 3 / 5)
        };
        let (mut paragraphs, mut taken) = (Vec::new(), 0);
        while let Some(text) = prose.get(paragraphs.len()).filter(|_| taken < words) {
            taken += size(text);
            paragraphs.push(text.clone());
        }
        anyhow::ensure!(taken >= words, "there are only {taken} words");
        fs::create_dir_all(&folder)?;
        let sample = Sample { folder, paragraphs };
        sample.write_texts(product)?;
        sample.write_tables(words)?;
        Ok(sample)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    fn write_all<const N: usize>(&self, files: [(&str, Vec<u8>); N]) -> Result<()> {
        Ok(files.into_iter().try_for_each(|(name, bytes)| fs::write(self.path(name), bytes))?)
    }

    fn write_texts(&self, product: &Product) -> Result<()> {
        let own = &self.paragraphs;
        let page: String =
            own.iter().map(|text| format!("<p class='body'>{}</p>\n", escaped(text))).collect();
        self.write_all([
            ("a.txt", own.join("\n\n").into()),
            ("a.md", own.join("\n\n").replace('<', "&lt;").into()),
            ("a.html", format!("<!doctype html><main>{page}</main>").into()),
            ("a.docx", docx(own)),
            ("a.pdf", pdf(own)),
            ("a.csv", table("text", own.iter().map(|text| [text.clone()]))),
            ("a.jsonl", json_lines(own).into()),
            ("a.xlsx", xlsx(own)),
            ("a.parquet", parquet(own)?),
        ])?;
        crate::run(product.command().current_dir(&self.folder).args(["annotate", "a.txt", "-o", "a.conllu"]))
    }

    /// There is a judgment and a glossary term for every ten words, and a word to look up for every hundred.
    fn write_tables(&self, words: usize) -> Result<()> {
        let (own, rows, mut random) = (&self.paragraphs, words / 10, fastrand::Rng::with_seed(1));
        let labelled = own.iter().cycle().take(own.len().max(24)).zip(0..).map(|(text, id)| {
            [
                format!("{id}"),
                format!("{text} {id}"),
                format!("{}", text.len() / (1 + text.matches([' ', '、']).count()) + id % 3),
            ]
        });
        let (labelled, texts) = (table("id,text,level", labelled), own.len().max(24));
        let pairs = (0..rows.max(150)).map(|row| {
            let left = random.usize(..texts);
            let right = (left + random.usize(1..texts)) % texts;
            let outcome = ["LME", "LSE", "ED", "RSE", "RME"][usize::from(left > right) + random.usize(..4)];
            [format!("{}", row / 20), left.to_string(), right.to_string(), outcome.into()]
        });
        let pairs = table("judge,left,right,outcome", pairs);
        let scores = (0..rows)
            .map(|row| [row / 40, row / 8, row % texts, random.usize(..100)].map(|own| own.to_string()));
        let looked_up =
            own.iter().flat_map(|text| text.split_inclusive(['.', '。'])).filter_map(|sentence| {
                let words = sentence.split(|c: char| !c.is_alphabetic() || ('ぁ'..='ん').contains(&c));
                let word = words
                    .filter(|word| word.len() < 30)
                    .max_by_key(|word| word.len())
                    .filter(|word| word.len() > 3)?;
                Some([word.to_owned(), sentence.to_owned()])
            });
        self.write_all([
            ("labelled.csv", labelled),
            ("pairs.csv", pairs),
            ("batches.csv", table("judge,batch,id,score", scores)),
            ("words.csv", table("word,sentence", looked_up.take(words / 100))),
            (
                "glossary.csv",
                table("term,plain", (0..rows).map(|row| [format!("term {row}"), "wording".into()])),
            ),
            ("keep", "\n".repeat(words).into()),
        ])?;
        let block = "[[blocks]]\nkind = 'pair'\ntexts = '../labelled.csv'";
        crate::live::write_study(&self.path("study"), "", block, &[]).map(drop)
    }
}
