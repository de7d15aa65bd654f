//! What findings say. `{0}`, `{1}` and `{2}` stand for their values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message {
    OverTarget,
    UnderTarget,
    HardTerm,
    HardWord,
    Officialese,
    Acronym,
    ManyWords,
    ManyCharacters,
    HardSentence,
    LongDependency,
    LateDoer,
    HiddenDoer,
    NounStack,
    Nominalisation,
    SplitVerb,
    RareKanji,
    DoubleNegative,
    Honorifics,
    Uses,
    Before,
    FewWords,
}

const ENGLISH: [&str; 21] = [
    "The {0} is {1}. The target is {2} or less.",
    "The {0} is {1}. The target is {2} or more.",
    "“{0}” is a technical term. Use everyday words, or explain it once.",
    "“{0}” is a hard word. Use a simpler one, or explain it once.",
    "“{0}” is official language. Use everyday words, or explain it once.",
    "“{0}” is not spelled out. Say once what it stands for.",
    "This sentence has {0} words. Split it into sentences of {1} or fewer.",
    "This sentence has {0} characters. Split it into sentences of {1} or fewer.",
    "This sentence is hard to read ({0} of 100). Use simpler words, and make one point at a time.",
    "{2} words stand between “{0}” and its verb “{1}”. Bring them closer.",
    "“{0}” is passive. Start with who does it.",
    "“{0}” does not say who must act. Name them, or speak to the reader.",
    "“{0}” has {1} nouns in a row. Show how they relate, with words such as “of” and “for”.",
    "“{0}” turns an action into a noun. Use a verb, and say who does it.",
    "{2} words stand between “{0}” and “{1}”, which form one verb. Bring them closer.",
    "“{0}” has a kanji outside the jōyō list. Add its reading, “{1}”, or write it in kana.",
    "“{0}” is a double negative. Say it positively.",
    "This sentence has {0} honorific forms. Plain polite forms are easier.",
    " It is used {0} times.",
    " It was {0} before.",
    " On only {0} words, that is rough.",
];

const DUTCH: [&str; 21] = [
    "De waarde van {0} is {1}. Het doel is {2} of lager.",
    "De waarde van {0} is {1}. Het doel is {2} of hoger.",
    "‘{0}’ is een vakterm. Gebruik gewone woorden of leg de term één keer uit.",
    "‘{0}’ is een moeilijk woord. Kies een makkelijker woord of leg het één keer uit.",
    "‘{0}’ is ambtelijke taal. Gebruik gewone woorden of leg het één keer uit.",
    "‘{0}’ staat nergens voluit. Schrijf één keer op wat het betekent.",
    "Deze zin heeft {0} woorden. Maak er zinnen van met hoogstens {1} woorden.",
    "Deze zin heeft {0} tekens. Maak er zinnen van met hoogstens {1} tekens.",
    "Deze zin is moeilijk ({0} van 100). Gebruik makkelijker woorden en zeg één ding tegelijk.",
    "Er staan {2} woorden tussen ‘{0}’ en het werkwoord ‘{1}’. Zet ze dichter bij elkaar.",
    "‘{0}’ staat in de lijdende vorm. Begin met wie het doet.",
    "‘{0}’ zegt niet wie iets moet doen. Noem die persoon of spreek de lezer aan.",
    "‘{0}’ heeft {1} zelfstandige naamwoorden op een rij. Laat met ‘van’ of ‘voor’ zien hoe ze samenhangen.",
    "‘{0}’ maakt van een handeling een zelfstandig naamwoord. Gebruik een werkwoord en zeg wie het doet.",
    "Er staan {2} woorden tussen ‘{0}’ en ‘{1}’, die samen één werkwoord zijn. Zet ze dichter bij elkaar.",
    "‘{0}’ bevat een kanji buiten de jōyō-lijst. Zet de lezing ‘{1}’ erbij of schrijf het in kana.",
    "‘{0}’ is een dubbele ontkenning. Zeg het zonder ontkenning.",
    "Deze zin heeft {0} eerbiedige vormen. Gewone beleefde vormen zijn makkelijker.",
    " Het komt {0} keer voor.",
    " Eerder was dat {0}.",
    " Bij maar {0} woorden is dat een ruwe schatting.",
];

const JAPANESE: [&str; 21] = [
    "{0} は {1} です。目標は {2} 以下です。",
    "{0} は {1} です。目標は {2} 以上です。",
    "「{0}」は専門用語です。ふだんの言葉に言い換えるか、一度説明してください。",
    "「{0}」は難しい言葉です。やさしい言葉に言い換えるか、一度説明してください。",
    "「{0}」は役所の言葉です。ふだんの言葉に言い換えるか、一度説明してください。",
    "「{0}」の説明がありません。何の略か、一度書いてください。",
    "この文は{0}語あります。{1}語以内の文に分けてください。",
    "この文は{0}字あります。{1}字以内の文に分けてください。",
    "この文は読みにくい文です（難しさ {0}/100）。やさしい言葉を使い、一つの文に一つのことを書いてください。",
    "「{0}」と述語「{1}」の間に{2}語あります。近くに置いてください。",
    "「{0}」は受け身です。だれがするのかを先に書いてください。",
    "「{0}」では、だれがするのか分かりません。する人を書いてください。",
    "「{0}」は名詞が{1}個続いています。「の」などを入れて、関係を示してください。",
    "「{0}」は動作を名詞で表しています。動詞を使い、だれがするのかを書いてください。",
    "一つの動詞である「{0}」と「{1}」の間に{2}語あります。近くに置いてください。",
    "「{0}」には常用漢字表にない漢字があります。読み（{1}）を付けるか、かなで書いてください。",
    "「{0}」は二重否定です。肯定の形で書いてください。",
    "この文には敬語が{0}個あります。「です・ます」だけのほうが分かりやすくなります。",
    "（{0}回使われています）",
    "前は {0} でした。",
    "{0}語しかないため、大まかな値です。",
];

impl Message {
    /// In English, if there are no messages in the language.
    pub fn text(self, language: &str, values: &[&dyn std::fmt::Display]) -> String {
        let table = [("nl", &DUTCH), ("ja", &JAPANESE)]
            .into_iter()
            .find(|(code, _)| *code == language)
            .map_or(&ENGLISH, |(_, table)| table);
        let mut pieces = table[self as usize].split('{');
        let first = pieces.next().unwrap_or_default().to_owned();
        pieces.fold(first, |text, piece| {
            format!("{text}{}{}", values[usize::from(piece.as_bytes()[0] - b'0')], &piece[2..])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_uses_the_same_values() {
        let used =
            |table: [&str; 21]| table.map(|text| ["{0}", "{1}", "{2}"].map(|value| text.contains(value)));
        assert_eq!([used(DUTCH), used(JAPANESE)], [used(ENGLISH); 2]);
        assert_eq!(Message::FewWords as usize + 1, ENGLISH.len());
    }
}
