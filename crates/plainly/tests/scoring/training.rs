use std::fmt::Write;
use std::path::Path;

use plainly::training::{LabelSource, Learner, Plan, Task, Training};
use plainly::{Model, ScoreOptions, Scorer};

const TEXTS: usize = 120;
const WORDS: [[&str; 6]; 2] = [
    ["the dog", "a child", "my friend", "the food", "our home", "this day"],
    [
        "the jurisdiction",
        "a hypothesis",
        "my remuneration",
        "the infrastructure",
        "our methodology",
        "this discrepancy",
    ],
];

/// Texts that grow harder with their number, with labels, pairs and times that follow it or, if `is_shuffled`, do not.
fn study(is_shuffled: bool) -> tempfile::TempDir {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut hardness: Vec<f64> = (0..TEXTS).map(|text| text as f64 / TEXTS as f64).collect();
    if is_shuffled {
        random.shuffle(&mut hardness);
    }
    let (mut texts, mut pairs, mut times) = (
        "id,text,label,own\n".to_owned(),
        "judge,left,right,outcome\n".to_owned(),
        "reader,text_id,milliseconds\n".to_owned(),
    );
    for text in 0..TEXTS {
        let mut noun = || WORDS[usize::from(random.usize(..TEXTS) < text)][random.usize(..6)];
        let sentences: String = (0..8).map(|_| format!("We saw {} and {}. ", noun(), noun())).collect();
        writeln!(texts, "{text},{sentences},{},{}", hardness[text], 3.0 * hardness[text] + 1.0).unwrap();
        writeln!(
            times,
            "r{},{text},{}",
            text % 2,
            5000 + 4000 * (text % 2) + (9000.0 * hardness[text]) as usize
        )
        .unwrap();
        for other in (0..6).map(|_| (text + random.usize(1..TEXTS)) % TEXTS) {
            let band = [-0.45, -0.1, 0.1, 0.45]
                .iter()
                .filter(|&&edge| hardness[text] - hardness[other] > edge)
                .count();
            writeln!(pairs, "j,{text},{other},{}", plainly::judgments::LABELS[band]).unwrap();
        }
    }
    [("texts.csv", texts), ("pairs.csv", pairs), ("times.csv", times)]
        .into_iter()
        .for_each(|(name, table)| std::fs::write(folder.path().join(name), table).unwrap());
    folder
}

fn prepared(folder: &Path, task: Task, change: impl FnOnce(&mut Plan)) -> Training {
    let mut plan = Plan::new(match task {
        Task::Score => LabelSource::Column { name: "label".into(), levels: Vec::new() },
        Task::Rank => LabelSource::Times(folder.join("times.csv")),
        _ => LabelSource::Pairs(folder.join("pairs.csv")),
    });
    (plan.task, plan.settings.folds, plan.features) =
        (Some(task), 3, ["surface", "characters", "likelihood"].map(String::from).into());
    change(&mut plan);
    Training::prepare(&folder.join("texts.csv"), plan, &()).unwrap()
}

/// For each learner: Pearson's r for scores, and otherwise the accuracy.
fn results(training: &Training, learners: &[Learner]) -> Vec<f64> {
    let records = &training.evaluate(learners, false, &()).unwrap()[0].records[..learners.len()];
    records
        .iter()
        .map(|record| record.figures[usize::from(training.task() == Task::Score)].value.unwrap())
        .collect()
}

#[test]
fn every_learner_learns_real_labels_and_scores_at_chance_on_shuffled_ones() {
    let [real, shuffled] = [false, true].map(study);
    for (task, chance, learned) in [
        (Task::Score, 0.2, 0.8),
        (Task::Pair5, 0.3, 0.45),
        (Task::Pair2, 0.58, 0.85),
        (Task::Rank, 0.58, 0.8),
    ] {
        let [real, shuffled] =
            [&real, &shuffled].map(|folder| results(&prepared(folder.path(), task, |_| ()), task.learners()));
        assert!(
            real.iter().all(|&found| found > learned) && shuffled.iter().all(|&found| found < chance),
            "{task:?}: {real:?} {shuffled:?}"
        );
    }
}

#[test]
fn folds_by_pair_let_a_forest_learn_shuffled_labels() {
    let leaky = prepared(study(true).path(), Task::Pair2, |plan| plan.settings.folds_by_pair = true);
    assert!(results(&leaky, &[Learner::Forest])[0] > 0.58);
}

#[test]
fn every_kind_of_model_comes_back_from_its_file_and_mirrors_exactly() {
    let folder = study(false);
    let [easy, hard] = WORDS.map(|nouns| {
        plainly::read_text(&format!(
            "We saw {} and {}. We saw {} and {}.",
            nouns[0], nouns[1], nouns[2], nouns[3]
        ))
    });
    for (task, &learner) in
        Task::ALL.into_iter().flat_map(|task| task.learners().iter().map(move |learner| (task, learner)))
    {
        let (model, _) = prepared(folder.path(), task, |_| ()).train(learner, "own", "", false, &()).unwrap();
        let reread = Model::from_bytes(&model.to_bytes().unwrap()).unwrap();
        let [scorer, reread] = [model, reread].map(|model| {
            Scorer::new(&ScoreOptions { model, explain: true, ..ScoreOptions::default() }).unwrap()
        });
        assert_eq!(scorer.score(&hard), reread.score(&hard));
        assert!(scorer.score(&easy).difficulty < scorer.score(&hard).difficulty, "{task:?} {learner:?}");
        let (forward, backward) =
            (reread.compare(&easy, &hard).unwrap(), reread.compare(&hard, &easy).unwrap());
        assert!(
            forward.label.starts_with('L')
                && forward.label[1..] == backward.label[1..]
                && backward.label.starts_with('R'),
            "{forward:?}"
        );
        assert!(
            forward.p_left_easier > 0.6
                && (forward.p_left_easier + backward.p_left_easier - 1.0).abs() < 1e-12
        );
    }
}

#[test]
fn a_model_of_the_users_columns_predicts_in_the_labels_units() {
    let folder = study(true);
    let training = prepared(folder.path(), Task::Score, |plan| {
        (plan.features, plan.own_columns) = (Vec::new(), vec!["OWN".into()])
    });
    let (model, _) = training.train(Learner::LeastSquares, "own", "", false, &()).unwrap();
    assert!((model.cards()[0].coefficients[0].value - 1.0 / 3.0).abs() < 1e-5);
    std::fs::write(folder.path().join("new.csv"), "Own;note\n31,0;far beyond the training rows\n").unwrap();
    let table = plainly::Texts::read(&folder.path().join("new.csv"), &[], "own").unwrap();
    let scores =
        Scorer::new(&ScoreOptions { model, ..ScoreOptions::default() }).unwrap().score_table(&table).unwrap();
    assert_eq!(scores[0].difficulty, Some(10.0));
}

#[test]
fn a_label_that_rises_with_ease_still_compares_rightly() {
    let folder = study(false);
    let table = std::fs::read_to_string(folder.path().join("texts.csv")).unwrap();
    std::fs::write(folder.path().join("texts.csv"), table.replace(". ,", ". ,-")).unwrap();
    let training = prepared(folder.path(), Task::Score, |plan| plan.settings.known_signs = true);
    let (model, _) = training.train(Learner::Ridge, "ease", "", false, &()).unwrap();
    let [easy, hard] =
        WORDS.map(|nouns| plainly::read_text(&format!("We saw {} and {}.", nouns[0], nouns[1])));
    let comparison = Scorer::new(&ScoreOptions { model, ..ScoreOptions::default() })
        .unwrap()
        .compare(&easy, &hard)
        .unwrap();
    assert!(
        training.notes[0].contains("easier")
            && comparison.label == "LME"
            && comparison.left_difficulty > comparison.right_difficulty
    );
}

#[test]
fn ablation_tries_each_group_and_part_alone_and_left_out() {
    let training = prepared(study(false).path(), Task::Score, |plan| {
        plan.features = vec!["characters".into(), "likelihood".into()]
    });
    let records = &training.evaluate(&[Learner::Ridge], true, &()).unwrap()[0].records;
    let names: Vec<&str> = records.iter().map(|record| &*record.name).collect();
    assert!(
        [
            "mean",
            "smog",
            "5-gram",
            "length",
            "only characters.bigram",
            "only likelihood",
            "without characters"
        ]
        .iter()
        .all(|name| names.contains(name)),
        "{names:?}"
    );
}
