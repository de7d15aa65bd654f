//! Predictors of one number or none, fitted on the same folds as the model.

use plainly_stats::{mean, straight_line};

use super::metrics::Outcomes;
use super::predictor::Lean;
use super::{Labels, Task};
use crate::judgments::Boundaries;

/// With no `values`, it predicts the mean or the commonest label.
pub(super) fn outcomes(values: Option<&[f64]>, task: Task, [train, test]: &[Labels; 2]) -> Outcomes {
    let value = |text: u32| values.map_or(0.0, |values| values[text as usize]);
    let (Labels::Pairs(known), Labels::Pairs(pairs)) = (train, test) else {
        // Labels may run either way, so the line's sign is fitted.
        let (x, y): (Vec<f64>, Vec<f64>) = train.values().map(|(text, label)| (value(text), label)).unzip();
        let (intercept, slope) =
            Some(straight_line(&x, &y)).filter(|(_, slope)| slope.is_finite()).unwrap_or((mean(&y), 0.0));
        return Outcomes::of_scores(
            test,
            &test.values().map(|(text, _)| intercept + slope * value(text)).collect::<Vec<_>>(),
        );
    };
    let margin = |&([left, right], _): &([u32; 2], i8)| value(left) - value(right);
    let count = |is_counted: &dyn Fn(i8) -> bool| known.iter().filter(|(_, code)| is_counted(*code)).count();
    if values.is_none() {
        // Left and right are alike to a mirrored model, so with two labels the majority is a coin.
        let commonest = (0..=2)
            .max_by_key(|&degree| count(&|code| code.abs() == degree) * if degree == 0 { 2 } else { 1 });
        let code = commonest.filter(|_| task == Task::Pair5).unwrap_or(0);
        let side = if count(&|other| other == -code) > count(&|other| other == code) { -1 } else { 1 };
        return Outcomes::of_leans(pairs, pairs.iter().map(|_| Lean { margin: 0.0, code: side * code }));
    }
    let degrees = [0, 1, 2].map(|degree| count(&|code| code.abs() == degree));
    let boundaries = (task == Task::Pair5).then(|| Boundaries::matching(known.iter().map(margin), degrees));
    let lean = |margin: f64| {
        boundaries
            .map_or(Lean::of(margin), |boundaries| Lean { margin, code: boundaries.verdict(-margin).code() })
    };
    Outcomes::of_leans(pairs, pairs.iter().map(margin).map(lean))
}
