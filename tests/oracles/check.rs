//! Runs the cases of an oracle in this folder.

use serde_json::Value;

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

pub fn numbers(value: &Value) -> Vec<f64> {
    list(value).iter().map(number).collect()
}

/// Every field that `compute` gives must match. It gives `None` for an input with no answer.
pub fn check(name: &str, compute: impl Fn(&Value) -> Option<Value>) {
    let path = format!("{}/../../tests/oracles/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let oracle: Value = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    for case in list(&oracle["cases"]) {
        match compute(&case["input"]) {
            Some(found) => {
                assert!(matches(&found, &case["expected"], &oracle["tolerance"]), "{}: {found}", case["name"])
            }
            None => assert!(case["expected"]["error"].is_string(), "{} has an answer", case["name"]),
        }
    }
}

fn matches(found: &Value, expected: &Value, tolerance: &Value) -> bool {
    match (found, expected) {
        (Value::Object(fields), _) => fields
            .iter()
            .all(|(name, field)| expected.get(name).is_some_and(|right| matches(field, right, tolerance))),
        (Value::Array(found), Value::Array(right)) => {
            found.len() == right.len() && found.iter().zip(right).all(|(a, b)| matches(a, b, tolerance))
        }
        (Value::Number(_), Value::Number(_)) => {
            (number(found) - number(expected)).abs()
                <= number(&tolerance["abs"]) + number(&tolerance["rel"]) * number(expected).abs()
        }
        _ => found == expected,
    }
}
