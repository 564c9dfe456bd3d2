import pytest

from feedtint.dedupe import find_stories

ONE_EVENT = [
    (
        "Norvo to buy Zentra in $4 billion chip deal",
        "Chipmaker Zentra agrees to $4 billion takeover by Norvo",
    ),
    (
        "Ferry sinks off Lombok, dozens of passengers missing",
        "Dozens missing after passenger ferry capsizes near Lombok",
    ),
    (
        "केरल में भूस्खलन से कई लोगों की मौत, बचाव कार्य जारी",
        "केरल भूस्खलन: बचाव अभियान जारी, कई लोगों की जान गई",
    ),
    (
        "Mumbai mein bhari barish se local train seva thap",
        "Bhari barish ke karan Mumbai ki local train band",
    ),
    ("台风登陆广东，多地停课停运", "广东多地因台风登陆宣布停课"),
]
TWO_EVENTS = [
    (
        "Strong earthquake shakes northern Japan",
        "Powerful earthquake strikes off the coast of Chile",
    ),
    ("Oil prices rise on supply fears", "Oil prices fall as supply fears ease"),
    ("Senate passes rural broadband bill", "Senate rejects rural broadband bill"),
    ("Union will join the rail strike", "Union will not join the rail strike"),
    ("Arsenal beat Chelsea in London derby", "Liverpool sign Brazilian striker for record fee"),
    ("दिल्ली में सोने की कीमत बढ़ी", "दिल्ली में सोने की कीमत घटी"),
    ("佳能A495相机最新报价760元", "佳能A3300相机最新售价1180元"),
    ("山西一煤矿发生事故造成三人受伤", "云南一煤矿发生事故造成三人受伤"),
]


def test_each_event_is_one_story_among_the_others():
    firsts, seconds = zip(*ONE_EVENT, strict=True)
    assert find_stories(firsts + seconds) == [*range(len(firsts))] * 2


@pytest.mark.parametrize("pair", TWO_EVENTS)
def test_events_of_one_topic_stay_apart(pair):
    assert find_stories(pair) == [0, 1]


def test_copies_follow_their_story_and_blank_rows_have_none():
    first, second = ONE_EVENT[0]
    texts = ["", first, "🎉", second, f"RT @wire: {second}", ""]
    assert find_stories(texts) == [0, 1, 2, 1, 1, 5]
    assert find_stories([]) == []
