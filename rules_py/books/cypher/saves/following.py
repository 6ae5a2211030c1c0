"""What follows from an edit to the sheet."""

from .state import TRACKER, Character, Progress


def _items(state: Character) -> int:
    return sum(line.quantity for line in state.purchases)


def _is_paid_for(state: Character) -> bool:
    """Nobody may borrow (1.10), so a list that the purse never covered has not been bought yet."""
    purse = state.purse()
    return purse is not None and purse >= 0


def _is_being_made(state: Character) -> bool:
    """Tell whether the character has not grown, and has either no purse yet or nothing bought or recorded."""
    untouched = not state.purchases and state.progress._replace(first_level=None) == Progress()
    return state.first_level == state.level and (untouched or not state.hand())


@TRACKER.follows
def after_an_edit(before: Character, after: Character) -> Character:
    """Money that was spent stays spent, and the level that a new character is given is the level at creation."""
    if _items(after) < _items(before) and _is_paid_for(before):
        return after._replace(purchases=before.purchases).left_with(after.purchases)
    if after.level != before.level and _is_being_made(before):
        return after._replace(progress=after.progress._replace(first_level=after.level))
    return after
