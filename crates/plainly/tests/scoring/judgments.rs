use plainly::judgments::FitError;
use plainly_measure::judgments::*;
use serde_json::{Value, json};

#[path = "../../../../tests/oracles/check.rs"]
mod check;
use check::{check, list, number, numbers};

fn judgments(rows: &Value) -> Judgments {
    let mut judgments = Judgments::default();
    for row in list(rows) {
        let [left, right, outcome] = [0, 1, 2].map(|at| row[at].as_str().unwrap());
        let (judge, texts) = (judgments.judges.add(""), [left, right].map(|id| judgments.texts.add(id)));
        judgments.list.push(Judgment {
            is_adaptive: false,
            judge,
            texts,
            verdict: parse_outcome(outcome).unwrap(),
        });
    }
    judgments
}

fn labels(wnds: &Value, boundaries: Boundaries) -> Vec<&'static str> {
    numbers(wnds).into_iter().map(|wnd| outcome_name(boundaries.verdict(wnd))).collect()
}

fn given_boundaries(input: &Value) -> Boundaries {
    Boundaries([number(&input["b1"]), number(&input["b2"])])
}

#[test]
fn wnd_matches_the_oracle() {
    check("wnd", |input| {
        let mut batches = Batches::default();
        for batch in list(&input["batches"]) {
            let scores = batch["scores"]
                .as_object()
                .unwrap()
                .iter()
                .map(|(id, score)| (batches.texts.add(id), number(score)))
                .collect();
            batches.list.push(Batch { judge: batches.judges.add(batch["expert"].as_str().unwrap()), scores });
        }
        batches.drop_small(number(&input["min_batch_size"]) as usize);
        let shown = |pair: &ConvertedPair| {
            let [left, right] = pair.texts.map(|text| batches.texts.name(text));
            let label = outcome_name(given_boundaries(input).verdict(pair.wnd));
            json!({ "left": left, "right": right, "batches": pair.batches, "wnd": pair.wnd, "label": label })
        };
        let each = batches.pairs(false);
        let experts = each
            .chunk_by(|a, b| a.judge == b.judge)
            .map(|own| (batches.judges.name(own[0].judge.unwrap()).into(), own.iter().map(shown).collect()));
        Some(
            json!({ "per_expert": Value::Object(experts.collect()), "pooled": batches.pairs(true).iter().map(shown).collect::<Value>() }),
        )
    });
}

#[test]
fn labels_and_fitted_boundaries_match_the_oracles() {
    check("five_point_mapping", |input| {
        Some(json!({ "labels": labels(&input["wnd"], given_boundaries(input)) }))
    });
    check("boundary_matching", |input| {
        let count = |label: &str| input["crowd_counts"][label].as_u64().unwrap_or(0) as usize;
        let found = Boundaries::matching(
            numbers(&input["wnd"]).into_iter(),
            [count("ED"), count("LSE") + count("RSE"), count("LME") + count("RME")],
        );
        Some(json!({ "b1": found.0[0], "b2": found.0[1], "labels": labels(&input["wnd"], found) }))
    });
}

#[test]
fn averaging_matches_the_oracle() {
    check("pair_averaging", |input| {
        let judgments = judgments(&input["judgments"]);
        let shown = |pair: AveragedPair| {
            let [left, right] = pair.texts.map(|text| judgments.texts.name(text));
            json!({ "left": left, "right": right, "n": pair.judgments, "mean": pair.mean, "half_to_even": outcome_name(pair.verdict) })
        };
        Some(
            json!({ "pairs": judgments.averaged(Repeats::Average).into_iter().map(shown).collect::<Value>() }),
        )
    });
}

#[test]
fn pe_and_pm_match_the_oracle() {
    check("pe_pm", |input| {
        let judgments = judgments(&input["judgments"]);
        let shown = |(text, number): (Option<ScaledText>, u32)| {
            let ScaledText { judgments: n, shares: [pe, equal, pm], .. } = text.unwrap();
            (judgments.texts.name(number).into(), json!({ "n": n, "pe": pe, "equal": equal, "pm": pm }))
        };
        Some(Value::Object(
            judgments.scale(ScaleOptions::default()).unwrap().texts.into_iter().zip(0..).map(shown).collect(),
        ))
    });
}

#[test]
fn a_text_that_never_wins_is_scored_and_unlinked_groups_are_told_apart() {
    let judgments =
        judgments(&json!([["a", "b", "Left Easier"], ["b", "a", "left_harder"], ["c", "d", "equal"]]));
    let scale = judgments.scale(ScaleOptions::default()).unwrap();
    let [a, b, c] = [0, 1, 2].map(|text| scale.texts[text].unwrap());
    assert!(
        a.logit < b.logit - 1.0 && a.standard_error.is_finite() && scale.groups == 2 && c.group != a.group
    );
    assert_eq!(
        judgments.scale(ScaleOptions { prior_sd: None, weigh_judges: false }).err(),
        Some(FitError::Unbeaten)
    );
}

#[test]
fn an_id_that_was_saved_as_a_decimal_is_the_same_id() {
    let mut ids = Ids::default();
    assert_eq!(["8", "8.0", "v8.0", "8.5"].map(|id| ids.add(id)), [0, 0, 1, 2]);
}

#[test]
fn a_careless_judge_and_a_biased_one_stand_out() {
    let (mut judgments, mut random) = (Judgments::default(), fastrand::Rng::with_seed(1));
    (0..20).for_each(|text| _ = judgments.texts.add(&text.to_string()));
    for turn in 0..2000 {
        let (judge, left) = (judgments.judges.add(&(turn % 10).to_string()), random.u32(..20));
        let right = (left + random.u32(1..20)) % 20;
        let is_harder = match judge {
            0 => random.bool(),
            _ => {
                f64::from(left) - f64::from(right) + 10.0 * (random.f64() - 0.5)
                    > if judge == 1 { 6.0 } else { 0.0 }
            }
        };
        judgments.list.push(Judgment {
            is_adaptive: false,
            judge,
            texts: [left, right],
            verdict: if is_harder { Verdict::Higher } else { Verdict::Lower },
        });
    }
    let Agreement { judges, figures } = judgments.agreement(ScaleOptions::default(), None, 1).unwrap();
    assert!(judges[0].infit > 2.0 && judges[0].weight < 0.3 && judges[1].side_bias > 0.2, "{judges:?}");
    assert!(
        judges[2..]
            .iter()
            .all(|judge| judge.infit < 1.0 && judge.weight > 0.9 && judge.side_bias.abs() < 0.15),
        "{judges:?}"
    );
    for figure in figures {
        let (value, [low, high]) = (figure.value.unwrap(), figure.interval.unwrap());
        assert!(value > 0.4 && low <= value && value <= high, "{figure:?}");
    }
}
