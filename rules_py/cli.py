"""The `rules-py` command. Most of its time goes in importing, so each part imports what it alone needs."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from rules_py import batch
from rules_py.core.errors import InputError
from rules_py.core.fields import Field, plain, spell
from rules_py.core.kinds import Flag, Words
from rules_py.core.library import Book, Library
from rules_py.core.rule import AnyRule
from rules_py.core.settings import Setting, in_force, require_settings
from rules_py.core.text import LANGS, Lang, Text
from rules_py.views.terminal import odds_text, result_text

_USAGE = """\
usage: rules-py COMMAND [--lang en|ja] [--project DIR]

  list [BOOK]          every rule's id and title
  RULE --INPUT VALUE   the answer with its working, as in: rules-py BOOK.RULE --help
  batch                answer JSON Lines from standard input
  check [DIR]          every mistake in a project, with its file and line
  build OUT            build the rulebook (needs the site extra)
  serve                build it and serve it on localhost
  new DIR              start a book of your own\
"""

_PROJECT_COMMANDS = ("build", "check", "serve", "new")
_SWEEP_OPTIONS: dict[str, dict[str, Any]] = {
    "vary": {"action": "append", "metavar": "NAME=VALUES", "help": "an input or setting to try, as in level=1..21"},
    "show": {"metavar": "FIGURE", "help": "a value, or a chance such as 'loss>=5'; otherwise the first"},
    "goal": {"help": "say which values reach this, as in 30, '<=5' or 75%%"},
    "csv": {"action": "store_true", "help": "a row for each point"},
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status: 2 for bad input."""
    try:
        try:
            return _command(*(sys.argv[1:] if argv is None else argv) or ["--help"])
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # Whoever was reading, such as `head`, has had enough. Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _command(first: str, *others: str) -> int:
    command, rest = first, list(others)
    if command in _PROJECT_COMMANDS:
        from rules_py.site.build.commands import main as site_main

        return site_main([command, *rest])
    for stream, encoding, errors in ((sys.stdin, "utf-8-sig", "surrogateescape"), (sys.stdout, "utf-8", "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=errors)
    common = argparse.ArgumentParser(prog="rules-py", add_help=False, allow_abbrev=False)
    common.add_argument("--lang", choices=LANGS, default="en", help="the language of the output")
    common.add_argument("--project", metavar="DIR", help="use the books of your own project")
    chosen, rest = common.parse_known_args([command, *rest])
    command, *rest = rest or ["--help"]
    if command in ("-h", "--help") or (command == "batch" and rest):
        print(_USAGE)
        return 0 if {"-h", "--help"} & {command, *rest} else 2
    library = _library(chosen.project)
    if command == "batch":
        for reply in batch.replies(library, sys.stdin, chosen.lang):
            print(json.dumps(reply), flush=True)
        return 0
    if command == "list":
        return _list(library, rest, chosen.lang)
    try:
        return _run(library.rule(command), common, rest, chosen.lang)
    except InputError as error:
        if "--json" in rest:
            print(json.dumps(batch.error_json(error, chosen.lang), ensure_ascii=False))
        else:
            print(f"rules-py: {_complaint(library, command, error, chosen.project).say(chosen.lang)}", file=sys.stderr)
        return 2


def _library(project: str | None) -> Library:
    if project is None:
        return Library.builtin()
    from pathlib import Path

    from rules_py.site.build.commands import project_library

    return project_library(Path(project))


def _flag(name: str) -> str:
    """An input's flag. One named `project` cannot have the command's own."""
    return "--input-project" if name == "project" else f"--{name}"


def _typed(word: str) -> str:
    """A name as a shell takes it. One that is declared may have spaces."""
    import shlex

    return word if re.fullmatch(r"[\w./-]+", word) else shlex.quote(word)


def _complaint(library: Library, command: str, error: InputError, project: str | None) -> Text:
    from difflib import get_close_matches
    from pathlib import Path

    if error.name == "value" and "value" not in library.rule(command).inputs:
        return "--show: " + error.message
    if error.name != "rule":
        return f"{_flag(error.name).replace('_', '-')}: " + error.message
    meant = {rule: _typed(rule) for book in library.listed for rule in library.book(book).rules}
    meant |= {book: f"list {book}" for book in library.listed}
    meant |= {it: f"{it} --help" for it in _PROJECT_COMMANDS} | {"list": "list", "batch": "batch", "help": "--help"}
    is_beside_one = not project and Path("mkdocs.yml").is_file()
    otherwise = "--help" if command.startswith("-") else "list --project ." if is_beside_one else "list"
    guess = next(map(meant.get, get_close_matches(command, meant, 1)), otherwise)
    guess = f"{guess} --project {_typed(project)}" if project else guess
    return error.message + Text(f" Try: rules-py {guess}", f"候補：rules-py {guess}")


def _list(library: Library, argv: Sequence[str], lang: Lang) -> int:
    parser = argparse.ArgumentParser(prog="rules-py list", description="List every rule's id and title.")
    parser.add_argument("book", nargs="?", choices=library.listed)
    book = parser.parse_args(argv).book
    rules = [rule for book_id in ([book] if book else library.listed) for rule in library.book(book_id).rules.values()]
    width = max((len(rule.id) for rule in rules), default=0)
    print("\n".join(f"{rule.id:{width}}  {rule.title.say(lang)}" for rule in rules))
    return 0


def _run(rule: AnyRule, common: argparse.ArgumentParser, argv: Sequence[str], lang: Lang) -> int:
    parser = argparse.ArgumentParser(
        prog=f"rules-py {rule.id}", description=rule.title.say(lang), parents=[common], allow_abbrev=False
    )
    parser.add_argument("--dice", nargs="+", metavar="FACE", help="the faces rolled, in order; otherwise random")
    parser.add_argument("--odds", choices=list(rule.values), help="give the exact odds of this value instead")
    parser.add_argument("--json", action="store_true", help="reply as batch does")
    group = parser.add_argument_group("inputs")
    for name, field in rule.inputs.items():
        flags = dict.fromkeys([_flag(name).replace("_", "-"), _flag(name)])
        bare = {"nargs": "?", "const": True} if isinstance(field.kind, Flag) else {}
        about = _help(field, lang).replace("%", "%%")
        group.add_argument(*flags, dest=f"input {name}", metavar="VALUE", help=about, **bare)  # type: ignore[arg-type]
    settings = Book.of(rule).settings
    if settings and "settings" not in rule.inputs:
        about = "any of the table's settings, below"
        parser.add_argument("--settings", nargs="+", action="extend", metavar="NAME=VALUE", help=about)
        parser.epilog = "\n  ".join(
            ["settings:", *(f"{name}: {_help(it.field, lang)}" for name, it in settings.items())]
        )
        parser.formatter_class = argparse.RawDescriptionHelpFormatter
    _add_sweep_options(parser, rule)
    parsed, others = parser.parse_known_args(argv)
    if others:
        known = " ".join(f"{_typed(_flag(name).replace('_', '-'))} …" for name in rule.inputs) or "—"
        words = Text(f"Not understood. The inputs: {known}", f"読み取れません。指定できる入力：{known}")
        parser.exit(2, f"rules-py: {others[0]}: {words.say(lang)}\n")
    options = vars(parsed)
    inputs = {name: value for name in rule.inputs if (value := options[f"input {name}"]) is not None}
    inputs |= {
        name: sys.stdin.read() for name, value in inputs.items() if value == "-" and _is_paste(rule.inputs[name])
    }
    for name, value in inputs.items():
        batch.require_utf8(name, str(value))
    given = _named_settings(settings, options["settings"]) if options.get("settings") else {}
    with in_force(require_settings(settings, given)):
        if any(options.get(it) for it in _SWEEP_OPTIONS):
            reply, text = _sweep(rule, inputs, options, lang)
        elif options["odds"]:
            odds = rule.odds_given(options["odds"], inputs)
            reply, text = batch.odds_json(odds), odds_text(odds, lang)
        else:
            result = rule.run(inputs, options["dice"] and re.findall(r"[^\s,;、，\[\]]+", " ".join(options["dice"])))
            reply, text = batch.result_json(result, lang), result_text(result, lang)
    print(json.dumps(reply, ensure_ascii=False) if options["json"] else text)
    return 0


def _named_settings(settings: Mapping[str, Setting[Any]], typed: Sequence[str]) -> dict[str, str]:
    from rules_py.core.sweep.axes import named, pairs

    fields = {name: it.field for name, it in settings.items()}
    return {named(fields, name) or name: value for name, value in pairs(typed).items()}


def _add_sweep_options(parser: argparse.ArgumentParser, rule: AnyRule) -> None:
    """An input of the same name keeps its flag."""
    group = parser.add_argument_group("what if")
    for name, how in _SWEEP_OPTIONS.items():
        if name not in rule.inputs:
            group.add_argument(f"--{name}", **how)


def _sweep(rule: AnyRule, inputs: dict[str, Any], options: dict[str, Any], lang: Lang) -> tuple[dict[str, Any], str]:
    from rules_py.core.sweep.axes import pairs
    from rules_py.core.sweep.figures import Figures
    from rules_py.core.sweep.measure import read_measure
    from rules_py.core.sweep.points import Sweep
    from rules_py.views.notebook.sweeps import Swept

    vary = options.get("vary") or ()
    if options["dice"]:
        raise InputError("dice", "A sweep takes every roll into account.", "--vary では、すべての出目を考慮します。")
    if len(pairs(vary)) < len(vary):
        raise InputError("vary", "Name each input once.", "同じ入力は1回だけ指定してください。")
    measure = read_measure(rule, options.get("show") or options["odds"] or "")
    sweep = Sweep(rule, measure.field.name, inputs, pairs(vary))
    swept = Swept(Figures(sweep, measure), lang)
    if not options["json"]:
        sweep.require_an_answer()
    swept = swept.reach(options["goal"]) if options.get("goal") else swept
    return batch.sweep_json(sweep, lang), swept.csv().removesuffix("\n") if options.get("csv") else repr(swept)


def _is_paste(field: Field) -> bool:
    return isinstance(field.kind, Words) and field.kind.lines


def _help(field: Field, lang: Lang) -> str:
    words = field.label + Text(". ", "。") + field.kind.expected()
    if _is_paste(field):
        words += Text(" Give - to read standard input.", "- を指定すると標準入力から読みます。")
    if not field.required:
        default = spell(plain(field.default)) or "—"
        words += Text(f" Default: {default}", f"（既定値：{default}）")
    return words.say(lang)
