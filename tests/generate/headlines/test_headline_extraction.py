from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from feedtint import FeedtintError
from feedtint.generate.headlines import Headline, Headliner
from feedtint.generate.headlines.article import sentences_of
from feedtint.generate.headlines.terms import words_of

NEWS = {
    "en": "Norvo has recalled 40,000 phones over a battery fault. The phones were sold in June.",
    "hi": "नोर्वो ने बैटरी की खराबी के कारण 40,000 फोन वापस मंगाए हैं। ये फोन जून में बिके थे।",
    "hi-Latn": "Norvo ne battery ki kharabi se 40,000 phone wapas mangaye hain. Ye naye the.",
    "zh": "诺沃公司因电池故障召回四万部手机。这些手机于六月售出。",
}
BOILERPLATE = [
    ("en", "By Jane Doe"),
    ("en", "By Jane Doe and Ravi Kumar | Updated: 3 May 2024 10:15 IST"),
    ("en", "BY JANE DOE, SENIOR TECHNOLOGY CORRESPONDENT"),
    ("en", "Written by Jane Doe, Staff Writer"),
    ("en", "Jane Doe, Technology Reporter"),
    ("en", "Published on March 3, 2024 at 9:00 am"),
    ("en", "Photo: Jane Doe/Getty Images"),
    ("en", "Advertisement"),
    ("en", "ADVERTISEMENT - Scroll to continue reading the story"),
    ("en", "Sponsored: the mattress that thousands of sleepers love."),
    ("en", "Get 50% off a year of CloudVault storage with code SAVE50."),
    ("en", "Tired of slow internet? Switch to FibreMax and stream all night!"),
    ("en", "Advertisement\nFibreMax is the fastest broadband in the country this winter."),
    ("en", "We use cookies to improve your experience. Some are needed for the site to work."),
    ("en", "This website uses cookies and similar technologies to measure its audience."),
    ("en", "By continuing to browse, you agree to our use of cookies."),
    ("en", "Accept all cookies or manage your preferences below."),
    ("en", "We and our 842 partners store and access information on a device."),
    ("en", "Sign up for our daily newsletter to get the top stories first."),
    ("en", "Subscribe now for unlimited access to award-winning journalism."),
    ("en", "Please enable JavaScript to view the page as it was meant."),
    ("en", "Home | News | Technology | Phones | Reviews | Contact"),
    ("en", "Also read: Ten gadgets that were the talk of the year"),
    ("hi", "विज्ञापन"),
    ("hi", "हम आपके अनुभव को बेहतर बनाने के लिए कुकीज़ का उपयोग करते हैं।"),
    ("hi", "रवि कुमार, विशेष संवाददाता, नई दिल्ली"),
    ("hi", "यह भी पढ़ें: सोने के दाम में आज फिर बड़ी गिरावट आई"),
    ("hi-Latn", "Aisi hi khabron ke liye hamare channel ko subscribe karein."),
    ("hi-Latn", "July 1, 2019 by Ravi Kumar"),
    ("zh", "本网站使用Cookie以改善您的浏览体验。"),
    ("zh", "责任编辑：王小明 来源：某某日报"),
    ("zh", "本报记者 王小明"),
    ("zh", "广告：限时抢购，全场五折，立即购买！"),
]


@pytest.fixture(scope="module")
def headliner():
    return Headliner(extractive=True, threads=1)


@pytest.mark.parametrize(("language", "junk"), BOILERPLATE)
def test_boilerplate_changes_nothing(headliner, language, junk):
    news = NEWS[language]
    assert sentences_of(f"{junk}\n\n{news}") == sentences_of(news)
    assert "40,000" in headliner(news).text or "四万" in headliner(news).text


@pytest.mark.parametrize(
    "junk",
    [
        "By Jane Doe",
        "By Jane Doe.",
        "By Jane Doe, Staff Writer.",
        "By Jane Doe | March 3, 2024 |",
        "By Jane Doe Updated March 3, 2024 9:00 AM ET",
        "LONDON (Reuters) -",
        "Mumbai, India -",
        "NEW DELHI, Feb 1 (PTI)",
        "Advertisement",
        "Advertisement.",
        "We use cookies. Accept them to continue to the site.",
    ],
)
def test_boilerplate_on_the_same_line(junk):
    assert sentences_of(f"{junk} {NEWS['en']}") == sentences_of(NEWS["en"])


def test_a_caption_goes_and_a_title_stays():
    body = f"{NEWS['en']} Owners can swap them at any store until the end of the year, at no cost."
    body += " Nobody has been hurt."
    caption = "Photo Credit: Norvo\nThe X1 comes in three colours\n"
    assert sentences_of(caption + body) == sentences_of(body)
    for title in ("Norvo Recalls the X1\n", "Norvo recalls the X1\n\n"):
        assert sentences_of(title + body)[0] == title.strip()


@pytest.mark.parametrize(
    "news",
    [
        "Google will phase out third-party cookies in Chrome next year.",
        "Regulators fined Norvo for making it hard to reject cookies.",
        "By Monday the river had fallen by two metres.",
        "By 2030, India will have a billion smartphone users.",
        "Subscribers to Zentra will pay more from June.",
        "Advertisement spending fell for a third year.",
        "Share prices fell sharply in Tokyo.",
        "Copyright holders sued Norvo over its chatbot.",
        "March 3 has been set as the date of the election.",
        "NASA — the US space agency — has delayed its launch.",
        "Jane Doe, editor of the Daily Bugle, has resigned.",
        "Financial Services Authority (FSA) Chief Jane Doe has resigned.",
        "广告收入去年下降了三成。",
        "बारिश रुकी।",
    ],
)
def test_news_about_such_things_stays(news):
    assert sentences_of(news) == [news]


@pytest.mark.parametrize(
    ("article", "headline"),
    [
        ("Postponed.", "Postponed"),
        (
            "As reported by Norvo, a maker of security software, there was a breach that exposed "
            "the addresses of two million Zentra users.",
            "There was a breach that exposed the addresses of two million Zentra users",
        ),
        (
            "Norvo has opened a store in Pune, and the firm says that it hopes to […]",
            "Norvo has opened a store in Pune",
        ),
        (
            "LONDON (Reuters) - Norvo, a maker of cheap phones founded in Pune, on Monday recalled "
            "40,000 handsets (about 3% of sales) over a battery fault, sending its shares to their "
            "lowest level in two years.",
            "Norvo recalled 40,000 handsets over a battery fault",
        ),
        (
            "After months of bitter talks between the unions and the city, Dr. Asha Rao has agreed "
            "to lead the new transport authority, which will run all buses and trams from June.",
            "Dr. Asha Rao has agreed to lead the new transport authority",
        ),
        (
            "नई दिल्ली: बढ़ती महंगाई और कमजोर मांग को लेकर जारी चिंता के बीच रिजर्व बैंक ने शुक्रवार को "
            "रेपो दर में कटौती का ऐलान किया है, जिससे घर और कार के कर्ज सस्ते होने की उम्मीद है।",
            "रिजर्व बैंक ने रेपो दर में कटौती का ऐलान किया",
        ),
        (
            "Norvo ne somvar ko Bharat mein apna naya 5G phone launch kar diya hai aur company ka "
            "kehna hai ki iski bikri agle hafte se sabhi bade shehron mein shuru hogi.",
            "Norvo ne Bharat mein apna naya 5G phone launch kar diya",
        ),
        (
            "新华社北京3月5日电（记者 王小明）"
            "记者从市交通委获悉，市区地铁三号线将于下月正式开通运营，"
            "全长三十二公里，共设车站二十四座，预计每天运送乘客四十万人次。",
            "市区地铁三号线将于下月开通运营，全长三十二公里，共设车站二十四座",
        ),
    ],
)
def test_a_long_sentence_becomes_a_whole_clause(headliner, article, headline):
    assert headliner(article) == Headline(headline, "extractive")


@pytest.mark.parametrize(
    ("article", "kept"),
    [
        (
            "Norvo will close its large and profitable factory in the western city of Pune next "
            "spring, with the loss of 900 jobs, unless the state agrees to cut its power bills.",
            ("unless", "…"),
        ),
        (
            "Norvo has sacked its entire design team in Pune and Chennai, according to a viral "
            "post that the company and two former managers have called completely false.",
            ("false", "…"),
        ),
        (
            "Norvo will not sell its new folding phone in the European Union or the United "
            "Kingdom this year or next year despite strong demand from buyers there.",
            ("European Union",),
        ),
    ],
)
def test_shortening_does_not_change_the_claim(headliner, article, kept):
    assert any(part in headliner(article).text for part in kept)


@pytest.mark.parametrize("text", ["", "  \n", "https://example.org/a", "🎉", "We use cookies."])
def test_no_words_no_headline(headliner, text):
    assert headliner(text).to_dict() is None


PIECES = [
    *" ".join(NEWS.values()).split(),
    *'\n , . 。 ， । " ( ) — after said 的 手机 کتاب'.split(" "),
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=80), st.sampled_from([" ", ""])
)
def test_any_text_gets_one_line_of_at_most_20_words(headliner, pieces, gap):
    text = headliner(gap.join(pieces)).text
    assert text is None or (len(text.splitlines()) == 1 and text == text.strip())
    assert len((text or "").split()) <= 20
    assert len(words_of(text or "")) <= 20


def test_pipe_and_threads_give_what_a_call_does(headliner):
    texts = [*NEWS.values(), "", *NEWS.values()]
    alone = list(map(headliner, texts))
    assert list(headliner.pipe(iter(texts))) == alone
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(headliner, texts)) == alone


def test_bad_input_is_named(headliner):
    with pytest.raises(TypeError, match="many texts"):
        headliner.pipe("one")
    with pytest.raises(TypeError, match="text 1 is int"):
        list(headliner.pipe(["one", 2]))
    with pytest.raises(FeedtintError, match="100,000"):
        headliner("a" * 100_001)
