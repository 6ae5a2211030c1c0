"""Making a caster in the guide."""

from tests.app.players import Browser


def begun(way):
    browser = Browser("uroboros")
    return browser, browser.guide().fill({"name": "Kai"}).next().fill({"way": way, "hp": 7}).next()


def test_hp_is_asked_for_and_never_guessed():
    guide = Browser("uroboros").guide().fill({"name": "Kai"}).next().fill({"way": "standard"}).next()
    assert (guide.at, guide.typed("hp")) == ("begin_caster", "")


def test_standard_creation():
    browser, guide = begun("standard")
    guide.fill({"magic_suit": "clubs", "power": "Flight"}).next()
    assert browser.state[:5] == ("Kai", 7, 0, ("clubs",), (("Flight", 1),))


def test_advanced_creation_counts_an_overspent_hand_and_waits_for_it():
    browser, guide = begun("advanced")
    guide.fill({"hand": ["QH", "KH", "joker1"]}).next()
    guide.fill({"magic_suits": ["hearts"], "powers": [{"name": "Flight", "rating": 2}]}).next()
    assert (guide.value("rating_left"), browser.store.chosen()) == (-1, None)
    guide.send("step", "hand_buys").fill({"hand": ["QH", "KH", "joker1", "JS", "JC"]}).next()
    assert guide.value("rating_left") == 0
    guide.next()
    assert browser.state[:5] == ("Kai", 7, 0, ("hearts",), (("Flight", 2),))


def test_a_suit_that_the_hand_cannot_buy_holds_up_the_save():
    browser, guide = begun("advanced")
    guide.fill({"hand": ["QH", "JS"]}).next().fill({"magic_suits": ["hearts"]}).next()
    assert ("cannot pay" in guide.alerts[0], browser.store.chosen()) == (True, None)


def test_changing_the_way_leaves_nothing_of_the_other():
    browser, guide = begun("advanced")
    guide.fill({"hand": ["QH", "KH"]}).next().fill({"magic_suits": ["hearts"]})
    guide.send("step", "begin_caster").fill({"way": "standard"}).next().fill({"power": "Flight"}).next()
    assert (browser.state.magic_suits, browser.state.powers) == ((), (("Flight", 1),))
