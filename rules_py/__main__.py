"""The process behind `rules-py` and `python -m rules_py`."""

import gc


def run() -> int:
    """Run the command. Nearly all that it makes lasts until it exits, so looking for garbage is mostly wasted."""
    gc.set_threshold(200_000)
    from rules_py.cli import main

    status = main()
    # Python would look through everything once more as it exits.
    gc.freeze()
    return status


if __name__ == "__main__":
    raise SystemExit(run())
