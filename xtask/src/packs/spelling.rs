use plainly_lang::Spelling;
use plainly_stats::SparseRegression;

/// Fits one trait of the spelling model. Errors within `tolerance` are left alone.
pub fn fit<'a>(examples: impl IntoIterator<Item = (&'a str, f32)>, tolerance: f32, step: f32) -> Vec<f32> {
    let examples: Vec<_> = examples.into_iter().map(|(word, target)| (buckets(word), target)).collect();
    SparseRegression { features: Spelling::BUCKETS, epochs: 12, tolerance, step, seed: 1 }.fit(&examples)
}

pub fn predict(weights: &[f32], word: &str) -> f32 {
    buckets(word).into_iter().map(|bucket| weights[bucket as usize]).sum()
}

fn buckets(word: &str) -> Vec<u32> {
    let mut buckets = Vec::new();
    Spelling::sequences(word, |bucket| buckets.push(bucket));
    buckets
}
