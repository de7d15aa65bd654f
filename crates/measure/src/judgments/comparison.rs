//! Two sources of judgments on the same texts, such as experts and a crowd.

use plainly_stats::Correlation;
use rustc_hash::FxHashMap;

use super::{Batches, Judgments, Scale, ScaledText};

pub struct SourceComparison {
    /// Each text that both judged, as each source scaled it.
    pub texts: Vec<[ScaledText; 2]>,
    /// Pairs that both judged, by the first source's averaged label and then the second's, from LME to RME.
    pub confusion: [[usize; 5]; 5],
    /// For each of the second source's labels, the first's pooled WND of the pairs that got it. Empty unless the first has batches.
    pub wnd_by_label: [Vec<f64>; 5],
}

impl SourceComparison {
    pub fn of(sources: [(&Judgments, &Scale); 2], first_batches: Option<&Batches>) -> SourceComparison {
        let [(first, first_scale), (second, second_scale)] = sources;
        let in_second = |text: u32| second.texts.find(first.texts.name(text));
        let both = |text: usize| {
            Some([first_scale.texts[text]?, second_scale.texts[in_second(text as u32)? as usize]?])
        };
        // Both put a pair in ascending order of id.
        let labels: FxHashMap<[u32; 2], usize> = second
            .averaged(second.averaging())
            .iter()
            .map(|pair| (pair.texts, (pair.verdict.code() + 2) as usize))
            .collect();
        let label_of = |[left, right]: [u32; 2]| labels.get(&[in_second(left)?, in_second(right)?]).copied();
        let (mut confusion, mut wnd_by_label): ([[usize; 5]; 5], [Vec<f64>; 5]) = Default::default();
        for pair in first.averaged(first.averaging()) {
            label_of(pair.texts)
                .into_iter()
                .for_each(|label| confusion[(pair.verdict.code() + 2) as usize][label] += 1);
        }
        for pair in first_batches.into_iter().flat_map(|batches| batches.pairs(true)) {
            label_of(pair.texts).into_iter().for_each(|label| wnd_by_label[label].push(pair.wnd));
        }
        SourceComparison {
            texts: (0..first.texts.count()).filter_map(both).collect(),
            confusion,
            wnd_by_label,
        }
    }

    /// Pearson's, Spearman's and Kendall's correlation of one value between the sources.
    pub fn correlations(&self, value: fn(&ScaledText) -> f64) -> [Option<Correlation>; 3] {
        let (x, y): (Vec<f64>, Vec<f64>) =
            self.texts.iter().map(|[first, second]| (value(first), value(second))).unzip();
        [Correlation::pearson, Correlation::spearman, Correlation::kendall].map(|correlate| correlate(&x, &y))
    }

    /// The paper's table: equally difficult, somewhat different and very different, whichever side was easier.
    pub fn confusion_by_degree(&self) -> [[usize; 3]; 3] {
        let mut table = [[0; 3]; 3];
        for (first, row) in self.confusion.iter().enumerate() {
            row.iter()
                .enumerate()
                .for_each(|(second, count)| table[first.abs_diff(2)][second.abs_diff(2)] += count);
        }
        table
    }
}
