"""The trimmed Pyodide, against the one that npm has."""

import lzma

from rules_py.site.build.npm import node_modules
from rules_py.site.build.pyodide import write_pyodide


def test_our_webassembly_with_its_exports_put_back_is_stock_to_the_byte(tmp_path):
    parts = write_pyodide(tmp_path)
    ours, exports = (lzma.decompress((tmp_path / parts[it]).read_bytes()) for it in ("wasm", "stockExports"))
    start, end = parts["exportsAt"]
    assert ours[:start] + exports + ours[end:] == (node_modules() / "pyodide/pyodide.asm.wasm").read_bytes()
    assert end - start < len(exports) / 100
