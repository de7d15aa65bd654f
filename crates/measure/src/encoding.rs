//! What a transformer encoder is given of a text.

use crate::Passage;

/// The number of values in a state.
pub const STATE: usize = 768;
/// No passage that readers judged is longer.
const WINDOW_WORDS: usize = 220;

pub trait Encode: Send + Sync {
    /// The mean hidden state of all the windows' pieces.
    fn mean_state(&self, windows: &[String]) -> Vec<f32>;
}

/// Runs of whole sentences of about one length, spelled the same however the text was wrapped or quoted.
pub fn windows(passage: Passage) -> Vec<String> {
    let total = passage.words().count().max(1);
    let mut windows = vec![String::new(); total.div_ceil(WINDOW_WORDS)];
    let (count, mut before) = (windows.len(), 0);
    for sentence in passage.each_sentence() {
        let words = sentence.words().count();
        let window = &mut windows[((before + words / 2) * count / total).min(count - 1)];
        for part in sentence.text().split_whitespace() {
            window.extend((!window.is_empty()).then_some(' '));
            window.extend(part.chars().filter_map(|c| match c {
                '‘' | '’' => Some('\''),
                '“' | '”' => Some('"'),
                '\u{ad}' => None,
                c => Some(c),
            }));
        }
        before += words;
    }
    windows
}
