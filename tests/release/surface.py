"""The public surface as JSON, and the changes to it that would break a program written against an earlier one.

A description is an object. `inputs` may gain optional members anywhere, and `parameters` and a state's `fields` at
their end. `values`, which callers unpack, may not change at all. What is stored goes by its stored name, as in
"cthulhu setting skill_cap". A release pins the part of this that `manual.py` finds in its manual.
"""

import inspect
import io
import operator
import pkgutil
import re
from contextlib import redirect_stdout, suppress
from importlib import import_module

from rules_py import books, core, views
from rules_py.cli import main
from rules_py.core import Among, Rule, Text, Tracker
from tests.release.recorded import differences

_LIMITS = ("low", "high", "least", "most", "percent", "pair", "lines", "required", "repeats")
_OPERATORS = ("__call__", "__add__", "__radd__", "__getitem__", "__iter__", "__len__")


def describe():
    """Return the description of every public name and command."""
    surface = {}
    for package in (core, views):
        for name in package.__all__:
            surface |= describe_object(f"{package.__name__}.{name}", getattr(package, name))
    for book in pkgutil.iter_modules(books.__path__):
        surface |= describe_book(book.name, vars(import_module(f"{books.__name__}.{book.name}")))
    commands = re.findall(r"^  ([a-z]+) ", _help(), re.MULTILINE)
    for words in ([], *([command] for command in commands), ["cypher.modifier"]):
        surface[" ".join(["rules-py", *words])] = describe_command(_help(*words))
    return surface


def describe_book(book, names):
    """Describe the names at the top of a book's package."""
    public = {name: it for name, it in names.items() if not name.startswith("_") and not inspect.ismodule(it)}
    states = {}
    for tracker in (it for it in public.values() if isinstance(it, Tracker)):
        _find_states(tracker.state, f"{book} state", states)
    surface = {path: {"fields": _fields(kind.fields, states)} for path, kind in states.values()}
    for name, it in public.items():
        surface |= describe_object(f"{book}.{name}", it, states)
        if (noun := type(it).__name__.lower()) in ("setting", "switch"):
            surface[f"{book} {noun} {it.name}"] = _field(it.field, states)
        elif noun == "question":
            surface[f"{book} question {it.name}"] = {}
    return surface


def describe_object(name, it, states=None):
    """Describe one public name. Each member of a class gets an entry of its own."""
    states = states or {}
    if isinstance(it, Rule):
        return {name: {"id": it.id, "inputs": _fields(it.inputs, states), "values": _values(it.values, states)}}
    if inspect.isclass(it):
        return _class(name, it, states)
    if inspect.isfunction(it):
        return {name: {"parameters": _parameters(it)}}
    return {name: {}}


def describe_command(text):
    """Describe a command from its help: its flags, and how many words of its usage are not optional."""
    usage = text.partition("\n\n")[0]
    while re.search(brackets := r"\[[^][]*\]", usage):
        usage = re.sub(brackets, "", usage)
    return {"flags": sorted(set(re.findall(r"(?<![\w-])--?[a-z][\w-]*", text))), "needs": len(usage.split())}


def _help(*words):
    with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        main([*words, "--help"])
    return re.sub(r"\x1b\[[\d;]*m", "", printed.getvalue())


def _class(name, cls, states):
    own = [base for base in cls.__mro__ if base.__module__ not in ("builtins", "typing", "abc", "collections.abc")]
    bases = [base.__name__ for base in cls.__mro__[1:-1] if base.__name__ in core.__all__ or base not in own]
    whole = {"bases": [base for base in bases if base not in ("ABC", "Generic")]}
    if cls in states:
        whole["state"] = states[cls][0]
    elif hasattr(cls, "_fields") and not name.startswith("rules_py."):
        whole["values"] = {field: {} for field in cls._fields}
    if hasattr(cls, "_fields") or inspect.isfunction(cls.__init__):
        whole["parameters"] = _parameters(cls)
    # An attribute and a property are alike to a caller, so either may become the other.
    members = {member: {} for base in own for member in getattr(base, "__static_attributes__", ())}
    for base in reversed(own):
        for member in vars(base):
            it = getattr(cls, member, None)
            members[member] = {"parameters": _parameters(it)} if inspect.isfunction(it) or inspect.ismethod(it) else {}
    public = (member for member in sorted(members) if not member.startswith("_") or member in _OPERATORS)
    return {name: whole} | {f"{name}.{member}": members[member] for member in public}


def _parameters(function):
    described = {}
    for name, it in inspect.signature(function).parameters.items():
        passed = it.kind.name.lower().replace("_", " ")
        stars = {"var positional": "*", "var keyword": "**"}.get(passed)
        if stars:
            described[stars] = {"default": None}
        elif name != "self":
            described[name] = {"passed": passed} | ({} if it.default is it.empty else {"default": _plain(it.default)})
    return described


def _record(kind):
    """Return the kind that holds the fields of a record or of a row, if there are any."""
    kind = getattr(kind, "row", kind)
    return kind if hasattr(kind, "record") else None


def _find_states(kind, path, states):
    if (kind := _record(kind)) and kind.record not in states:
        states[kind.record] = (path, kind)
        for name, field in kind.fields.items():
            _find_states(field.kind, f"{path}.{name}", states)


def _fields(fields, states):
    return {name: _field(field, states) for name, field in fields.items()}


def _field(field, states):
    kind = field.kind
    described = {limit: value for limit in _LIMITS if (value := getattr(kind, limit, False)) is not False}
    described["kinds"] = [base.__name__ for base in type(kind).__mro__ if base.__name__ in core.__all__]
    if not field.required:
        described["default"] = _plain(field.default)
    if field.optional:
        described["optional"] = True
    if hasattr(kind, "options") and not isinstance(kind, Among):
        described["options"] = list(kind.options)
    return described | _nested(kind, states, "fields", _fields)


def _values(fields, states):
    return {name: _nested(field.kind, states, "values", _values) for name, field in fields.items()}


def _nested(kind, states, key, describe_fields):
    if not (kind := _record(kind)):
        return {}
    if kind.record not in states:
        return {key: describe_fields(kind.fields, states)}
    path = states[kind.record][0]
    # An input's record may have joined a state since it was released, and must still be compared field by field.
    return {"state": path} | ({key: describe_fields(kind.fields, states)} if key == "fields" and "." in path else {})


def _plain(value):
    if isinstance(value, Text):
        return {"en": value.en, "ja": value.ja}
    if hasattr(value, "_asdict"):
        return {name: _plain(item) for name, item in value._asdict().items()}
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return value if isinstance(value, str | int | float | None) else f"<{type(value).__name__}>"


def breaks(released, now):
    """Yield a place and a complaint for each way in which the surface `now` fails a program written for `released`."""
    for name, old in released.items():
        owner = name.rpartition(".")[0]
        if name in now:
            yield from _compare(name, old, now[name])
        elif owner in now or owner not in released:
            yield name, "is gone"


def _compare(place, old, new):
    if new.get("required") and not old.get("required"):
        yield place, "may no longer be blank"
    for key, was in old.items():
        if key not in new:
            if key != "required":
                yield place, f"has lost its {key}"
        elif key in ("parameters", "inputs", "fields", "values"):
            yield from _compare_members(place, key, was, new[key])
        elif not _KEEPS.get(key, _same)(was, new[key]):
            yield place, f"had the {key} {was!r}, and has {new[key]!r}"


def _compare_members(place, key, old, new):
    def at(name):
        return f"{place}({name}=)" if key == "parameters" else f"{place}.{name}"

    before, after = list(old), list(new)
    if key == "parameters":
        # One that was pinned by its place alone has that for a name, and may be called anything.
        places = {name: str(n) for n, name in enumerate(by_place(new)) if str(n) in old}
        new = {places.get(name, name): it for name, it in new.items()}
        before, after = by_place(old), by_place(new)
    if key == "values":
        # A group's state was recorded within each result that holds it. Like any state, it may gain fields at its end.
        if before != (after[: len(before)] if "state" in place.split(".")[2:] else after):
            yield place, f"had the values {before}, and has {after}"
    else:
        yield from ((at(name), "is new and required") for name in new.keys() - old if "default" not in new[name])
        if key != "inputs" and after[: len(before)] != before:
            yield place, f"had the order {before}, and has {after}"
    for name, member in old.items():
        if name in new:
            yield from _compare(at(name), member, new[name])
        else:
            yield at(name), "is gone"


def by_place(parameters):
    """The names of the parameters that can be passed by position."""
    return [name for name, it in parameters.items() if it.get("passed") in ("positional only", "positional or keyword")]


def _same(was, now):
    return not any(differences(was, now))


def _all_kept(was, now):
    return set(was) <= set(now)


_KEEPS = {
    **dict.fromkeys(("low", "least", "needs"), operator.ge),
    **dict.fromkeys(("high", "most"), operator.le),
    **dict.fromkeys(("options", "flags", "bases", "kinds"), _all_kept),
    "passed": lambda was, now: now in (was, "positional or keyword"),
    "repeats": lambda was, now: now in (was, "merge"),
}
