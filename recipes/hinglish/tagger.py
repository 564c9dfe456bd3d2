"""Fits the word tagger: seeded from word lists, then re-estimated on Hinglish with no tags."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
import wordfreq

from feedtint.hinglish.tagger import BORROWED, ENGLISH, HINDI, STATES, Tagger, key_of
from recipes.hinglish import chat, sources
from recipes.hinglish.alignment import Pair
from recipes.hinglish.smoothing import cost, fit

FAMILIAR = 1.5e-6
"""A word this frequent in English is English, unless a list of Hindi words or names has it."""
LISTED = 4e-7
MOST_BORROWED = 3e-4
"""The words that English uses most are not those that Hindi borrows most."""
PRIOR_WORDS = 100_000
"""The word lists weigh as much as so many words of text."""
ROUNDS = 3
FIRST_MOVES = ((0.96, 0.01, 0.03), (0.02, 0.3, 0.68), (0.02, 0.15, 0.83), (0.4, 0.15, 0.45))
_WORD = re.compile(r"\b[A-Za-z]+(?:['’][A-Za-z]+)?\b")


def train(texts: Sequence[str], spellings: Counter[Pair], sung: set[str]) -> dict[str, Any]:
    """`sung` holds the words of song lyrics, few of which are loanwords."""
    typed = [words for text in texts if (words := _WORD.findall(text))]
    sentences = [list(map(key_of, words)) for words in typed]
    counts = Counter(word for words in sentences for word in words)
    english = {w: p for w, p in wordfreq.get_frequency_dict("en").items() if _WORD.fullmatch(w)}
    english |= {word: max(english.get(word, 0), 1e-5) for word in sources.listed("english")}
    names = set(sources.listed("names"))
    both = {roman for roman, _ in chat.listed() + chat.readings()}
    both |= names | set(sources.listed("homographs"))
    only_english = {word for word, share in english.items() if share > FAMILIAR} - both
    only_english -= {
        w for w in sung | _unusual(spellings, only_english) if english.get(w, 0) < 1e-5
    }
    hindi: Counter[str] = Counter()
    for (roman, _), probability in spellings.items():
        if roman not in only_english:
            hindi[roman] += probability
    for name in names:
        hindi[name] = max(hindi[name], 2 * english.get(name, 0), 1e-5)

    common = [word for word, share in english.items() if share > LISTED]
    unheard = [word for word in [*hindi, *counts] if english.get(word, 0) < 5e-8]
    letters = {
        "english": fit(common, least=(1, 1, 2, 3)),
        "hindi": fit([w for w in unheard if w in hindi or counts[w] > 1], least=(1, 1, 2, 3)),
    }
    guesser = Tagger({}, moves=(), **letters)
    words = sorted({*counts, *common, *hindi})
    guessed = np.array([guesser.by_letters(word)[:3] for word in words])
    prior = np.exp(-guessed / 10)
    for row, word in zip(prior, words, strict=True):
        share = english.get(word, 0)
        row[ENGLISH] += share
        row[BORROWED] += min(share * 2, MOST_BORROWED) * (0.2 if word in both else 1)
        row[HINDI] = row[HINDI] * (0.02 if word in only_english else 1) + hindi[word]

    index = {word: number for number, word in enumerate(words)}
    # Left free, a state drifts towards the other language's words that often stand in its text.
    fixed = np.zeros(prior.shape, bool)
    fixed[:, HINDI] = [word in only_english for word in words]
    fixed[prior[:, HINDI] > 5 * prior[:, BORROWED], :HINDI] = True
    emissions, moves = _estimate([[index[w] for w in one] for one in sentences], prior, fixed)
    # Only text that has both cases shows which words are names.
    cased = Counter(word for one in typed if not "".join(one[1:]).islower() for word in one[1:])
    table = {}
    for word, row, guess in zip(words, emissions, guessed, strict=True):
        costs = [cost(one) for one in row]
        if word in names:
            # With one cost in every state, a name leaves the choice to its neighbours.
            table[word] = [costs[HINDI]] * len(STATES) + [1]
        elif counts[word] > 2 or _differs(costs, guess) or english.get(word, 0) > 1e-5:
            ordinary = cased[word] > 3 + 2 * cased[word.title()] or word in only_english
            table[word] = [*costs, int(not ordinary)]
    return {
        "words": table,
        "moves": [[cost(one) for one in row] for row in moves],
        **{name: asdict(model) for name, model in letters.items()},
    }


def _unusual(spellings: Counter[Pair], english: set[str]) -> set[str]:
    """The spellings of words that are no loanwords, as their usual spelling shows."""
    usual = {native: roman for (roman, native), _ in reversed(spellings.most_common())}
    return {
        roman
        for (roman, native), probability in spellings.items()
        if roman in english and usual[native] not in english and probability > 1e-5
    }


def _differs(costs: Sequence[int], guess: Sequence[int]) -> bool:
    """A word needs no entry where its letters say as much."""
    known, guessed = (np.clip(one[HINDI] - one[BORROWED], -50, 50) for one in (costs, guess))
    return abs(known - guessed) > 10


def _estimate(
    sentences: Sequence[Sequence[int]], prior: np.ndarray, fixed: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Baum-Welch, with the prior as made-up counts."""
    by_length: Mapping[int, list] = {len(one): [] for one in sentences}
    for sentence in sentences:
        by_length[len(sentence)].append(sentence)
    emissions, moves = prior, np.array(FIRST_MOVES)
    for _ in range(ROUNDS):
        counts, moved = np.zeros_like(prior), np.zeros_like(moves)
        for batch in by_length.values():
            words = np.array(batch).T
            states = _forward_backward(emissions[words], moves, moved)
            np.add.at(counts, words, states)
        emissions = (counts + PRIOR_WORDS * prior) / (counts.sum(0) + PRIOR_WORDS)
        emissions[fixed] = prior[fixed]
        moves = moved / moved.sum(1, keepdims=True)
    return emissions, moves


def _forward_backward(likelihoods: np.ndarray, moves: np.ndarray, moved: np.ndarray) -> np.ndarray:
    """Return the probability of each state by position and sentence, and add to `moved`."""
    steps, reached = moves[: len(STATES)], moves[-1]
    states = np.empty_like(likelihoods)
    for position, likelihood in enumerate(likelihoods):
        states[position] = reached * likelihood / (reached * likelihood).sum(1, keepdims=True)
        reached = states[position] @ steps
    for position in reversed(range(len(states) - 1)):
        gain = states[position + 1] / (states[position] @ steps)
        pairs = states[position][:, :, None] * steps * gain[:, None, :]
        moved[: len(STATES)] += pairs.sum(0)
        states[position] = pairs.sum(2)
    moved[-1] += states[0].sum(0)
    return states
