"""Settling a scan in a browser, without an editor."""


def test_from_doubtful_numbers_to_a_verified_anchor(either_browser, live):
    browser = either_browser
    browser.open(f"{live.address}#view=anchors")
    assert browser.text("h1") == "0 of 1 anchor verified"
    browser.click("nav a", "Queue")
    assert (browser.text(".current mark"), browser.text(".coming mark").split()[0]) == ("8,4O0", "41.9l")
    assert "Under ore" in browser.text(".current")
    browser.press("y")
    assert browser.text(".current mark") == "41.9l"
    browser.press("u")
    assert browser.text(".current mark") == "8,4O0"
    browser.press(*"8,400", "Enter")
    assert browser.text(".current mark") == "41.9l"
    live.session.catch_up()
    browser.reload()
    # Nothing has looked at the print of the unit, which the anchor also needs.
    assert browser.text(".current mark") == "8,400 tons"
    browser.press(*"8,400", "Enter")
    assert browser.text(".current mark") == "41.9l"
    live.session.catch_up()
    browser.open(f"{live.address}#view=anchors")
    assert browser.text("h1") == "1 of 1 anchor verified"
    assert len(browser.boxes(".card .picture.loaded")) == 1


def test_any_word_is_corrected_from_the_text_or_from_the_print(either_browser, live):
    browser = either_browser
    browser.open(f"{live.address}#view=page&document=sound&page=1")
    browser.click_word("8,400")
    assert browser.each("textarea", "e.value") == ["8,400"]
    (box,) = browser.boxes("rect.chosen")
    browser.point(box["right"] + 10, box["top"] + box["height"] / 2)
    browser.press("e", *"ton", "Enter")
    assert "8,400 ton of" in " ".join(browser.text(".lines").split())
    assert "A person corrected part of the text." in browser.text(".lead")


def test_one_key_settles_a_page_and_a_held_key_does_not(browser, live):
    browser.open(f"{live.address}#view=page&document=scan&page=3")
    browser.send_key("a", repeat=True)
    for keys, state in [("j", "Quarantined"), ("a", "Accepted"), ("x", "Quarantined"), ("u", "Accepted")]:
        browser.press(*keys)
        assert state in browser.text(".lead .badge")
    assert browser.each(".strip a", "e.className") == ["spot", "spot", "own"]
    browser.press("w")
    browser.run("document.querySelector('textarea.whole').value = 'As <b>printed</b>.'")
    browser.click(".pane-head button", "Save")
    assert browser.text(".lines") == "As <b>printed</b>."
    assert (live.project.data / "corrections" / "scan" / "3.md").read_text() == "As <b>printed</b>.\n"
    assert browser.problems == []


def test_refusal_is_shown(browser, live):
    browser.open(f"{live.address}#view=queue")
    live.correct("8,4O0", "8,409", page=2)
    browser.press("y")
    assert "Not saved. The page's text has changed" in browser.text("#problem")
