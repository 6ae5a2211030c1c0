"""The theme's own words."""

from rules_py.core import Text
from rules_py.core.text import Lang

LANGUAGES = {"en": "English", "ja": "日本語"}

CALL_OUTS = {
    "erratum": Text("Erratum", "正誤"),
    "ruling": Text("Our ruling", "本サイトの裁定"),
    "gap": Text("Not in the source", "原典に記載なし"),
    "mistake": Text("Common mistake", "よくある間違い"),
}

_WORDS = {
    "books": Text("Books", "ルールブック"),
    "menu": Text("Contents", "目次"),
    "close": Text("Close", "閉じる"),
    "home": Text("Home", "ホーム"),
    "on_this_page": Text("On this page", "このページの内容"),
    "text_only": Text("Text only", "本文のみ"),
    "text_only_hint": Text("No calculators or examples", "計算機と例を隠します"),
    "group_learn": Text("Learn", "入門"),
    "group_rules": Text("Rules", "ルール"),
    "group_play": Text("Play", "プレイ"),
    "group_reference": Text("Reference", "資料"),
    "link_to_section": Text("Link to this section", "この節へのリンク"),
    "previous": Text("Previous", "前のページ"),
    "next": Text("Next", "次のページ"),
    "pager": Text("Previous and next page", "前後のページ"),
    "dark": Text("Dark theme", "ダークテーマ"),
    "print": Text("Print this page", "このページを印刷"),
    "print_book": Text("Print as a booklet", "冊子として印刷"),
    "whole_book": Text("The whole book on one page", "全文を1ページで読む"),
    "moved": Text("This section has moved to", "この節の移動先："),
    "table": Text("Table", "表"),
    "play": Text("Play", "プレイ"),
    "create": Text("New character", "新しいキャラクター"),
    "sheet": Text("Sheet and log", "シートとログ"),
    "house_rules": Text("Your table's rules", "卓のルール"),
    "index": Text("Overview", "概要"),
    "step_index": Text("What the game is", "どんなゲーム？"),
    "step_learn": Text("Walk-through", "チュートリアル"),
    "step_practice": Text("Practice", "練習問題"),
    "step_reference": Text("Quick reference", "早見表"),
    "step_play": Text("Play", "プレイ"),
    "lab": Text("Lab", "ラボ"),
    "show_python": Text("Show the Python", "Pythonのコードを表示"),
    "download": Text("Download this page as a Jupyter notebook", "このページをJupyterノートブックとしてダウンロード"),
    "in_glossary": Text("Open the glossary", "用語集で見る"),
    "used_in": Text("See", "参照"),
    "all_erratum": Text("Errata", "正誤"),
    "all_ruling": Text("Our rulings", "本サイトの裁定"),
    "all_gap": Text("Not in the source", "原典に記載のないこと"),
    "no_notes": Text("This book has none.", "この本にはありません。"),
    "script_failed": Text(
        "This page did not download whole, so its answers will not follow what you type. You can still read it.",
        "ページのダウンロードが途中で切れたため、入力しても答えは変わりません。本文はそのまま読めます。",
    ),
    "retry": Text("Try again", "再試行"),
    "search": Text("Search", "検索"),
    "answer_starting": Text(
        "The calculators are starting. The answer will appear here.",
        "計算機を準備しています。答えはここに表示されます。",
    ),
    "answer_working": Text("Working it out…", "計算しています…"),
    "answer_failed": Text("The calculators could not be loaded.", "計算機を読み込めませんでした。"),
    "answer_none": Text(
        "Nothing to work out here. Try the pages below.", "計算できるものはありません。下の検索結果をご覧ください。"
    ),
    "search_clear": Text("Clear", "入力を消す"),
    "search_results": Text("Search results", "検索結果"),
    "search_prompt": Text(
        "Type a rule or a term, in English or Japanese", "ルール名や用語を入力してください（かな・英語も可）"
    ),
    "search_loading": Text("Loading the index…", "索引を読み込んでいます…"),
    "search_failed": Text(
        "The search index could not be loaded. Check the connection, then type again.",
        "索引を読み込めませんでした。接続を確かめて、もう一度入力してください。",
    ),
    "search_none": Text(
        "Nothing found. Try another word, or start from one of these.",
        "見つかりませんでした。別の言葉で探すか、次のページをご覧ください。",
    ),
    "search_nearest": Text(
        "No exact match found. These are the nearest.", "一致する項目が見つからないため、近いものを表示します。"
    ),
    "search_found": Text("Best matches found: #", "よく一致する項目：#件"),
}


def words(lang: Lang) -> dict[str, str]:
    """Every word of the theme in one language, by name."""
    return {name: text.say(lang) for name, text in _WORDS.items()}
