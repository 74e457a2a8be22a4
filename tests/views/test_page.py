"""The page, driven in a real browser with no network."""

import re
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from jazzlogic.errors import ChartError
from jazzlogic.views import Options, batch

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on the PATH")

# A text's box is taller than its ink, so a fifth is taken off above and below.
FAULTS = """() => {
  const faults = [], page = document.documentElement;
  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  for (const svg of document.querySelectorAll("svg")) {
    const frame = svg.getBoundingClientRect();
    if (!frame.width) continue;
    const boxes = [...svg.querySelectorAll("text")].map((text) => {
      const { left, right, top, bottom, height } = text.getBoundingClientRect();
      const trim = height / 5;
      return { name: text.textContent, left, right, top: top + trim, bottom: bottom - trim };
    });
    boxes.forEach((a, index) => {
      if (a.left < frame.left - 1 || a.right > frame.right + 1) faults.push(`${a.name} is cut off`);
      if (a.top < frame.top || a.bottom > frame.bottom) faults.push(`${a.name} is cropped`);
      for (const b of boxes.slice(0, index))
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          faults.push(`${a.name} overlaps ${b.name}`);
    });
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)


@pytest.fixture
def visit(tab, tmp_path):
    """Opens a page from a file. Any message, error, dialog or request elsewhere fails the test."""
    troubles = []

    def on_event(event):
        if not getattr(event, "url", "").startswith(tmp_path.as_uri()):
            troubles.append(event)

    def open_page(text, name="page.html"):
        (tmp_path / name).write_text(text)
        tab.set_viewport_size({"width": 1440, "height": 900})
        tab.goto((tmp_path / name).as_uri())
        return tab

    events = ("console", "pageerror", "dialog", "request")
    for event in events:
        tab.on(event, on_event)
    yield open_page
    for event in events:
        tab.remove_listener(event, on_event)
    assert troubles == []


def test_nothing_overlaps_or_is_cut_off(visit, analysis):
    page = visit(analysis.render("html"))
    assert page.evaluate(FAULTS) == []
    page.set_viewport_size({"width": 375, "height": 700})
    assert page.evaluate(FAULTS) == []


def test_pointing_at_a_chord_lights_it_in_every_view(visit, coordinated):
    page = visit(coordinated.render("html"))
    page.locator(".sheet [data-chords='5']:visible").hover()
    for view in (".sheet", ".path", ".dependencies", ".tree"):
        assert "5" in page.locator(f"{view} .lit:visible").get_attribute("data-chords").split()
    assert "tritone" in page.locator("li.lit").last.inner_text()
    page.locator("h1").hover()
    assert page.locator(".lit").count() == 0


def test_the_reader_switches_between_readings(visit, sample):
    page = visit(sample("standard").render("html"))
    assert page.locator(".reading:visible").get_attribute("data-rank") == "1"
    page.get_by_role("button", name="Reading 2").click()
    assert page.locator(".reading:visible").get_attribute("data-rank") == "2"
    assert "differs from reading 1" in page.locator(".reading:visible").inner_text()


def test_a_long_lead_sheet_prints_on_one_page(visit, sample):
    page = visit(sample("a hundred bars").render("html"))
    page.add_style_tag(content=".lead + section { display: none } .lead { break-after: auto }")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


def test_a_title_with_markup_is_shown_as_text(visit, sample):
    page = visit(sample("markup").render("html"))
    assert "<script>alert(1)</script>" in page.title()
    assert "<script>alert(1)</script>" in page.locator("h1").inner_text()


@pytest.fixture
def outcomes(sample):
    rendered = partial(batch.rendered, "html", Options())
    return [rendered(sample("markup")), ChartError("<i>bad"), rendered(sample("blues"))]


def test_a_folders_index_leads_to_each_page(visit, outcomes, sample):
    for name, text in batch.as_files("html", outcomes):
        page = visit(text, name)
    assert page.locator(".index li").inner_text() == "<i>bad"
    page.get_by_role("link").last.click()
    assert page.locator("h1").inner_text() == sample("blues").title


def test_a_batch_in_one_page_has_its_index_on_top(visit, outcomes):
    page = visit("".join(batch.as_stream("html", outcomes, alone=False)))
    assert page.locator(".index").bounding_box()["y"] < 100
    page.get_by_role("link").last.click()
    assert page.locator("article").last.bounding_box()["y"] == pytest.approx(0, abs=2)
