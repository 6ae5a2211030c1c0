"""What a book is written with. The names listed here are public; the modules behind them are not."""

from rules_py.core.data import read_toml
from rules_py.core.dice import amount_length, dice_command, least, most, number_in
from rules_py.core.dice_name import DiceName
from rules_py.core.errors import AuthorError, InputError, ReadError
from rules_py.core.fields import HIDDEN, MINOR, Id, Rows
from rules_py.core.figure import figure
from rules_py.core.formula import Formula
from rules_py.core.groups import group
from rules_py.core.guide import Guide, Stage
from rules_py.core.kinds import (
    Among,
    Between,
    Chance,
    Copyable,
    Countdown,
    DiceText,
    EitherOr,
    Flag,
    Number,
    OneOf,
    SomeOf,
    Words,
)
from rules_py.core.lookup import Cell, Diagram, Grid, lookup
from rules_py.core.odds import Bars, Chart, Odds, odds_of
from rules_py.core.practice import Ask, question
from rules_py.core.rewording import Labels, Rewordable, Wording
from rules_py.core.rule import AnyRule, Result, Rule, rule
from rules_py.core.scene import Beat, Scene, Then, Way
from rules_py.core.screen import Board, Move, Row, Screen, Status, Tile
from rules_py.core.settings import Setting, cached, in_force
from rules_py.core.table import Part, Table
from rules_py.core.text import (
    COLON,
    COMMA,
    Bad,
    Card,
    Good,
    Hint,
    Link,
    Text,
    decimal,
    number,
    percentage,
    plus,
    signed,
)
from rules_py.core.tracker import Switch, Tracker, numbered
from rules_py.core.typed import narrow, read_json, read_whole, squeeze

__all__ = [
    "COLON", "COMMA", "HIDDEN", "MINOR", "Among", "AnyRule", "Ask", "AuthorError", "Bad", "Bars", "Beat", "Between",
    "Board", "Card", "Cell", "Chance", "Chart", "Copyable", "Countdown", "Diagram", "DiceName", "DiceText", "EitherOr",
    "Flag", "Formula", "Good", "Grid", "Guide", "Hint", "Id", "InputError", "Labels", "Link", "Move", "Number", "Odds",
    "OneOf", "Part", "ReadError", "Result", "Rewordable", "Row", "Rows", "Rule", "Scene", "Screen", "Setting", "SomeOf",
    "Stage", "Status", "Switch", "Table", "Text", "Then", "Tile", "Tracker", "Way", "Wording", "Words", "amount_length",
    "cached", "decimal", "dice_command", "figure", "group", "in_force", "least", "lookup", "most", "narrow", "number",
    "number_in", "numbered", "odds_of", "percentage", "plus", "question", "read_json", "read_toml", "read_whole",
    "rule", "signed", "squeeze",
]  # fmt: skip
