use super::OwnRules;

#[rustfmt::skip]
pub(super) const RULES: OwnRules = OwnRules {
    language: "en",
    explains_after: &[
        "mean", "can mean", "is a ", "is an ", "is when", "is where", "is the name", "is the term",
        "is the medical", "is another", "is what", "refers to", "stands for", "is defined", "is short for",
        "happens when", "occurs when", "are a type", "are a group", "are medicines", "are drugs", ", or ",
        ", which is ", ", which means", ", which are ", ", meaning", ", that is", ", a kind", ", a type",
        ", kinds of", ", a way to", ", also called", ", also known", ", sometimes called", ", often called",
        ": ", "– ", "— ", "- ", "= ",
    ],
    explains_before: &[
        "called", "known as", "termed", "referred to as", "the term", "call this", "call it",
        "name for this is",
    ],
    prefixes: &["re", "un", "non", "sub", "over", "mis"],
    suffixes: &["ly", "ally", "er", "r", "ness", "able", "less", "ful", "y"],
    doer_marks: &["by"],
    duties: &["must", "should", "shall", "need", "ought"],
    find: |_, _| {},
};
