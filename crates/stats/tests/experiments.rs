//! The tests of an experiment, against values from SciPy, statsmodels and pingouin.

use plainly_stats::*;
use serde_json::{Value, json};

#[path = "../../../tests/oracles/check.rs"]
mod check;
use check::{check, list, number, numbers};

fn rows(value: &Value) -> Vec<Vec<f64>> {
    list(value).iter().map(numbers).collect()
}

fn cells(value: &Value) -> Vec<Vec<Vec<f64>>> {
    list(value).iter().map(rows).collect()
}

fn differences(input: &Value) -> Vec<f64> {
    numbers(&input["x"]).iter().zip(numbers(&input["y"])).map(|(x, y)| x - y).collect()
}

fn f_test(test: FTest) -> Value {
    json!({
        "ss": test.squares, "df": test.freedom, "ss_error": test.error_squares, "df_error": test.error_freedom,
        "f": test.f(), "p": test.p(), "partial_eta_squared": test.partial_eta_squared(),
    })
}

fn effects([a, b, both]: [FTest; 3]) -> Value {
    json!({ "a": f_test(a), "b": f_test(b), "a:b": f_test(both) })
}

#[test]
fn anova_between_subjects() {
    check("anova_between_one_way", |input| between_one_way(&rows(&input["groups"])).map(f_test));
    check("anova_between_two_way", |input| {
        Some(json!({ "type_3": effects(between_two_way(&cells(&input["cells"]))?) }))
    });
}

#[test]
fn anova_within_subjects() {
    check("anova_rm_one_way", |input| {
        let (test, epsilon) = repeated_one_way(&rows(&input["values"]))?;
        let mut found = f_test(test);
        found["greenhouse_geisser_epsilon"] = epsilon.into();
        found["p_greenhouse_geisser"] = test.corrected_p(epsilon).into();
        Some(found)
    });
    check("anova_rm_two_way", |input| repeated_two_way(&cells(&input["values"])).map(effects));
}

#[test]
fn crossover() {
    check("crossover", |input| {
        let [first, second] = ["group_1", "group_2"]
            .map(|group| rows(&input[group]).iter().map(|row| [row[0], row[1]]).collect::<Vec<_>>());
        let found = Crossover::of([&first, &second])?;
        let [version, topic, group] = [found.version, found.topic, found.group_or_interaction].map(|test| {
            json!({ "estimate": test.estimate, "t": test.t(), "df": test.freedom, "p": test.p(), "ci95": test.interval() })
        });
        Some(json!({ "version": version, "topic": topic, "group_or_interaction": group }))
    });
}

#[test]
fn paired_tests() {
    check("paired_t", |input| {
        let test = TTest::of_mean(&differences(input))?;
        Some(json!({
            "mean_difference": test.estimate, "t": test.t(), "df": test.freedom, "p": test.p(),
            "ci95": test.interval(), "cohen_dz": test.effect_size,
        }))
    });
    check("wilcoxon", |input| {
        let test = SignedRanks::of(&differences(input))?;
        Some(json!({
            "n_nonzero": test.count, "w_plus": test.positive, "w_minus": test.negative,
            "p_normal_continuity": test.p_normal, "p_exact": test.p_exact,
        }))
    });
}

#[test]
fn power() {
    check("observed_power", |input| {
        let given = |name: &str| number(&input[name]);
        if input.get("dz").is_some() {
            let (count, power) = planned_pairs(given("dz"), given("alpha"), given("target_power"))?;
            return Some(json!({ "n": count, "power": power }));
        }
        let power = power_of_f(given("f") * given("df1"), [given("df1"), given("df2")], given("alpha"));
        Some(json!({ "power": power }))
    });
}
