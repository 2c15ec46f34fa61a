"""The web page, in headless Chromium. MORPHLEX_SCREENSHOTS names a folder for pictures of it."""

import os
import shutil
import subprocess
import sys

import pytest

from morphlex import Index

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    index, folder = Index("en"), tmp_path_factory.mktemp("index")
    index.add({"<i>note</i>": "A <b>red</b> car."})
    index.save(folder)
    command = [sys.executable, "-m", "morphlex", "serve", "--port", "0", "--index", folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield server.stderr.readline().split()[-1]
        server.terminate()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def page(browser, address):
    page, problems = browser.new_page(viewport={"width": 1200, "height": 700}), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("request", lambda it: it.url.startswith((address, "blob:")) or problems.append(it.url))
    page.goto(address)
    page.wait_for_selector("#taggers input")
    yield page
    page.close()
    assert not problems


def analyse(page, text):
    page.fill("#text", text)
    page.press("#text", "Control+Enter")
    page.wait_for_selector(".word")


def photograph(page, name):
    if folder := os.environ.get("MORPHLEX_SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


@pytest.mark.parametrize(
    ("code", "text", "word", "form"),
    [
        (
            "en",
            "Maria Lopez was unhappily feeding the geese in Paris on May 3, 2024.",
            "geese",
            "goose's",
        ),
        ("fa", "دانشجویان دانشگاه تهران کتاب‌های تازه را نمی‌خوانند.", "نمی‌خوانند", "خواهم خواند"),
        ("ne", "राम थापाले काठमाडौंमा विद्यार्थीहरूलाई किताब पढाउँछन्।", "पढाउँछन्", "पढायो"),
    ],
)
def test_each_language(page, code, text, word, form):
    analyse(page, text)
    first, second = (page.locator(".word").nth(n).bounding_box()["x"] for n in (0, 1))
    assert (first > second) == (code == "fa")
    assert page.locator(".entity-B").count()
    page.click(f".form :text-is('{word}')")
    page.wait_for_selector(f"#details td:text-is({form!r})")
    photograph(page, code)


def test_by_keyboard_with_offsets_after_an_emoji(page):
    analyse(page, "🙂 cars")
    page.focus(".word >> nth=0")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.inner_text("#details h2") == "cars"
    assert "motor_vehicle.n.01" in page.inner_text("#details details[open]")
    assert (
        page.eval_on_selector("#text", "it => it.value.slice(it.selectionStart, it.selectionEnd)")
        == "cars"
    )
    page.keyboard.press("Escape")
    assert page.get_attribute(":focus", "data-lemma") == "car"


def test_taggers_are_compared_on_a_narrow_screen(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.check("[value=frequency]")
    analyse(page, "Book the flight to " + "x" * 80)
    page.click(".disputed >> nth=0")
    page.wait_for_selector("#details p:has-text('seen as')")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    photograph(page, "narrow")


def test_download_and_search(page):
    analyse(page, "Two geese")
    with page.expect_download() as download:
        page.click("[data-format=conllu]")
    assert "geese\tgoose\tNOUN" in download.value.path().read_text(encoding="utf-8")
    page.fill("#query", "automobile")
    page.press("#query", "Enter")
    assert page.inner_text("#hits mark") == "car"
    assert "<i>note</i>" in page.inner_text("#hits")
