"""Whether a typed message answers a question, and which option it picks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from carnet.language.answers import only_answers
from carnet.language.phrases import Phrases, word_set
from carnet.language.replies import is_acknowledgement, read_reply
from carnet.language.words import DETERMINERS, is_word, split_words
from carnet.store.questions import Question

# only: it asks for nothing else. also: it answers, and may hold a request too.
Answers = Literal["only", "also", "no"]

_READ = 2000
_OR = word_set("or ou")
_YES_NO = word_set("yes yeah yep no nope oui ouais non")
_OPENS_ANSWER = Phrases("""
    yes/yeah/yep/no/nope/oui/ouais/non | use/take/pick/choose/prends/utilise/choisis | go with/for | make it
    i would? prefer | je prefere | i do not care/mind | peu importe | va pour | pars sur
""")
_SHOULD_I = Phrases("should i/we | dois je | faut il")
_MORE_WORK = word_set("also too well aussi egalement")
_RECOMMENDED = word_set("recommended recommande recommandee")
_PLAIN = DETERMINERS | _RECOMMENDED | _OR | word_set("""
    what which when where should shall would could want like need with from have does will also then than there into
    make please about just instead use and for you to it in on of is do i we me anything else next now
    quel quelle quels quelles veux voulez dois faut pour avec dans aussi sont fais faire plutot que je tu vous de et est
    autre chose ensuite
""")  # fmt: skip


def how_it_answers(text: str, question: Question, *, directly: bool) -> Answers:
    """`directly`: it is the first thing that the person says after the question. Later, it must name its subject."""
    words = split_words(text[:_READ])
    if not words or words[-1] == "?":
        return "no"
    names_choice = bool(chosen_option(text, question.options)) or not _alternatives(question).isdisjoint(words)
    if is_acknowledgement(text) and not names_choice:
        return "only" if directly and _takes_yes_or_no(question) and read_reply(text).verdict != "other" else "no"
    subject = key_words(question.text)
    shared = len(set(words).intersection(subject))
    if only_answers(text, question.text, question.options) and (directly or names_choice or shared):
        # What follows "Anything else?" is a request, however short.
        return "only" if subject or question.options else "also"
    return "also" if shared >= 2 or (directly and (names_choice or _OPENS_ANSWER.match(words))) else "no"


def asks_how(question: Question) -> bool:
    """Whether it asks how to do the task ("Should I use Redis?") and offers nothing more ("Should I also test it?")."""
    words = split_words(question.text)
    return _SHOULD_I.found_in(words) and _MORE_WORK.isdisjoint(words)


def chosen_option(text: str, options: Sequence[str]) -> str | None:
    """The one option whose words the text holds."""
    words = set(split_words(text[:_READ]))
    named = [option for option in options if (own := _label(option)) and set(own) <= words]
    return named[0] if len(named) == 1 else None


def as_option(text: str, options: Sequence[str]) -> str:
    """The option that the text spells, or gives the number of; else the text itself."""
    spelled = [option for option in options if option == text] or [
        option for option in options if _label(option) and _label(option) == _label(text)
    ]
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    # Where the options are numbers themselves, a number is a value.
    by_number = None if any(option[:1].isdigit() for option in options) else numbered.get(text.strip())
    return spelled[0] if len(spelled) == 1 else by_number or text


def recommended_option(options: Sequence[str]) -> str | None:
    def is_recommended(option: str) -> bool:
        pairs = pairwise(["", *split_words(option)])
        return any(word in _RECOMMENDED and before not in ("not", "non", "pas") for before, word in pairs)

    marked = list(filter(is_recommended, options))
    return marked[0] if len(marked) == 1 else None


def key_words(text: str) -> list[str]:
    """Those that say what a question is about, each once."""
    return list(dict.fromkeys(word for word in split_words(text) if len(word) > 2 and word not in _PLAIN))


def _label(option: str) -> list[str]:
    return [word for word in split_words(option[:_READ]) if is_word(word) and word not in _RECOMMENDED]


def _alternatives(question: Question) -> set[str]:
    """The words on each side of an "or"."""
    words = [word for word in split_words(question.text) if word in _OR or (is_word(word) and word not in _PLAIN)]
    return {word for pair in pairwise(words) if not _OR.isdisjoint(pair) for word in pair} - _OR - {"not", "pas"}


def _takes_yes_or_no(question: Question) -> bool:
    # A list under an answer's last question may be steps to agree to, not a choice.
    if question.options and question.source != "answer":
        return any(not _YES_NO.isdisjoint(split_words(option)[:1]) for option in question.options)
    return len(_alternatives(question)) < 2
