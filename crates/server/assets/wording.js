// What the editor says, in English, Dutch and Japanese. {0} and {1} stand for values.

export const LANGUAGES = ["en", "nl", "ja"];

/** @type {Record<string, string[]>} */
const WORDING = {
  new: ["New", "Nieuw", "新規"],
  open: ["Open…", "Openen…", "開く…"],
  undo: ["Undo", "Ongedaan maken", "元に戻す"],
  compare: ["Before and after", "Voor en na", "変更前と比べる"],
  download: ["Download", "Downloaden", "ダウンロード"],
  before: ["Before", "Voor", "変更前"],
  text: ["Your text", "Uw tekst", "あなたの文章"],
  placeholder: ["Type or paste here, or drop a Word file, a PDF or a web page.", "Typ of plak hier, of sleep een Word-bestand, pdf of webpagina hierheen.", "ここに入力するか貼り付けます。Word、PDF、ウェブページのファイルもドロップできます。"],
  hardWord: ["hard word", "moeilijk woord", "難しい言葉"],
  hardPhrase: ["awkward wording", "lastige formulering", "読みにくい表現"],
  hardSentence: ["hard sentence", "moeilijke zin", "難しい文"],
  hardestSentence: ["too hard or too long", "te moeilijk of te lang", "難しすぎる・長すぎる文"],
  keys: ["Click a mark, or press Ctrl+Enter on any word, for advice. F8 goes to the next mark. Your draft is kept in this browser only.", "Klik op een markering, of druk op Ctrl+Enter bij een woord, voor advies. F8 gaat naar de volgende markering. Uw concept blijft alleen in deze browser bewaard.", "印をクリックするか、言葉の上でCtrl+Enterを押すと助言が出ます。F8で次の印に進みます。下書きはこのブラウザーにだけ保存されます。"],
  difficulty: ["Difficulty", "Moeilijkheid", "難しさ"],
  outOf: ["of 100", "van 100", "/ 100"],
  interval: ["Likely {0} to {1}", "Waarschijnlijk {0} tot {1}", "おそらく{0}〜{1}"],
  grade: ["US school grade", "Amerikaans leerjaar", "米国の学年"],
  level: ["Level", "Niveau", "レベル"],
  time: ["Reading time", "Leestijd", "読む時間"],
  words: ["Words", "Woorden", "語数"],
  seconds: ["{0} s", "{0} s", "{0}秒"],
  minutes: ["{0} min", "{0} min", "{0}分"],
  short: ["Under 100 words, so the score is rough.", "Minder dan 100 woorden, dus de score is globaal.", "100語未満なので、おおまかな値です。"],
  met: ["✓ {0}: meets the target of {1}", "✓ {0}: het doel van {1} is gehaald", "✓ {0}：目標の{1}を満たしています"],
  unmeasured: ["{0}: not measured with this model or language", "{0}: niet gemeten met dit model of deze taal", "{0}：このモデルまたは言語では測れません"],
  missed: ["✗ {0}: misses the target of {1}", "✗ {0}: het doel van {1} is niet gehaald", "✗ {0}：目標の{1}に届いていません"],
  changes: ["What would help most", "Wat het meest helpt", "効果の大きい修正"],
  noChanges: ["Nothing to change.", "Niets te verbeteren.", "直すところはありません。"],
  settings: ["Readers, target and settings", "Lezers, doel en instellingen", "読み手・目標・設定"],
  audience: ["Readers", "Lezers", "読み手"],
  basic: ["People who find reading hard", "Mensen die moeite hebben met lezen", "読むのが苦手な人"],
  public: ["The general public", "Het brede publiek", "一般の人"],
  expert: ["Experts", "Deskundigen", "専門家"],
  targetMeasure: ["Target on", "Doel voor", "目標の指標"],
  targetBound: ["At most", "Hoogstens", "上限"],
  model: ["Model", "Model", "モデル"],
  usualModel: ["The usual one", "Het standaardmodel", "標準"],
  openModel: ["Open, for commercial use", "Open, voor commercieel gebruik", "オープン（商用可）"],
  textLanguage: ["Language of the text", "Taal van de tekst", "文章の言語"],
  detect: ["Detect it", "Herkennen", "自動で判定"],
  knownWords: ["Words your readers know, one a line", "Woorden die uw lezers kennen, één per regel", "読み手が知っている言葉（1行に1つ）"],
  pageLanguage: ["Language of this page", "Taal van deze pagina", "このページの言語"],
  replacement: ["Replace it with", "Vervang door", "言い換える"],
  category: ["Add what kind of thing it is", "Voeg toe wat voor iets het is", "種類を書き添える"],
  definition: ["Add a definition", "Voeg een uitleg toe", "説明を加える"],
  effect: ["difficulty {0}", "moeilijkheid {0}", "難しさ {0}"],
  glossary: ["glossary", "woordenlijst", "用語集"],
  wordnet: ["WordNet", "WordNet", "WordNet"],
  vectors: ["a similar word", "een verwant woord", "似た言葉"],
  reading: ["reading", "uitspraak", "読み"],
  nothingSafe: ["There is no safe alternative for this word.", "Er is geen veilig alternatief voor dit woord.", "この言葉には、安全な言い換えがありません。"],
  sentence: ["This sentence", "Deze zin", "この文"],
  sentenceScore: ["The sentence scores {0} of 100.", "De zin scoort {0} van 100.", "この文の難しさは100のうち{0}です。"],
  know: ["My readers know it", "Mijn lezers kennen dit", "読み手は知っている"],
  close: ["Close", "Sluiten", "閉じる"],
  discard: ["Replace the text that is here? Changes that you have not downloaded are lost.", "De tekst hier vervangen? Wijzigingen die u niet hebt gedownload gaan verloren.", "今の文章を置き換えますか。ダウンロードしていない変更は失われます。"],
  unreachable: ["Plainly’s server cannot be reached. Your text is still here.", "De server van Plainly is niet bereikbaar. Uw tekst staat hier nog.", "Plainlyのサーバーに接続できません。文章はここに残っています。"],
  notKept: ["This browser will not keep your draft. Download it before you leave.", "Deze browser bewaart uw concept niet. Download het voordat u weggaat.", "このブラウザーでは下書きを保存できません。閉じる前にダウンロードしてください。"],
  fileGone: ["this browser no longer has it", "deze browser heeft het niet meer", "ブラウザーに元のファイルが残っていません"],
  asText: ["The changes could not be put in the file ({0}), so you got the text alone.", "De wijzigingen pasten niet in het bestand ({0}). U kreeg daarom alleen de tekst.", "変更をファイルに反映できなかったため（{0}）、文章だけを保存しました。"],
  "very easy": ["very easy", "heel makkelijk", "とてもやさしい"],
  easy: ["easy", "makkelijk", "やさしい"],
  moderate: ["moderate", "gemiddeld", "ふつう"],
  hard: ["hard", "moeilijk", "難しい"],
  "very hard": ["very hard", "heel moeilijk", "とても難しい"],
  "lower elementary": ["lower elementary", "beginner, laag", "初級前半"],
  "upper elementary": ["upper elementary", "beginner, hoog", "初級後半"],
  "lower intermediate": ["lower intermediate", "halfgevorderd, laag", "中級前半"],
  "upper intermediate": ["upper intermediate", "halfgevorderd, hoog", "中級後半"],
  "lower advanced": ["lower advanced", "gevorderd, laag", "上級前半"],
  "upper advanced": ["upper advanced", "gevorderd, hoog", "上級後半"],
};

/**
 * In the page's language. A key that has no wording, such as the name of a user's lexicon, stands for itself.
 * @param {string} key
 * @param {...(string | number)} values
 */
export function say(key, ...values) {
  const text = Object.hasOwn(WORDING, key) ? WORDING[key][LANGUAGES.indexOf(document.documentElement.lang)] : key;
  return text.replace(/\{(\d)\}/g, (_, at) => String(values[at]));
}
