"""What `show` and `calculator` return has no public class, so the surface does not describe it."""

from rules_py.books import cthulhu, cypher
from rules_py.views import calculator, show


def test_a_shown_result_has_its_values():
    assert show(cthulhu.sanity_check, san=55, loss="1/1d6", dice=[72, 5], lang="ja").values.san == 50


def test_a_calculators_values_follow_its_controls():
    form = calculator(cypher.max_hp, vit=18, level=1)
    form.controls["level"].value = "4"
    assert form.values.max_hp == 26
