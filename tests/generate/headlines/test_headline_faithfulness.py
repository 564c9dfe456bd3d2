import pytest

from feedtint.generate.headlines.abstractive import Draft, best
from feedtint.generate.headlines.faithful import Article

DEAL = "Norvo has bought Zentra for $5 billion, while Kivo cut 300 jobs, the companies said."
SUIT = "Zentra was sued by Norvo on Monday over patents. Kivo declined to comment."
CRASH = "A bus crash near Pune killed 3 people and injured 12 others, police said."
PHONES = (
    "Samsung launched the Galaxy M02 in India at Rs 6,999 with a 5,000mAh battery. "
    "It competes with the OnePlus Nord 2, which has 8GB of RAM."
)
PLANS = "Norvo will not sell the X1 in Europe, but it plans to open a store in Delhi."
RUMOUR = "Norvo may buy Zentra, people close to the talks said."
DENIAL = "Norvo denied that it is planning to close its Pune factory."
DOG = "A dog bit a postman in Leeds on Friday. Police arrested the owner."
SHARES = "Norvo's profit rose 8% last year. Zentra's revenue fell 2.5% over the same period."
ASIDE = "After Orla's complaint, Norvo India, which owns Kivo, sued Zentra India."
TRADE = "India's arms orders from the US rose in 2020. Boeing has been overtaken by Airbus."
RIVALS = "Samsung rival OnePlus has cut prices. Norvo announced a deal with Zentra."
CLAIM = "Norvo said Zentra stole its designs, and Kivo thanked Orla for the warning."


@pytest.mark.parametrize(
    ("article", "headline"),
    [
        (DEAL, "Norvo buys Zentra for $5 billion"),
        (DEAL, "Norvo acquires Zentra as Kivo cuts 300 jobs"),
        (DEAL, "Zentra bought by Norvo for $5 bn"),
        (SUIT, "Norvo sues Zentra over patents"),
        (SUIT, "Zentra sued over patents"),
        (CRASH, "3 killed, 12 injured in bus crash near Pune"),
        (CRASH, "Bus crash near Pune kills 3"),
        (PHONES, "Samsung Galaxy M02 with 5000mAh battery launched in India at Rs 6,999"),
        (PHONES, "Samsung's Galaxy M02 launches in India"),
        (PLANS, "Norvo won't sell the X1 in Europe"),
        (PLANS, "Norvo to open store in Delhi"),
        (RUMOUR, "Norvo could buy Zentra"),
        (DENIAL, "Norvo denies plan to close Pune factory"),
        (ASIDE, "Norvo India sues Zentra India"),
        (TRADE, "Airbus overtakes Boeing"),
        (DOG, "Dog bites postman in Leeds"),
        (SHARES, "Norvo profit rises 8% as Zentra's revenue falls 2.5%"),
        (CLAIM, "Norvo says Zentra stole its designs"),
    ],
)
def test_a_true_headline_passes(article, headline):
    assert Article(article).fault(headline) is None


@pytest.mark.parametrize(
    ("article", "headline", "fault"),
    [
        (DEAL, "Norvo buys Zentra for $6 billion", "number"),
        (DEAL, "Norvo buys Zentra for $5 million", "word"),
        (DEAL, "Norvo buys Zentra for £5 billion", "unit"),
        (DEAL, "Norvo buys Zentra for $5", "unit"),
        (DEAL, "Kivo cuts 30 jobs", "number"),
        (DEAL, "Norvo buys two companies", "number"),
        (DEAL, "Google buys Zentra", "name"),
        (DEAL, "Norvo buys Zentra in china", "word"),
        (DEAL, "Zentra buys Norvo for $5 billion", "who did what"),
        (DEAL, "Zentra Bought Norvo For $5 Billion", "who did what"),
        (DEAL, "Norvo bought by Zentra", "who did what"),
        (DEAL, "Norvo cuts 300 jobs", "who did what"),
        (DEAL, "Norvo buys Kivo", "who did what"),
        (DEAL, "Kivo buys Zentra", "who did what"),
        (DEAL, "Norvo does not buy Zentra", "negation"),
        (SUIT, "Zentra sues Norvo over patents", "who did what"),
        (SUIT, "Zentra sues over patents", "who did what"),
        (SUIT, "Norvo sued over patents", "who did what"),
        (SUIT, "Kivo sues Zentra", "who did what"),
        (CRASH, "12 killed in bus crash near Pune", "number"),
        (CRASH, "Bus crash near Pune kills 12", "number"),
        (CRASH, "Bus crash near Pune injures 3", "number"),
        (PHONES, "Samsung's OnePlus launches in India", "owner"),
        (PHONES, "Samsung Nord 2 launched in India", "name"),
        (PHONES, "Samsung launches Galaxy 2", "name"),
        (PHONES, "OnePlus launches Galaxy M02", "who did what"),
        (PLANS, "Norvo will sell the X1 in Europe", "negation"),
        (PLANS, "Norvo won't open a store in Delhi", "negation"),
        (PLANS, "Norvo opens store in Delhi", "future"),
        (RUMOUR, "Norvo buys Zentra", "doubt"),
        (DENIAL, "Norvo to close Pune factory", "negation"),
        (ASIDE, "Zentra India sues Norvo India", "who did what"),
        (ASIDE, "Orla sues Zentra", "who did what"),
        (ASIDE, "Kivo sues Zentra", "who did what"),
        (TRADE, "US arms orders from India rise", "who did what"),
        (TRADE, "Airbus is overtaken by Boeing", "who did what"),
        (TRADE, "Boeing overtakes Airbus", "who did what"),
        (RIVALS, "Samsung's OnePlus cuts prices", "owner"),
        (RIVALS, "Norvo's Zentra announces deal", "owner"),
        (DOG, "Postman bites dog in Leeds", "who did what"),
        (SHARES, "Norvo's profit falls 8%", ""),
        (SHARES, "Zentra's profit rises 8%", "owner"),
        (SHARES, "Norvo's profit rises 2.5%", "number"),
        (CLAIM, "Norvo stole Zentra designs", ""),
        (CLAIM, "Orla thanks Kivo for the warning", "who did what"),
    ],
)
def test_a_false_headline_is_named(article, headline, fault):
    assert (Article(article).fault(headline) or "passed").startswith(fault or ("who", "number"))


def test_the_likeliest_faithful_draft_wins():
    drafts = [
        Draft("Norvo has bought Zentra", -0.9),
        Draft("Zentra buys Norvo for $5 billion", -0.1),
        Draft("Norvo buys Zentra for", -0.1),
        Draft("Norvo buys buys Zentra", -0.1),
        Draft("Norvo buys Zentra for $5 billion", -0.5),
    ]
    assert best(drafts, DEAL) == "Norvo buys Zentra for $5 billion"
    assert best(drafts[1:4], DEAL) is None


def test_a_headline_starts_with_a_capital():
    assert best([Draft("dog bites postman in Leeds", 0)], DOG) == "Dog bites postman in Leeds"


def test_a_draft_of_21_words_is_refused():
    text = " ".join(f"{one}{other}ing" for one in "bdf" for other in "aeiouyr")
    assert best([Draft(text, 0)], text) is None
    assert best([Draft(text.rpartition(" ")[0], 0)], text)
