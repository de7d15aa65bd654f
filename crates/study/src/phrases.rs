//! What participants' pages say in each language, where the study does not say it itself.

pub const LANGUAGES: [&str; 3] = ["en", "nl", "ja"];

macro_rules! phrases {
    ($($name:ident: $texts:expr,)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Phrase { $($name,)* }
        const TEXTS: &[[&str; LANGUAGES.len()]] = &[$($texts,)*];
    };
}

pub(crate) const PAIR_LABELS: [Phrase; 5] =
    [Phrase::MuchEasierA, Phrase::EasierA, Phrase::Equal, Phrase::EasierB, Phrase::MuchEasierB];

pub(crate) fn language_number(lang: &str) -> usize {
    LANGUAGES.iter().position(|code| *code == lang).unwrap_or(0)
}

impl Phrase {
    pub fn text(self, lang: &str) -> &'static str {
        TEXTS[self as usize][language_number(lang)]
    }

    /// With `{0}`, `{1}` and so on filled in.
    pub fn with(self, lang: &str, values: &[&dyn std::fmt::Display]) -> String {
        let fill = |text: String, (at, value): (usize, &&dyn std::fmt::Display)| {
            text.replace(&format!("{{{at}}}"), &value.to_string())
        };
        values.iter().enumerate().fold(self.text(lang).into(), fill)
    }
}

phrases! {
    ConsentTitle: ["Would you like to take part?", "Wilt u meedoen?", "調査への参加について"],
    InstructionsTitle: ["What to do", "Wat gaat u doen?", "進め方"],
    PairTitle: ["Which text is easier to read?", "Welke tekst is makkelijker te lezen?", "どちらの文章が読みやすいですか"],
    RankTitle: ["How hard is each text to read?", "Hoe moeilijk is elke tekst?", "それぞれの文章はどのくらい難しいですか"],
    ReadingTitle: ["Read the text", "Lees de tekst", "文章を読んでください"],
    QuestionsTitle: ["About the text", "Over de tekst", "文章についての質問"],
    RatingTitle: ["What do you think?", "Wat vindt u?", "どう思いましたか"],
    StatementsTitle: ["True or false?", "Waar of niet waar?", "正しいですか、誤りですか"],
    ClozeTitle: ["Fill the gaps", "Vul de open plekken in", "空欄に入る言葉"],
    FormTitle: ["About you", "Over u", "あなたについて"],
    DebriefingTitle: ["About this study", "Over dit onderzoek", "この調査について"],
    CompletionTitle: ["Thank you", "Bedankt", "ありがとうございました"],
    MuchEasierA: ["A is much easier", "A is veel makkelijker", "Aがずっと読みやすい"],
    EasierA: ["A is a little easier", "A is iets makkelijker", "Aが少し読みやすい"],
    Equal: ["Equally difficult", "Even moeilijk", "同じくらい"],
    EasierB: ["B is a little easier", "B is iets makkelijker", "Bが少し読みやすい"],
    MuchEasierB: ["B is much easier", "B is veel makkelijker", "Bがずっと読みやすい"],
    Easy: ["easy", "makkelijk", "やさしい"],
    Hard: ["hard", "moeilijk", "難しい"],
    Agree: ["I agree to take part", "Ik doe mee", "同意して参加する"],
    Decline: ["I do not want to take part", "Ik doe niet mee", "参加しない"],
    Continue: ["Continue", "Verder", "次へ"],
    Stop: ["I have done enough", "Ik wil stoppen", "ここで終える"],
    Count: ["{0} of {1}", "{0} van {1}", "{0} / {1}"],
    Text: ["Text {0}", "Tekst {0}", "文章{0}"],
    Wait: ["Read both texts. You can answer in a few seconds.", "Lees beide teksten. Over een paar seconden kunt u antwoorden.", "両方の文章を読んでください。数秒後に回答できます。"],
    Awake: ["Choose your answer.", "Kies uw antwoord.", "答えを選んでください。"],
    BoardHelp: ["Drag each letter along the scale, or type a score. Texts may share a score. Score at least {0}.", "Sleep elke letter over de schaal of typ een score. Teksten mogen dezelfde score krijgen. Geef er minstens {0} een score.", "文字を目盛りに沿って動かすか、点数を入力してください。同じ点数でもかまいません。{0}つ以上に点数を付けてください。"],
    Scale: ["The scale", "De schaal", "目盛り"],
    Score: ["Score for text {0}", "Score voor tekst {0}", "文章{0}の点数"],
    NotScored: ["not scored", "geen score", "未評価"],
    Pin: ["Pin text {0}, so that it returns in later sets", "Zet tekst {0} vast, zodat hij later terugkomt", "文章{0}を基準として次の組にも残す"],
    Comment: ["Comment on text {0}", "Opmerking bij tekst {0}", "文章{0}へのコメント"],
    TooFewScores: ["Score at least {0} texts.", "Geef minstens {0} teksten een score.", "{0}つ以上の文章に点数を付けてください。"],
    TooManyPins: ["Pin at most {0} texts, and give each a score.", "Zet hoogstens {0} teksten vast en geef ze een score.", "基準にできるのは、点数を付けた{0}つまでの文章です。"],
    SendBatch: ["Send this set", "Verstuur deze reeks", "この組を送る"],
    ReadyToRead: ["Read at your usual pace, and stay on this page until you have finished. Your time is recorded.", "Lees in uw gewone tempo en blijf op deze pagina tot u klaar bent. Uw leestijd wordt gemeten.", "いつもの速さで読んでください。読み終わるまで、このページから離れないでください。時間を記録します。"],
    ShowText: ["Show the text", "Toon de tekst", "文章を表示する"],
    HaveRead: ["I have read it", "Ik heb de tekst gelezen", "読み終わりました"],
    ReadyForCloze: ["Choose the word that fits each gap. You have {0} minutes from when you start.", "Kies het woord dat op elke open plek past. U hebt {0} minuten vanaf de start.", "空欄に合う言葉を選んでください。制限時間は、始めてから{0}分です。"],
    Start: ["Start", "Start", "始める"],
    TimeLeft: ["Time left:", "Resterende tijd:", "残り時間："],
    Gap: ["gap", "open plek", "空欄"],
    True: ["True", "Waar", "正しい"],
    False: ["False", "Niet waar", "誤り"],
    DontKnow: ["I don’t know", "Weet ik niet", "わからない"],
    Optional: ["(optional)", "(niet verplicht)", "（任意）"],
    Saved: ["Your answers are saved.", "Uw antwoorden zijn opgeslagen.", "回答を保存しました。"],
    YourCode: ["Your completion code:", "Uw afrondingscode:", "完了コード："],
    Return: ["Return to the site that sent you", "Terug naar de site die u stuurde", "紹介元のサイトに戻る"],
    Withdraw: ["Withdraw from the study", "Terugtrekken uit het onderzoek", "参加を取り消す"],
    WithdrawWarning: ["This deletes all your answers. It cannot be undone.", "Hiermee wist u al uw antwoorden. Dat kunt u niet terugdraaien.", "これまでの回答をすべて削除します。元には戻せません。"],
    WithdrawConfirm: ["Delete my answers", "Wis mijn antwoorden", "回答を削除する"],
    YourNumber: ["Your participant number is {0}. Quote it if you write to us.", "Uw deelnemersnummer is {0}. Noem het als u ons schrijft.", "参加者番号は{0}です。お問い合わせのときにお知らせください。"],
    Contact: ["Contact:", "Contact:", "連絡先："],
    Preview: ["Preview. These answers are not recorded.", "Voorbeeld. Deze antwoorden worden niet bewaard.", "プレビューです。回答は記録されません。"],
    Saving: ["Saving…", "Opslaan…", "保存しています…"],
    Retrying: ["Your answer is not saved yet. Keep this page open: we are trying again.", "Uw antwoord is nog niet opgeslagen. Laat deze pagina open: we proberen het opnieuw.", "回答はまだ保存されていません。再送していますので、このページを開いたままにしてください。"],
    Retry: ["Try again now", "Nu opnieuw proberen", "今すぐ再送する"],
    NotAccepted: ["That answer was not accepted. Check it, or reload the page.", "Dit antwoord is niet geaccepteerd. Controleer het of laad de pagina opnieuw.", "回答を受け付けられませんでした。内容を確かめるか、ページを読み込み直してください。"],
    NeedsScript: ["This study needs JavaScript and cookies.", "Voor dit onderzoek zijn JavaScript en cookies nodig.", "この調査にはJavaScriptとCookieが必要です。"],
    Refused: ["You are not taking part. Nothing about you was stored.", "U doet niet mee. We hebben niets over u opgeslagen.", "参加しないことを承りました。あなたの情報は何も保存していません。"],
    Withdrawn: ["You have withdrawn. Your answers are deleted.", "U hebt zich teruggetrokken. Uw antwoorden zijn gewist.", "参加を取り消しました。回答は削除しました。"],
    Paused: ["This study is paused. Please come back later.", "Dit onderzoek is gepauzeerd. Kom later terug.", "この調査は一時停止しています。後でもう一度お越しください。"],
    Closed: ["This study has closed.", "Dit onderzoek is gesloten.", "この調査は終了しました。"],
    Full: ["This study has all the participants it needs for now.", "Dit onderzoek heeft op dit moment genoeg deelnemers.", "この調査は、現在定員に達しています。"],
    BadLink: ["This link is incomplete or no longer works. Please use the whole link that you were sent.", "Deze link is onvolledig of werkt niet meer. Gebruik de hele link die u kreeg.", "このリンクは不完全か、無効になっています。届いたリンクをそのままお使いください。"],
    StartedElsewhere: ["You have already started in another browser. Please go on there.", "U bent al in een andere browser begonnen. Ga daar verder.", "別のブラウザーですでに始めています。そちらで続けてください。"],
    Unavailable: ["The study cannot be reached just now. This page will try again by itself.", "Het onderzoek is nu niet bereikbaar. Deze pagina probeert het vanzelf opnieuw.", "現在、調査に接続できません。このページは自動で再接続します。"],
}
