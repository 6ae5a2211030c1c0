/** What search knows of English and Japanese at large. A game's own words are data in its book. */

/** @param {string} words */
const listed = (words) => words.trim().split(/\s+/);

/** Words that only hold a question together. */
export const FILLER = new Set(
  listed(`a about again all also am an and any anyone anything are as at be been being but by can cannot cant could did do
  does doesnt doing dont else for from get gets getting go goes going got had has have having he her here him his how i
  if im in into is isnt it its ive just let lets may me might must my of on or our please really she should so some
  somebody someone something still than that the their them then there these they this those to us very was we were
  what whats when where whether which while who whom whose why will with would x you your`),
);

/** The same in kana, with the endings of verbs. Listed so that したい is never read as 死体. */
export const GRAMMAR = new Set(
  listed(`あと あり ある あります あれば あった あって いい いいの いいです いる います いない いく いくつ いくら いつ
  おしえて かた かな かも から かどうか ください くらい ぐらい けど こと この これ ここ ごと させる さらに された されて
  される されます しか しかた した したい したとき したら して しない しなく します しまう しまった しょう しりたい すぐ する
  すると すれば すべき せん その それ それぞれ たい たとき ため たら だけ だった だと だれ ったら って っていう ている
  ていて ていない ています できない できます できる できた でき でした です ですか では でも という といい とか とき ところ として
  とは どう どうなる どうやって どうする どうすれば どうしたら どこ どちら どっち どの どれ どんな ない ないと なかった ながら
  なく なくなる なくなった なければ なし なった なって など なに なら なり なります なる なるの なん なんですか について
  における によって による にも には のか ので のに ばあい へん ほう ほうほう ほしい ほど ました ます ますか ません また
  まで まま もう もの もらう やすい やって やり やりかた やる よう ような ように より られる られない れない れば れる わからない`),
);

/** Words that say what kind of answer is wanted, and little about where it is. */
export const WEAK_ENGLISH =
  listed(`allow calculate calculation decide determine explain formula happen help know long many
  mean meaning much need no not off one out rule system tell thing up use want way work`);
export const WEAK_JAPANESE = listed(`ルール システム 方法 仕方 場合 意味 説明 手順 処理 計算式 計算 算出 決定 必要 可能
  出来 一覧 効果`);
export const WEAK_KANJI = "何時方事教知求決使出来行誰良欲中後的";

/** Short and irregular forms, which no stemmer brings together. The first of each line stands for the rest. */
export const SAME = `max maximum maximal
  min minimum
  critical crit crits
  damage dmg
  experience xp exp
  level lv lvl
  character char chara toon
  stat statistic attribute characteristic
  lose lost loss
  death dead died dying dies
  make made create creation
  grow grew grown growth
  succeed success successful
  fail failure
  defense defend defensive defender
  attack attacker atk
  recover recovery regain restore
  revive revival
  resist resistance
  maintain maintenance
  move movement
  shoot shot
  fight fought
  eat ate eaten
  drink drank drunk
  run ran
  buy bought purchase
  spend spent
  draw drew drawn
  choose chose chosen choice
  take took taken
  hunger hungry
  thirst thirsty
  mad madness
  injure injury
  two twice
  ally friend teammate companion
  enemy foe
  limit cap
  キャラクター キャラ
  クリティカル クリ
  ダメージ ダメ
  ステータス ステ
  アイデア アイディア
  ダイス サイコロ`
  .split("\n")
  .map(listed);

/** What is said at the table, and how a rulebook puts it. @type {[RegExp, string][]} */
export const SPOKEN = [
  [/[食喰]ら(?=[いうえおっわ])|(?<!い)くら(?=[うっわ])/g, "受け"],
  [/ミス(?=[っるら])|しくじ|トチ(?=[っる])/g, "失敗"],
  [/(?<![ァ-ヶ])よけ(?=[るたらて])|かわ(?=[すせ]|し[たて])/g, "回避"],
  [/先に(動[くけ]|行動)/g, "行動順"],
  [/\b(?:go|goes|acts?|moves?) first\b/g, "turn order"],
];

/** British spellings, and what makes them American. @type {[RegExp, string][]} */
export const SPELLINGS = [
  [/(?<=[aeiou].*)our/, "or"],
  [/^(def|off|lic|pret)enc/, "$1ens"],
  [/(?<=...[iy])s(?=(e[dsr]?|ing|ation)$)/, "z"],
  [/(?<=..[tb])re(?=s?$)/, "er"],
  [/(?<=...)ell(?=ed|ing|er)/, "el"],
];
