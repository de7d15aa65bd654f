//! Whether the version of a text made a difference to one measure.

use std::collections::BTreeMap;

use plainly_stats::{
    Crossover, FTest, SignedRanks, TTest, between_one_way, between_two_way, mean, planned_pairs,
    repeated_one_way, repeated_two_way,
};

pub(crate) struct Observation<'a> {
    pub person: usize,
    /// The sentence or question, over both versions.
    pub item: &'a str,
    pub version: &'a str,
    /// Its level of the second factor.
    pub level: &'a str,
    pub value: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Statistic {
    T(TTest),
    /// With the Greenhouse-Geisser epsilon, which is one where nothing is corrected.
    F(FTest, f64),
    Ranks(SignedRanks),
}

impl Statistic {
    pub fn p(&self) -> f64 {
        match self {
            Statistic::T(test) => test.p(),
            Statistic::F(test, epsilon) => test.corrected_p(if epsilon.is_finite() { *epsilon } else { 1.0 }),
            Statistic::Ranks(test) => test.p(),
        }
    }
}

/// Over participants.
pub struct Mean {
    pub name: String,
    pub count: usize,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

impl Mean {
    pub(crate) fn of(name: String, values: &[f64]) -> Mean {
        Mean {
            name,
            count: values.len(),
            value: mean(values),
            interval: TTest::of_mean(values).map(|test| test.interval()),
        }
    }
}

pub struct Outcome {
    pub title: String,
    pub unit: String,
    /// Differences are the second less the first.
    pub versions: Vec<String>,
    pub means: Vec<Mean>,
    /// The test that answers the question: by participant, and within them where the design allows.
    pub main: Option<(String, Statistic)>,
    pub others: Vec<(String, Statistic)>,
    /// Effect sizes, each with the participants that a paired test needs for a power of 80% and of 90%.
    pub planned: Vec<(f64, [Option<usize>; 2])>,
}

/// For each unit, its mean in each cell of version by level.
struct Cells(Vec<Vec<Vec<Vec<f64>>>>);

impl Cells {
    fn by<'a, K: Ord>(
        observations: &'a [Observation],
        versions: &[&str],
        levels: &[&str],
        unit: impl Fn(&'a Observation) -> K,
    ) -> Cells {
        let mut units = BTreeMap::new();
        for own in observations {
            let place = |names: &[&str], name| {
                names.iter().position(|other| *other == name).expect("every name is listed")
            };
            let cells = units
                .entry(unit(own))
                .or_insert_with(|| vec![vec![Vec::new(); levels.len()]; versions.len()]);
            cells[place(versions, own.version)][place(levels, own.level)].push(own.value);
        }
        Cells(units.into_values().collect())
    }

    /// The mean of each unit that has values in a version, at one level or at all.
    fn column(&self, version: usize, level: Option<usize>) -> Vec<f64> {
        let values = self
            .0
            .iter()
            .map(|own| level.map_or_else(|| own[version].concat(), |level| own[version][level].clone()));
        values.filter(|values| !values.is_empty()).map(|values| mean(&values)).collect()
    }

    /// Of the units that met every version.
    fn by_version(&self) -> Vec<Vec<f64>> {
        let means =
            self.0.iter().map(|own| own.iter().map(|levels| mean(&levels.concat())).collect::<Vec<_>>());
        means.filter(|means| means.iter().all(|mean| mean.is_finite())).collect()
    }

    /// Of the units that met every cell.
    fn full(&self) -> Vec<Vec<Vec<f64>>> {
        let whole = self.0.iter().filter(|own| own.iter().flatten().all(|cell| !cell.is_empty()));
        whole
            .map(|own| own.iter().map(|levels| levels.iter().map(|cell| mean(cell)).collect()).collect())
            .collect()
    }

    /// Where each person met one topic in each version.
    fn crossover(&self) -> Option<Crossover> {
        let group = |treated: usize| {
            let fits = |own: &&Vec<Vec<Vec<f64>>>| {
                (0..4).all(|at| own[at / 2][at % 2].is_empty() == ((at / 2 == 1) != (at % 2 == treated)))
            };
            self.0
                .iter()
                .filter(fits)
                .map(|own| [mean(&own[1][treated]), mean(&own[0][1 - treated])])
                .collect::<Vec<_>>()
        };
        Crossover::of([&group(0), &group(1)]).filter(|_| self.full().is_empty())
    }

    fn within(&self, unit: &str, tests: &mut Vec<(String, Statistic)>) {
        let means = self.by_version();
        let differences: Vec<f64> =
            means.iter().filter(|own| own.len() == 2).map(|own| own[1] - own[0]).collect();
        tests.extend(
            TTest::of_mean(&differences)
                .map(|test| (format!("Version, paired t by {unit}"), Statistic::T(test))),
        );
        let anova = repeated_one_way(&means);
        tests.extend(anova.map(|(test, epsilon)| {
            (format!("Version, repeated ANOVA by {unit}"), Statistic::F(test, epsilon))
        }));
        tests.extend(
            SignedRanks::of(&differences)
                .map(|test| (format!("Version, Wilcoxon by {unit}"), Statistic::Ranks(test))),
        );
    }
}

impl Outcome {
    /// `items` are finer observations, such as single questions, for the tests by item.
    pub(crate) fn of(
        [title, unit, factor]: [&str; 3],
        versions: &[&str],
        observations: &[Observation],
        items: &[Observation],
    ) -> Outcome {
        let mut levels: Vec<&str> = observations.iter().chain(items).map(|own| own.level).collect();
        levels.sort_unstable();
        levels.dedup();
        let people = Cells::by(observations, versions, &levels, |own| own.person);
        let mut means: Vec<Mean> = versions
            .iter()
            .enumerate()
            .map(|(at, name)| Mean::of(name.to_string(), &people.column(at, None)))
            .collect();
        let cells: Vec<Vec<Vec<f64>>> = (0..versions.len())
            .map(|version| (0..levels.len()).map(|level| people.column(version, Some(level))).collect())
            .collect();
        for (level, name) in levels.iter().enumerate().filter(|_| (2..=12).contains(&levels.len())) {
            means.extend(
                versions
                    .iter()
                    .zip(&cells)
                    .map(|(version, own)| Mean::of(format!("{name}, {version}"), &own[level])),
            );
        }

        let mut tests = Vec::new();
        if let Some(found) = (versions.len() == 2 && levels.len() == 2).then(|| people.crossover()).flatten()
        {
            let names = [
                "Version".into(),
                format!("{} less {}", levels[0], levels[1]),
                format!("Group, or version × {factor}"),
            ];
            let found = [found.version, found.topic, found.group_or_interaction];
            tests.extend(
                names
                    .into_iter()
                    .zip(found)
                    .map(|(name, test): (String, _)| (name + ", crossover", Statistic::T(test))),
            );
        }
        people.within("participant", &mut tests);
        let is_between =
            people.0.iter().all(|own| own.iter().filter(|levels| !levels.concat().is_empty()).count() == 1);
        let has_main = !tests.is_empty() || is_between;
        let effects = |kind: &'static str, found: Option<[FTest; 3]>| {
            let names =
                ["Version".into(), factor[..1].to_uppercase() + &factor[1..], format!("Version × {factor}")];
            names
                .into_iter()
                .zip(found.into_iter().flatten())
                .map(move |(name, test)| (format!("{name}, {kind}"), Statistic::F(test, 1.0)))
        };
        tests.extend(effects("two-way repeated ANOVA", repeated_two_way(&people.full())));
        let between = between_one_way(
            &(0..versions.len()).map(|version| people.column(version, None)).collect::<Vec<_>>(),
        );
        tests.extend(between.map(|test| ("Version, between-subjects ANOVA".into(), Statistic::F(test, 1.0))));
        tests.extend(effects(
            "two-way between-subjects ANOVA (Type III)",
            (levels.len() <= 12).then(|| between_two_way(&cells)).flatten(),
        ));
        let main = (has_main && !tests.is_empty()).then(|| tests.remove(0));
        Cells::by(items, versions, &levels, |own| (own.level, own.item)).within("item", &mut tests);

        let found = main.iter().filter_map(|(_, test)| {
            if let Statistic::T(test) = test { Some(test.effect_size.abs()) } else { None }
        });
        let plan = |size: f64| {
            (size, [0.8, 0.9].map(|power| planned_pairs(size, 0.05, power).map(|(count, _)| count)))
        };
        Outcome {
            title: title.into(),
            unit: unit.into(),
            versions: versions.iter().map(|name| name.to_string()).collect(),
            means: means.into_iter().filter(|mean| mean.count > 0).collect(),
            planned: found.filter(|size| size.is_finite()).chain([0.2, 0.5, 0.8]).map(plan).collect(),
            main,
            others: tests,
        }
    }
}
