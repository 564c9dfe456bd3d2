"""Picks a text's emoji from the editor's rules, keywords, the model and the topic."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

from feedtint.emojis import catalogue, keywords, variety
from feedtint.emojis.tact import SOBER, Verdict
from feedtint.encoder.reading import Reading
from feedtint.errors import FeedtintError
from feedtint.options import Options
from feedtint.text.emoji import bare, find_emoji
from feedtint.text.phrases import Phrases
from feedtint.text.words import split
from feedtint.tint import Reason

SURE = 0.5
"""Below this score, a keyword that suits the topic goes ahead of the model's choice."""
PLAUSIBLE = 0.06
"""Below this score, the model's emoji is a guess."""
NEAR_THE_BEST = 0.25
PLAUSIBLE_IF_GRAVE = 0.02
PLAUSIBLE_IN_POST = 0.015
# What a score is multiplied by.
NAMED, THE_SPORT, UNHELPFUL, FIGURATIVE, FAR_FETCHED = 1.5, 2.0, 0.5, 0.7, 0.05
ONE_SPORT = 0.6
"""The share of all sports' scores that settles which sport a story is about."""

# In these stories an animal, a plant or a food is a team's or a place's name.
NEVER_LITERAL = ("sport", "conflict")
# Beside a person these are slurs or party badges, so the text must name the thing itself.
ONLY_BY_NAME = frozenset("🐒 🐵 🦍 🦧 🐷 🐖 🐽 🐀 🐍 🫏 🐘 🍌 🍉".split())
# These fit many stories and tell the subject of none.
ABSTRACT = frozenset("🔄 ❓ 🚫 🚪 📋 🆚 ❌ ✅ 📅 🗓️ ⏳ 🔴 🔵 ✨ 👀 🏆 🏅 🏟️".split())
VAGUE = frozenset("🐾 🍽️ 🌱 🌿 🏟️ 🏅 🎵 🎶".split())
NAMED_IN_POST = 3.0
# The training tweets were gathered by searching for 43 emoji. These are several times as common in
# all of them as in those found by the other searches.
INFLATION = dict.fromkeys("🤔 😅 👀 💀 😉 😎 🥳 🥹 ☺️".split(), 0.6)
INFLATION |= dict.fromkeys("😤 😡 🥲 🫠 😋 🫡 😇 ✅ 🐰 🐣 🐇 🥚".split(), 0.4)
INFLATION |= dict.fromkeys("😨 🥵 👉 ✔️ 🍳 👻".split(), 0.15)
# These are truly common, and say little.
INFLATION |= dict.fromkeys("😭 😂 🤣".split(), 0.5)


class Chooser:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._refused = catalogue.refused(options.ban, options.max_emoji_version)
        entries = list(keywords.entries())
        self._keywords = Phrases(entries, in_compounds=False)
        self._kinds = {keyword.emoji: keyword.kind for _, keyword in entries}
        rules = [(word, _rule(word, emoji)) for word, emoji in options.rules.items()]
        self._rules = Phrases(rules, in_compounds=True)

    def choose(
        self, text: str, words: Sequence[str], reading: Reading, verdict: Verdict, *, post: bool
    ) -> list[Reason]:
        """Return a post's own emoji, or else the subjects and then the reader's emotion.

        Tact has the last word on each.
        """
        options = self._options
        seen = set(map(bare, find_emoji(text)))

        def printable(reasons: Iterable[Reason]) -> Iterator[Reason]:
            for reason in reasons:
                emoji = self._allowed_form(reason, text, verdict)
                # A varied emoji also uses up the one it stands for.
                used = {bare(one) for one in (emoji, reason.emoji) if one}
                if emoji and seen.isdisjoint(used):
                    seen.update(used)
                    yield replace(reason, emoji=emoji)

        ruled = (Reason(x, "rule", (word,)) for word, xs in self._rules.find(words) for x in xs)
        first = chain(ruled, self._of_house(words, reading, "house"))
        felt = self._of_house(words, reading, "house_emotion") if options.emotion else ()
        if post:
            own = self._of_writer(words, reading, verdict)
            return list(islice(printable(chain(first, felt, own)), options.count or 1))
        subjects = printable(chain(first, self._subjects(words, reading, verdict)))
        chosen = list(islice(subjects, 1)) or list(
            islice(printable(_fallback(reading, verdict)), 1)
        )
        if "house_emotion" not in reading or verdict.level == "grave":
            felt = self._emotion(reading, verdict)
        emotion = list(islice(printable(felt), options.count != 1))
        if options.count:
            chosen += islice(subjects, max(0, options.count - len(chosen) - len(emotion)))
        return chosen + emotion if chosen else []

    def _allowed_form(self, reason: Reason, text: str, verdict: Verdict) -> str | None:
        assert reason.emoji
        forms = [reason.emoji]
        if self._options.variety and reason.source != "rule":
            forms = variety.alternatives(reason.emoji, text, self._options.seed)
        return next((x for x in forms if bare(x) not in self._refused and verdict.allows(x)), None)

    def _of_house(self, words: Sequence[str], reading: Reading, key: str) -> Iterator[Reason]:
        """Yield a house style's best emoji, and those near it, unless they are guesses."""
        scores = reading.get(key, {})
        for emoji, score in scores.items():
            if score < max(PLAUSIBLE, NEAR_THE_BEST * max(scores.values())):
                break
            if emoji not in ONLY_BY_NAME or any(
                keyword.emoji == emoji for _, keyword in self._keywords.find(words)
            ):
                yield Reason(emoji, "house", ())

    def _of_writer(
        self, words: Sequence[str], reading: Reading, verdict: Verdict
    ) -> Iterator[Reason]:
        """Yield what a post's writer might add, best first."""
        names = {keyword.emoji for _, keyword in self._keywords.find(words)}
        grave = verdict.level == "grave"
        # Where the alarm is probably false, no emoji is better than a broken heart.
        sure = reading["gravity"]["grave"] >= SURE
        least = PLAUSIBLE if grave and not sure else PLAUSIBLE_IN_POST
        sorrowful = grave or reading["sentiment"]["negative"] >= SURE
        weighed = {
            emoji: score * (NAMED_IN_POST if emoji in names else INFLATION.get(emoji, 1))
            for emoji, score in reading["emoji"].items()
            if score >= least
            and (emoji in names or emoji not in ONLY_BY_NAME)
            and (emoji in names or sorrowful or bare(emoji) not in SOBER)
        }
        yield from (Reason(one, "model", ()) for one in sorted(weighed, key=lambda x: -weighed[x]))
        if sure:
            yield Reason("😔", "tact", ())

    def _subjects(
        self, words: Sequence[str], reading: Reading, verdict: Verdict
    ) -> Iterator[Reason]:
        """Yield the possible subjects, best first."""
        topic = next(iter(reading["topic"]))
        named = self._keywords.find(words)
        names = {keyword.emoji for _, keyword in named}
        scores = self._weighed(reading["emoji"], topic, names)
        if verdict.level == "grave":
            # A tragedy's sober emoji goes before its country's flag. Where the alarm is probably
            # false, no emoji is better than an ill-fitting siren.
            sure = reading["gravity"]["grave"] >= SURE
            least = PLAUSIBLE_IF_GRAVE if sure else PLAUSIBLE
            plausible = [one for one, score in scores.items() if score >= least]
            plausible.sort(key=lambda one: sure and catalogue.is_flag(one))
            yield from (Reason(one, "model", ()) for one in plausible)
            return

        literal = [(p, one) for p, one in named if topic in keywords.LITERAL_IN[one.kind]]
        best, best_score = next(iter(scores.items()))
        if best not in names and (best_score < SURE or best in VAGUE):
            for phrase, keyword in literal:
                # Most headlines that name a country are about something else.
                if keyword.kind != "country" or best_score < PLAUSIBLE:
                    yield Reason(keyword.emoji, "keyword", (phrase,))
        yield from (Reason(one, "model", ()) for one, score in scores.items() if score >= PLAUSIBLE)
        yield from (Reason(keyword.emoji, "keyword", (phrase,)) for phrase, keyword in literal)

    def _weighed(
        self, scores: Mapping[str, float], topic: str, names: set[str]
    ) -> dict[str, float]:
        """Favour what the text names and what tells most; best first."""
        countries = any(map(catalogue.is_flag, names))
        sports = sum(
            score
            for emoji, score in scores.items()
            if self._kinds.get(emoji) == "sport" and emoji not in ABSTRACT
        )
        weighed = {}
        for emoji, score in scores.items():
            kind = self._kinds.get(emoji)
            if emoji in ONLY_BY_NAME and emoji not in names and topic != "animals":
                score = 0
            elif kind in ("animal", "plant", "food") and topic not in keywords.LITERAL_IN[kind]:
                score *= FAR_FETCHED if topic in NEVER_LITERAL else FIGURATIVE
            elif emoji in names:
                score *= NAMED
            elif emoji in ABSTRACT or (kind == "country" and countries):
                score *= UNHELPFUL
            elif kind == topic == "sport":
                # The wrong sport is worse than a trophy, so one sport must stand out.
                score *= THE_SPORT if score >= ONE_SPORT * sports else UNHELPFUL
            weighed[emoji] = score
        return dict(sorted(weighed.items(), key=lambda pair: -pair[1]))

    def _emotion(self, reading: Reading, verdict: Verdict) -> Iterator[Reason]:
        label, score = next(iter(reading["reader_emotion"].items()))
        wanted = self._options.emotion and score >= self._options.emotion_threshold
        # Beside a tragedy, even a sad face is too familiar.
        if wanted and label in catalogue.EMOTIONS and verdict.level != "grave":
            yield Reason(catalogue.EMOTIONS[label], "emotion", ())


def _fallback(reading: Reading, verdict: Verdict) -> Iterator[Reason]:
    yield Reason(catalogue.TOPICS[next(iter(reading["topic"]))], "topic", ())
    if verdict.level == "grave" and reading["gravity"]["grave"] >= SURE:
        yield Reason("⚠️", "tact", ())


def _rule(word: str, emoji: str) -> list[str]:
    if not split(word):
        raise FeedtintError(f"rules: {word!r} holds no word to match")
    parsed = catalogue.parse(emoji, f"the rule for {word!r}")
    if catalogue.LEWD_OR_INSULTING.intersection(map(bare, parsed)):
        raise FeedtintError(
            f"the rule for {word!r}: {emoji} can read as lewd or insulting and is never printed; "
            "choose another"
        )
    return parsed
