"""The page in headless Chromium. A script error or a breach of the policy fails any test."""

import json
import shutil
from html import escape

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script> Rain &amp; hail stop play"
INJECTED = "main img, main script, dialog img, dialog script, #toast img"
TOKEN = "a-long-enough-token"


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser):
    faults = []

    def visit(address, **options):
        page = browser.new_context(**options).new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda one: (faults.append(one.message), one.dismiss()))
        page.on("console", lambda one: "Security Policy" in one.text and faults.append(one.text))
        page.goto(str(address))
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []


def write(page, text):
    page.get_by_label("A headline or a post").fill(text)
    expect(page.locator(".result .sentence")).to_have_text(text)


def feed(path, title, items):
    entries = "".join(
        f"<item><title>{escape(text)}</title><link>{link}</link></item>" for text, link in items
    )
    path.write_text(f"<rss><channel><title>{escape(title)}</title>{entries}</channel></rss>")
    return str(path)


def test_typing_shows_emoji_reasons_tact_and_brands(visit, api, tinter):
    page = visit(api.base_url)
    page.get_by_role("button", name="Tact").click()
    expect(page.locator("#tact")).to_contain_text("grave news")
    expect(page.locator("#tact")).to_contain_text("tragedy")

    # Each of these emoji is two units to JavaScript, and one to the server.
    text = "Wow 😀😀 𝒮o: the Samsung camera is superb, but the iPhone keeps crashing"
    write(page, text)
    tint = tinter(text)
    expect(page.locator("#emoji")).to_have_text("".join(tint.emoji))
    expect(page.locator(".scores .emoji")).to_have_text([one.label for one in tint.candidates])
    expect(page.locator(".share").first).to_have_text(f"{tint.candidates[0].score:.0%}")
    expect(page.locator("mark.positive")).to_have_text("Samsung")
    expect(page.locator("mark.negative")).to_have_text("iPhone")
    underlined = set(page.locator(".sentence u").all_text_contents())
    assert underlined and underlined == set(page.locator(".reasons .chip").all_text_contents())
    expect(page.locator("#spoken")).to_contain_text("Apple: negative")

    write(page, MARKUP)
    expect(page.locator(INJECTED)).to_have_count(0)
    page.fill("#text", "a" * 2001)
    expect(page.get_by_role("alert")).to_contain_text("up to 2,000 characters")
    expect(page.locator(".result")).to_have_count(0)


def test_a_slow_answer_does_not_replace_a_newer_one(visit, api):
    page = visit(api.base_url)
    # The first answer comes whole, but only when it is let go, and cannot be called off.
    page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (address, options) => {
            if (!options.body?.includes("Lakers")) return real(address, options);
            const value = await (await real(address, {...options, signal: null})).json();
            return {ok: true, json: () => new Promise((done) => (window.late = () => done(value)))};
        };
    }""")
    page.fill("#text", "Lakers win the title")
    while not page.evaluate("() => Boolean(window.late)"):
        page.wait_for_timeout(20)
    write(page, "Rain stops play")
    page.evaluate("() => (late(), new Promise((done) => setTimeout(done, 100)))")
    assert page.text_content(".result .sentence") == "Rain stops play"


def test_nothing_is_sent_while_an_input_method_composes(visit, api):
    page, sent = visit(api.base_url), []
    page.on("request", lambda one: one.method == "POST" and sent.append(one.post_data_json["text"]))
    page.focus("#text")
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "xi", "selectionStart": 2, "selectionEnd": 2})
    page.wait_for_timeout(400)
    keyboard.send("Input.insertText", {"text": "熊猫宝宝"})
    expect(page.locator("#emoji")).to_contain_text("🐼")
    assert sent == ["熊猫宝宝"]


def test_a_correction_from_the_keyboard_behind_a_token(visit, start, tmp_path):
    api = start(token=TOKEN, corrections=(path := tmp_path / "better.jsonl"))
    page = visit(api.base_url, http_credentials={"username": "me", "password": TOKEN})
    write(page, MARKUP)
    button = page.get_by_role("button", name="Pick a better emoji")
    button.press("Enter")
    expect(page.locator("#picker-text")).to_have_text(MARKUP)
    page.keyboard.type("umbrella")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#toast")).to_contain_text("1 correction.")
    expect(button).to_be_focused()
    row = json.loads(path.read_bytes())
    assert (row["text"], row["label"]) == (MARKUP, "☂️")

    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("#toast")).to_contain_text("taken back")
    assert path.read_bytes() == b""

    page = visit(f"http://me:{TOKEN}@127.0.0.1:{api.port}/#file")
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator("figure").first).to_be_visible()


def test_feeds_are_filtered_and_a_story_is_shown_once(visit, start, tmp_path):
    final = "Harbour City win the football cup final on penalties"
    others = [("Six killed as bus leaves road", "https://example.org/b"), (MARKUP, "javascript:1")]
    feeds = [
        feed(tmp_path / "a.xml", "<u>Daily</u> <img", [(final, "https://example.org/a"), *others]),
        feed(tmp_path / "b.xml", "Weekly", [("Cup final: Harbour City win on penalties", "")]),
        str(tmp_path / "c.xml"),
    ]
    (tmp_path / "c.xml").write_text("<html>gone</html>")
    page = visit(f"{start(feeds=feeds).base_url}#feeds")
    stories = page.locator("#stories h3")
    expect(page.locator("#feeds-status")).to_have_text("3 stories from 4 items.")
    expect(page.get_by_text("1 more on this story")).to_be_visible()
    expect(page.locator("#feeds-problem")).to_contain_text("c: ")
    expect(page.locator(INJECTED)).to_have_count(0)
    links = page.locator("#stories a").evaluate_all("all => all.map((one) => one.href)")
    assert links == ["https://example.org/a", "https://example.org/b"]

    page.select_option("#mood", "sad")
    expect(stories).to_have_text([others[0][0]])
    page.get_by_label("Hide grave news").check()
    expect(page.locator("#feeds-status")).to_have_text("No story passes these filters.")
    page.select_option("#mood", "happy")
    page.select_option("#topic", "sport")
    expect(stories).to_have_text([final])
    page.select_option("#feed", "b")
    expect(stories).to_have_text(["Cup final: Harbour City win on penalties"])


def test_a_dropped_file_on_a_dark_phone(visit, api):
    page = visit(api.base_url, viewport={"width": 320, "height": 640}, color_scheme="dark")
    fits = "() => document.documentElement.scrollWidth <= innerWidth"
    write(page, "Samsung " + "unbroken" * 30)
    assert page.evaluate(fits)
    assert page.evaluate("() => getComputedStyle(document.body).color") == "rgb(235, 233, 228)"

    rows = [MARKUP, "😀😀 the Samsung camera is superb", *(f"Rain on day {n}" for n in range(30))]
    page.evaluate(
        """(text) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], "<img src=x>.csv"));
            dispatchEvent(new DragEvent("drop", {dataTransfer}));
        }""",
        "id,words\n" + "".join(f"{n},{text}\n" for n, text in enumerate(rows)),
    )
    expect(page.get_by_role("alert")).to_contain_text("“Text column”")
    page.get_by_label("Text column").fill("words")
    page.keyboard.press("Enter")
    expect(page.locator("#file-status")).to_have_text("<img src=x>.csv: 32 rows.")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".rows .sentence")).to_have_text(rows)
    expect(page.locator(".rows mark")).to_have_text("Samsung")
    expect(page.get_by_role("img", name="Sentiment by brand")).to_contain_text("Samsung")
    expect(page.locator(INJECTED)).to_have_count(0)
    assert page.evaluate(fits)

    # The page sends the file again when the server has let its results go.
    api.server.config.app.state.page.results.clear()
    with page.expect_download() as saving:
        page.get_by_role("button", name="JSON Lines").click()
    lines = saving.value.path().read_bytes().splitlines()
    assert [json.loads(line)["words"] for line in lines] == rows
    assert saving.value.suggested_filename.endswith("-tinted.jsonl")
