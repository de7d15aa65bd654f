use plainly::conllu::Word;
use plainly::{Annotator, Document, DocumentFormat};

/// Each sentence, with what `show` makes of each word.
fn annotated(document: &Document, show: impl Fn(&Word) -> String) -> Vec<String> {
    let mut sentences = Vec::new();
    let each = |sentence: &plainly::conllu::Sentence| {
        sentences.push(sentence.words.iter().map(&show).collect::<Vec<_>>().join(" "))
    };
    Annotator::default().annotate(document, "test", each).unwrap();
    sentences
}

fn in_full(word: &Word) -> String {
    format!("{}/{}/{}/{}", word.lemma, word.upos, word.head.unwrap(), word.relation)
}

#[test]
fn plain_sentences_get_the_trees_worked_out_by_hand() {
    let english = "the/DET/2/det nurse/NOUN/3/nsubj give/VERB/0/root she/PRON/3/iobj two/NUM/6/nummod tablet/NOUN/3/obj ./PUNCT/3/punct";
    assert_eq!(annotated(&plainly::read_text("The nurses gave her two tablets."), in_full), [english]);
    let dutch = "de/DET/2/det kind/NOUN/6/nsubj hebben/AUX/6/aux een/DET/5/det boek/NOUN/6/obj lezen/VERB/0/root ./PUNCT/6/punct";
    assert_eq!(annotated(&plainly::read_text("De kinderen hebben een boek gelezen."), in_full), [dutch]);
}

#[test]
fn english_words_are_split_as_its_treebank_splits_them() {
    let text =
        plainly::read_text("Dr. Lee's well-known non-profit can’t e-mail the U.S. today... She cannot!!");
    let expected = ["Dr. Lee 's well - known non-profit ca n’t e-mail the U.S. today ...", "She can not !!"];
    assert_eq!(annotated(&text, |word| word.form.to_string()), expected);
}

#[test]
fn unseen_words_get_lemmas_from_their_endings() {
    let lemmas =
        annotated(&plainly::read_text("The doctors are glorping three new colonoscopies."), |word| {
            word.lemma.to_string()
        });
    assert_eq!(lemmas, ["the doctor be glorp three new colonoscopy ."]);
}

#[test]
fn a_very_long_and_odd_sentence_is_still_one_tree() {
    let text = "the cafe\u{301} 😀 and ｶﾅ of a dog that ran , ".repeat(600);
    let heads = annotated(&plainly::read_text(&text), |word| word.head.unwrap().to_string());
    let heads: Vec<usize> = heads[0].split(' ').map(|head| head.parse().unwrap()).collect();
    assert_eq!((heads.len(), heads.iter().filter(|&&head| head == 0).count()), (6600, 1));
    for word in 1..=heads.len() {
        let mut ancestors =
            std::iter::successors(Some(word), |&word| heads.get(word.wrapping_sub(1)).copied());
        assert!(ancestors.by_ref().take(heads.len() + 1).any(|word| word == 0), "word {word} is in a cycle");
    }
}

#[test]
fn conllu_keeps_its_sentences_words_and_comments() {
    let line = |id: &str, form: &str, misc: &str| format!("{id}\t{form}\tx\tX\t_\t_\t_\t_\t_\t{misc}\n");
    let lines = [
        line("1-2", "Don't", "_"),
        line("1", "Do", "_"),
        line("2", "n't", "_"),
        line("2.1", "x", "_"),
        line("3", "go. Stay", "Note=1"),
    ];
    let document =
        plainly::read(format!("# mine\n{}", lines.concat()).into(), DocumentFormat::Conllu).unwrap();
    let mut written = Vec::new();
    Annotator::default()
        .annotate(&document, "test", |sentence| sentence.write(&mut written, |text| text.into()))
        .unwrap();
    let written = String::from_utf8(written).unwrap();
    let kept: Vec<String> = written
        .lines()
        .map(|line| {
            line.split('\t')
                .enumerate()
                .filter(|(at, _)| [0, 1, 9].contains(at))
                .map(|(_, f)| f)
                .collect::<Vec<_>>()
                .join("|")
        })
        .collect();
    assert_eq!(kept, ["# mine", "1-2|Don't|_", "1|Do|_", "2|n't|_", "3|go. Stay|Note=1", ""]);
    assert!(written.contains("2\tn't\tnot\tPART\t"));
}

#[test]
fn damaged_conllu_is_refused_with_its_line() {
    let refusal = |text: &str| plainly::read(text.into(), DocumentFormat::Conllu).unwrap_err().to_string();
    let word = "1\tGo\t_\t_\t_\t_\t_\t_\t_\t_\n";
    assert!(refusal("# a\n1 Go _").starts_with("line 2: CoNLL-U has 10 fields"));
    assert!(refusal(&word.repeat(2)).starts_with("line 2: word 2 should come next"));
}
