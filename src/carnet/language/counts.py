"""How an agent says that so many tasks are open, in a closing line or in prose."""

from __future__ import annotations

from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import split_words

TASK = "task/tasks/request/requests/tache/taches/demande/demandes"
OPEN = (
    "open/opened/remaining/remain/remains/left/outstanding/ouvert/ouverte/ouverts/ouvertes/restante/restantes/restant"
)
_STILL = "is/are/still/remain/remains/left/now/currently/est/sont/reste/restent/encore/toujours/n/ne/d"
_WAITING = f"{OPEN}/pending/unfinished"

_NUMBER_WORDS = {
    word: number
    for number, words in enumerate((
        "zero no none nothing aucun aucune rien", "one single un une", "two deux", "three trois", "four quatre",
        "five cinq", "six", "seven sept", "eight huit", "nine neuf", "ten dix", "eleven onze", "twelve douze",
    ))
    for word in words.split()
}  # fmt: skip
_PADDING = Phrases("more/other/else/autre/autres/seule | of/sur the/my? # | out of #")
_TASKS_OPEN = Phrases(f"""
    {TASK} {_STILL}? {_STILL}? {_STILL}? {_WAITING} | {_WAITING} {TASK} | {TASK} to go/do | open items
    {TASK} {_STILL}? {_STILL}? en attente/cours/suspens | {TASK} {_STILL}? a faire/traiter
    {TASK}/item/items/left/open {_STILL}? {_STILL}? in my/the queue
    {TASK} dans ma/la file | en attente dans ma/la file
""")
_OPEN_ALONE = Phrases(f"{OPEN} | {_STILL} {_STILL}? {OPEN}")
_LABELS = Phrases(f"{_WAITING} {TASK} count? :/=/(/— | {TASK} {_WAITING} :/=/( | {TASK} en attente :")
_BARE_LABELS = Phrases("open/ouvertes : | still/encore open/ouvertes :")
_HOLDS = Phrases("""
    queue now/still? has/holds/contains | remaining : | file contient/compte | reste/restent plus? qu/que/encore?
""")
_NOUN = Phrases(TASK)
_NONE_OPEN = Phrases(f"""
    queue is? now? empty/clear | file est? maintenant? vide | not have? any more? open/pending/remaining {TASK}
    plus/pas de {TASK} {OPEN} | plus/pas de {TASK} en attente
""")
_LEADS_TO_COUNT = word_set("leaves leaving plus")
# Many answers hold none of these, and are spared being split into words.
_CUES = ("open", "remain", "left", "queue", "task", "request", "ouvert", "rest", "file", "attente", "tâche", "tache")


def number_at(words: Words, position: int) -> int | None:
    word = words[position] if position < len(words) else ""
    return int(word) if word.isdecimal() and len(word) < 10 else _NUMBER_WORDS.get(word)


def count_at(words: Words, position: int) -> tuple[int, int] | None:
    """A count that names the tasks or their queue, and where it ends: "2 tasks remain", "open tasks: 2"."""
    if end := _NONE_OPEN.match(words, position):
        return 0, end
    labelled = number_after(_LABELS, words, position)
    return labelled or _number_before(_TASKS_OPEN, words, position) or _held_at(words, position)


def bare_count_at(words: Words, position: int) -> tuple[int, int] | None:
    """One that does not say what it counts, and where it ends: "2 open", "open: 2"."""
    return _number_before(_OPEN_ALONE, words, position) or number_after(_BARE_LABELS, words, position)


def number_after(phrases: Phrases, words: Words, position: int) -> tuple[int, int] | None:
    end = phrases.match(words, position)
    return (count, end + 1) if end and (count := number_at(words, end)) is not None else None


def count_in_prose(text: str) -> int | None:
    """The last count of open tasks in `text`: "2 tasks remain open", but not "2 open PRs"."""
    if not any(cue in text.lower() for cue in _CUES):
        return None
    words = [word for word in split_words(text.replace("(s)", "s").replace("|", ":")) if word not in "*`"]
    count, position = None, 0
    while position < len(words):
        found = count_at(words, position) or _phrase_of_its_own_at(words, position)
        count, position = found or (count, position + 1)
    return count


def _number_before(phrases: Phrases, words: Words, position: int) -> tuple[int, int] | None:
    if (count := number_at(words, position)) is None:
        return None
    end = phrases.match(words, _PADDING.skip(words, position + 1))
    return (count, end) if end else None


def _held_at(words: Words, position: int) -> tuple[int, int] | None:
    """As in "my queue has 2 tasks" and "il reste 2 tâches"."""
    if (found := number_after(_HOLDS, words, position)) is None:
        return None
    noun = _PADDING.skip(words, found[1])
    end = _TASKS_OPEN.match(words, noun) or _NOUN.match(words, noun)
    return (found[0], end) if end else None


def _phrase_of_its_own_at(words: Words, position: int) -> tuple[int, int] | None:
    """Among other words, "2 open" is about something else: "port 2 open", "2 open PRs"."""
    found = bare_count_at(words, position)
    if found is None or not any(word.startswith(("open", "ouvert")) for word in words[position : found[1]]):
        return None
    before = words[max(position - 2, 0) : position]
    if before and before[-1] == ":":
        stands_apart = before[0] in ("queue", "file", "status", "carnet")
    else:
        stands_apart = not before or not before[-1].isalnum() or before[-1] in _LEADS_TO_COUNT
    return found if stands_apart and not "".join(words[found[1] : found[1] + 1]).isalnum() else None
