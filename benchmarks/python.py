"""A built site's own worker, asked directly rather than through a page's elements."""

import json
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from rules_py.app.kit.form import Form
from rules_py.core.examples import Example
from rules_py.core.text import Lang
from rules_py.site.build.site import SHARED

Message = dict[str, Any]

_START = """async (address) => {
    // Pyodide's public API does not tell where its heap ends, so the function that does is noted as it is made.
    const source = `const { instantiate } = WebAssembly;
        WebAssembly.instantiate = async (...given) => {
            const made = await instantiate(...given);
            self.sbrk ??= made.exports?.sbrk;
            return made;
        };
        await import(${JSON.stringify(address)});`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
    const next = () => new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => data.detail ? reject(Error(data.detail)) : data.downloading || resolve(data);
    });
    await next();
    globalThis.ask = async (request, whole = true) => {
        const start = performance.now();
        for (;;) {
            worker.postMessage(request);
            const { reply } = await next();
            // Odds and sweeps come a slice at a time.
            if (!whole || !reply.includes('"done":false')) return [reply, performance.now() - start];
            const { memory } = JSON.parse(reply);
            if (memory) request = JSON.stringify({ ...JSON.parse(request), memory, current: true });
        }
    };
}"""


class Python:
    """Starts the worker of the site built in `folder` and served at `url`, in a page that does nothing else."""

    def __init__(self, page: Page, folder: Path, url: str) -> None:
        (script,) = (folder / SHARED).glob("worker-*.js")
        page.goto(f"{url}404.html")
        page.evaluate(_START, f"{url}{SHARED}/{script.name}")
        self.page = page

    def timed(self, request: Message, *, whole: bool = True) -> tuple[Message, float]:
        """The reply, and the milliseconds from asking to having it: the `whole` of it, or one slice."""
        reply, time = self.page.evaluate("it => ask(...it)", [json.dumps(request), whole])
        return json.loads(reply), time

    def ask_all(self, requests: list[Message]) -> None:
        """Have each request answered in turn, dropping the replies."""
        self.page.evaluate(
            "async all => { for (const it of JSON.parse(all)) await ask(JSON.stringify(it)) }", json.dumps(requests)
        )

    def heap(self) -> int:
        """The most memory that Python has needed, in bytes. The WebAssembly memory grows in coarser steps."""
        return int(self.page.workers[-1].evaluate("sbrk(0)"))


def request(op: str, book: str, lang: Lang = "en", **spec: object) -> Message:
    """What an element sends as it goes live, with nothing stored."""
    whole = {"frame": [lang, "rc", "../"], "book": book, **spec}
    return {"op": op, "spec": whole, "memory": None, "events": [], "millis": 0}


def calculator_request(example: Example, lang: Lang = "en") -> Message:
    """The first request of a calculator that starts from a worked example."""
    form, rule = Form.of(example.check(lang)), example.rule
    return request("rule-calculator", rule.book, lang, rule=rule.id, layout=[], start=[form.drafts, form.tape])


def odds_request(calculator: Message) -> Message:
    """The request for the odds of the example that a calculator starts from."""
    return calculator | {"op": "odds", "memory": {"form": calculator["spec"]["start"]}}
