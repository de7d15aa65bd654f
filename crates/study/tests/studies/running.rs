use plainly_study::definition::Task;
use plainly_study::templates::Template;
use plainly_study::*;
use tempfile::TempDir;

struct Live {
    folder: TempDir,
    study: Definition,
    store: Store,
    /// Two servers of one study. A participant's steps alternate between them.
    engines: [Engine; 2],
}

const NO_DELAY: (&str, &str) = ("delay_seconds = 4", "delay_seconds = 0");
const PROLIFIC: (&str, &str) = (
    "# [panel]",
    "[panel]\nkind = 'prolific'\ncompleted = 'DONE'\nfailed_attention = 'FAIL'\nno_consent = 'NO'",
);

async fn live(template: Template, edits: &[(&str, &str)]) -> Live {
    let folder = crate::folder(template, "en", edits);
    let location = std::env::var("PLAINLY_TEST_POSTGRES")
        .unwrap_or(folder.path().join("a #1?.db").display().to_string());
    let (study, store) = (crate::read(folder.path()).unwrap(), Store::open(&location, true).await.unwrap());
    store.publish(&study).await.unwrap();
    let engines = [(); 2].map(|()| Engine::start(store.clone(), |error| panic!("{error}")));
    Live { folder, study, store, engines }
}

fn fields(pairs: &[(&str, &str)]) -> Fields {
    pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect()
}

fn at(screen: Result<Screen, Refusal>) -> Participant {
    match screen {
        Ok(Screen::At(own)) => *own,
        other => panic!("{other:?}"),
    }
}

impl Live {
    async fn visit(&self, who: &str, action: Action) -> Result<Screen, Refusal> {
        let server = if let Action::Answer { step, .. } = action { step as usize % 2 } else { 0 };
        let parameters = fields(&[("PROLIFIC_PID", who.trim_end_matches('+'))]);
        let visit = Visit {
            study: self.study.name.clone(),
            secret: who.into(),
            is_invited: self.study.is_by_invitation,
            parameters,
            action,
        };
        self.engines[server].visit(visit).await.map(|(screen, ..)| screen)
    }

    async fn answer(&self, who: &str, step: u32, pairs: &[(&str, &str)]) -> Result<Screen, Refusal> {
        self.visit(who, Action::Answer { version: 1, step, fields: fields(pairs) }).await
    }

    /// Goes on for so many steps or to the end, and gets the first `failures` attention checks wrong.
    async fn take_part(&self, who: &str, steps: u32, failures: u32) -> Participant {
        let mut own = at(self.answer(who, 0, &[("consent", "yes")]).await);
        while own.standing == Standing::Active && own.place.step < steps {
            let mut sent = fields(&[("choice", "0"), ("milliseconds", "9000"), ("field0", "30")]);
            sent.extend((0..9).map(|at| (format!("rating{}_{}", at / 3, at % 3), "1".into())));
            if let Trial::Questions { shown, .. } = &own.place.trial {
                let task = &self.study.blocks[own.place.block].task;
                for (at, (number, options)) in shown.iter().enumerate() {
                    let question = &task.questions()[*number as usize];
                    let right = match task {
                        Task::TrueFalse { .. } => usize::from(question.options[0] == "false"),
                        _ => options.iter().position(|&option| option == 0).unwrap(),
                    };
                    let fails = question.is_attention_check && own.place.failed_checks < failures;
                    sent.insert(
                        format!("question{at}"),
                        ((right + usize::from(fails)) % options.len()).to_string(),
                    );
                }
            }
            own =
                at(self.visit(who, Action::Answer { version: 1, step: own.place.step, fields: sent }).await);
        }
        own
    }

    async fn results(&self) -> Results {
        self.store.results(&self.study.name, true).await.unwrap()
    }

    async fn rows(&self, table: &str) -> Vec<String> {
        let bytes = self.results().await.tables().remove(table).unwrap_or_default();
        String::from_utf8(bytes).unwrap().lines().skip(1).map(String::from).collect()
    }
}

#[tokio::test]
async fn a_commit_waits_for_the_disk() {
    let expected = if std::env::var("PLAINLY_TEST_POSTGRES").is_ok() {
        "synchronous_commit=on"
    } else {
        "synchronous=FULL"
    };
    assert_eq!(live(Template::Crowd, &[]).await.store.durability().await.unwrap(), expected);
}

#[tokio::test]
async fn only_the_assigned_step_is_taken_and_only_once() {
    let live = live(Template::Crowd, &[NO_DELAY]).await;
    live.take_part("ann", 2, 0).await;
    assert_eq!(live.answer("ann", 3, &[("choice", "1")]).await.unwrap_err(), Refusal::NotAssigned);
    assert_eq!(live.answer("ann", 2, &[("choice", "5")]).await.unwrap_err(), Refusal::Invalid);
    let (first, second) =
        tokio::join!(live.answer("ann", 2, &[("choice", "1")]), live.answer("ann", 2, &[("choice", "1")]));
    let third = live.answer("ann", 2, &[("choice", "4")]).await;
    let trials = [first, second, third].map(|screen| at(screen).place.trial);
    assert!(trials[0] == trials[1] && trials[1] == trials[2]);
    let rows = live.rows("pairs.csv").await;
    assert!(rows.len() == 1 && rows[0].contains(",LSE,random,"), "{rows:?}");
}

#[tokio::test]
async fn the_delay_is_enforced() {
    let live = live(Template::Crowd, &[("delay_seconds = 4", "delay_seconds = 500")]).await;
    live.take_part("ann", 2, 0).await;
    assert!(matches!(
        live.answer("ann", 2, &[("choice", "1")]).await,
        Err(Refusal::TooEarly { wait_milliseconds: 400_000.. })
    ));
}

#[tokio::test]
async fn refusal_stores_nothing_and_withdrawal_and_erasure_delete() {
    let live = live(Template::Crowd, &[NO_DELAY, PROLIFIC]).await;
    assert!(matches!(live.answer("cat", 0, &[("consent", "no")]).await, Ok(Screen::Refused)));
    for who in ["ann", "bob", "dee"] {
        live.take_part(who, 5, 0).await;
    }
    assert!(matches!(live.answer("ann+", 0, &[("consent", "yes")]).await, Ok(Screen::StartedElsewhere)));
    live.visit("ann", Action::Withdraw).await.unwrap();
    assert!(matches!(live.answer("ann", 0, &[("consent", "yes")]).await, Ok(Screen::Withdrawn)));
    live.visit("", Action::Erase("bob".into())).await.unwrap();
    assert_eq!(live.rows("pairs.csv").await.len(), 3);
    let results = live.results().await;
    assert_eq!(
        results.payments(),
        b"panel_id,study_id,session_id,invitation,status,code\nann,,,,withdrawn,\ndee,,,,active,\n"
    );
    assert!(results.tables().values().all(|table| !String::from_utf8_lossy(table).contains("dee,")));
}

#[tokio::test]
async fn groups_stay_balanced_despite_dropouts() {
    let live =
        live(Template::Comprehension, &[("# places = 100", "places = 10\nabandon_minutes = 0.001")]).await;
    for number in 0..16 {
        let drops_out = [1, 2, 6, 7, 8, 12].contains(&number);
        live.take_part(&format!("p{number}"), if drops_out { 3 } else { 99 }, 0).await;
        tokio::time::sleep(std::time::Duration::from_millis(if drops_out { 70 } else { 0 })).await;
    }
    assert!(matches!(live.visit("late", Action::Look).await, Ok(Screen::Full)));
    let mut groups = live.results().await.progress().groups;
    groups.sort();
    assert_eq!(groups, [2, 2, 3, 3]);
    // Each group is another order and assignment of versions.
    let firsts = live.rows("scores.csv").await.into_iter().filter(|row| row.contains(",understanding,1,"));
    let firsts: std::collections::HashSet<String> =
        firsts.map(|row| row.split(',').skip(1).take(2).collect()).collect();
    assert_eq!(firsts.len(), 4);
}

#[tokio::test]
async fn one_failed_check_excludes_and_two_cost_the_pay() {
    let live = live(Template::Comprehension, &[PROLIFIC]).await;
    let mut outcomes = Vec::new();
    for failures in 0..3 {
        let own = live.take_part(&format!("p{failures}"), 99, failures).await;
        outcomes.push((
            own.completion_code(&live.study).unwrap().to_owned(),
            live.results().await.exclusion(&own).is_some(),
        ));
    }
    assert_eq!(outcomes, [("DONE".into(), false), ("DONE".into(), true), ("FAIL".into(), true)]);
    let scores = live.rows("scores.csv").await;
    assert!(scores.iter().all(|row| row.contains(",100.00,") || row.contains(",12.00,high,")), "{scores:?}");
}

#[tokio::test]
async fn a_dropped_reading_goes_to_another_reader() {
    let mut live =
        live(Template::ReadingTime, &[("readings = 4", "readings = 12"), ("per_text = 4", "per_text = 1")])
            .await;
    live.engines[1] = live.engines[0].clone();
    let reading = live.take_part("ann", 3, 0).await;
    live.visit("ann", Action::Look).await.unwrap();
    let Trial::Texts(texts) = reading.place.trial else { panic!() };
    live.take_part("ann", 99, 0).await;
    live.take_part("bob", 99, 0).await;
    assert!(matches!(live.visit("cat", Action::Look).await, Ok(Screen::Full)));
    let (kept, dropped) = (live.rows("times.csv").await, live.rows("excluded_times.csv").await);
    assert_eq!((kept.len(), dropped.len()), (12, 1));
    let id = &live.study.text(texts[0]).id;
    assert!(dropped[0].contains(id) && dropped[0].ends_with("reloaded the page") && kept[11].contains(id));
}

#[tokio::test]
async fn anchors_return_and_a_revoked_link_stops_working() {
    let live = live(Template::Experts, &[]).await;
    assert!(matches!(live.visit("stranger", Action::Look).await, Ok(Screen::BadLink)));
    let (id, link) = live.store.invite(&live.study.name, "expert", false).await.unwrap();
    let secret = link.split_once('=').unwrap().1;
    let Trial::Texts(first) = live.take_part(secret, 2, 0).await.place.trial else { panic!() };
    let scores = [
        ("score0", "5"),
        ("score1", "5"),
        ("score2", "70"),
        ("score3", "90"),
        ("pin2", "on"),
        ("comment7", "=1+1"),
        ("score4", "0"),
    ];
    assert_eq!(live.answer(secret, 2, &scores[..6]).await.unwrap_err(), Refusal::Invalid);
    let place = at(live.answer(secret, 2, &scores).await).place;
    let Trial::Texts(second) = place.trial else { panic!() };
    assert_eq!((place.anchors, second[0], second.len()), (vec![(first[2], 70.0)], first[2], 5));
    assert!(live.rows("comments.csv").await[0].contains(",'=1+1,"));
    live.store.revoke(&live.study.name, &id).await.unwrap();
    assert!(matches!(live.answer(secret, 3, &scores).await, Ok(Screen::BadLink)));
}

#[tokio::test]
async fn an_edit_makes_a_new_version_and_keeps_what_was_shown() {
    let live = live(Template::Crowd, &[NO_DELAY]).await;
    live.take_part("ann", 4, 0).await;
    assert_eq!(live.store.publish(&live.study).await.unwrap(), (1, false));
    std::fs::write(live.folder.path().join("texts.csv"), "id,text\nt01,New words.\nt99,More words.\n")
        .unwrap();
    assert_eq!(live.store.publish(&crate::read(live.folder.path()).unwrap()).await.unwrap(), (2, true));
    assert!(matches!(live.answer("bob", 0, &[("consent", "yes")]).await, Ok(Screen::Welcome { .. })));
    assert_eq!(live.take_part("ann", 99, 0).await.version, 1);
    let results = live.results().await;
    assert_eq!((&results.texts[..12], &*results.texts[12].id), (&live.study.texts[..], "t01@2"));
}

#[tokio::test]
async fn previews_stay_out_and_a_pause_lets_people_finish() {
    let mut live = live(Template::Crowd, &[NO_DELAY]).await;
    live.take_part("ann", 3, 0).await;
    live.store.set_status(&live.study.name, Status::Paused).await.unwrap();
    assert!(matches!(live.visit("bob", Action::Look).await, Ok(Screen::Paused)));
    live.take_part("ann", 4, 0).await;
    live.store.set_status(&live.study.name, Status::Closed).await.unwrap();
    assert!(matches!(live.answer("ann", 4, &[("choice", "1")]).await, Ok(Screen::Closed { .. })));
    let (_, link) = live.store.invite(&live.study.name, "", true).await.unwrap();
    live.study.is_by_invitation = true;
    for step in 0..4 {
        at(live.answer(link.split_once('=').unwrap().1, step, &[("consent", "yes"), ("choice", "1")]).await);
    }
    assert_eq!((live.rows("pairs.csv").await.len(), live.rows("participants.csv").await.len()), (2, 1));
}

#[tokio::test]
async fn the_readings_of_somebody_inattentive_go_to_others() {
    let check =
        "[[blocks]]\nkind = 'true_false'\nstatements = 'statements.csv'\n[[blocks]]\nkind = \"debriefing\"";
    let edits = [
        ("readings = 4", "readings = 12"),
        ("per_text = 4", "per_text = 1"),
        ("[[blocks]]\nkind = \"debriefing\"", check),
    ];
    let mut live = live(Template::ReadingTime, &edits).await;
    live.engines[1] = live.engines[0].clone();
    live.take_part("early", 1, 0).await;
    for (who, failures) in [("ann", 1), ("bob", 0)] {
        live.take_part(who, 99, failures).await;
    }
    assert_eq!((live.rows("times.csv").await.len(), live.rows("excluded_times.csv").await.len()), (12, 12));
    // Somebody who was let in before it filled up still gets a text, and cannot stop without it.
    assert_eq!(live.take_part("early", 2, 0).await.place.trial, Trial::Ready);
    assert_eq!(live.answer("early", 2, &[("stop", "yes")]).await.unwrap_err(), Refusal::Invalid);
}
