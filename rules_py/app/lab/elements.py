"""Replies to the lab's links and files, and to a calculator that is to be opened there. No reader's code runs here."""

import json

from rules_py.app.calculator.calculator import CalculatorMemory
from rules_py.app.kit.files import FILE_EVENTS, file_text
from rules_py.app.kit.form import Form
from rules_py.app.lab.calls import as_notebook
from rules_py.app.lab.html.lab import lab_body
from rules_py.app.lab.notebook import LARGE_FILE, Notebook, read_file, read_link, write_file, write_link
from rules_py.app.runtime.messages import Call, Reply
from rules_py.app.storage.links import CANNOT_OPEN
from rules_py.core import ReadError, Text
from rules_py.core.settings import read_settings

_CANNOT_READ = Text("This file cannot be opened. ", "このファイルは開けません。")


def lab(call: Call) -> Reply:
    """Read or write a link or a file. A button's event has the notebook that is on the page, as JSON."""
    data: dict[str, object] = {}
    link, problem = "", None
    for event in call.events:
        try:
            if event.action == "link":
                link = event.argument + write_link(Notebook(**json.loads(event.value)))
            elif event.action == "export":
                data["file"] = write_file(Notebook(**json.loads(event.value)))
            elif event.action == "open":
                data["opened"] = read_link(event.argument)._asdict()
            elif event.action in FILE_EVENTS:
                data["imported"] = read_file(file_text(event, LARGE_FILE))._asdict()
        except ReadError as error:
            lead = _CANNOT_READ if event.action in FILE_EVENTS else CANNOT_OPEN if event.action == "open" else Text()
            problem = lead + error.message
    return Reply(lab_body(call.frame, link, problem), data=data)


def cells(call: Call, rule: str, **_: object) -> Reply:
    """Give the token of a notebook that has the calculator whose memory this is."""
    book, memory = call.store.book, call.memory(CalculatorMemory)
    assert memory.form
    form = Form(book.rules[rule], memory.form[0] | memory.written_out, memory.form[1])
    form.own_settings = read_settings(book.settings, memory.settings)[0]
    try:
        return Reply(data={"token": write_link(as_notebook(book, form, call.frame.lang))})
    except ReadError as error:
        return Reply(data={"problem": call.frame.say(error.message)})
