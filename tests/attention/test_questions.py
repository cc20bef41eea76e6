"""When a question in the chat surfaces, and what closes it."""

import pytest

from carnet.core import events
from carnet.core.events import Listening
from carnet.store.history import History

NOTIFICATION = "<task-notification>The build finished.</task-notification>"


def test_a_closing_question_surfaces_after_ten_idle_minutes(world, desk, asked):
    world.clock.advance(minutes=9, seconds=58)
    assert desk.rows() == []
    world.clock.advance(seconds=2)
    [row] = desk.rows()
    assert (row["reason"], row["title"], row["task"]) == ("question", "Should the cache use Redis or Memcached?", 1)


def test_the_ten_minutes_start_when_the_turn_ends(world, desk, busy):
    busy.cli("ask", "Which cache?")
    world.clock.advance(minutes=8)
    busy.stop("Tell me which cache you want.\ncarnet: todo 1 · 1 open")
    world.clock.advance(minutes=8)
    assert desk.rows() == []
    world.clock.advance(minutes=2)
    assert [row["title"] for row in desk.rows()] == ["Which cache?"]


def test_cards_mode_shows_it_at_once_and_going_on_still_closes_it(world, desk, busy):
    world.cli("config", "mode", "cards")
    busy.cli("ask", "Which cache?")
    assert [row["quiet"] for row in desk.rows()] == [False]
    busy.shell("make test")
    assert desk.rows() == []


def test_the_agent_going_on_closes_it_even_once_it_has_surfaced(world, desk, asked):
    world.clock.advance(minutes=11)
    asked.prompt("continue")
    assert desk.reasons() == ["question"]
    asked.shell("cat README.md")
    assert (desk.rows(), desk.question().closing) == ([], "went_on")


@pytest.mark.parametrize(
    "go_on", [lambda agent: agent.shell("ls"), lambda agent: agent.stop("carnet: done 2 · 0 open")]
)
def test_another_request_closes_the_last_question_of_a_finished_task(desk, busy, go_on):
    busy.stop("Done. Should the cache use Redis or Memcached?\ncarnet: done 1 · 0 open")
    busy.prompt("Fix the typo in the README")
    go_on(busy)
    assert desk.question().closing == "went_on"


def test_one_whose_task_was_set_aside_surfaces_once_the_agent_is_idle_again(world, desk, asked):
    asked.prompt("Fix the typo in the README")
    for _ in range(3):
        world.clock.advance(minutes=6)
        asked.shell("cat README.md")
    asked.stop("Fixed.\ncarnet: done 2 · 1 open")
    asked.prompt("thanks")
    asked.stop("carnet: 1 open")
    world.clock.advance(minutes=9)
    assert desk.rows() == []
    world.clock.advance(minutes=1)
    assert desk.reasons() == ["question"]


def test_taking_its_task_up_again_closes_it(desk, asked):
    asked.prompt("Fix the typo in the README")
    asked.cli("done", 2)
    asked.cli("start", 1)
    asked.shell("make test")
    assert desk.question().closing == "went_on"


@pytest.mark.parametrize("closing", ["task_ended", "session_closed"])
def test_closing_with_its_task_or_session_is_in_the_history_once(world, asked, closing):
    if closing == "task_ended":
        world.cli("done", 1)
    asked.send(events.SessionEnded())
    with world.carnet.reading() as work:
        [entry] = History(work.db).of_kind("question.closed", 0, work.now)
    assert (entry.ref, entry.task_id, entry.actor, entry.detail) == (1, 1, "system", {"closing": closing})


@pytest.mark.parametrize(
    "not_going_on",
    [
        lambda agent: agent.shell("carnet list"),
        lambda agent: agent.shell("git push"),
        lambda agent: agent.shell("make test", subagent=True),
        lambda agent: (agent.stop("No closing line."), agent.shell("make test")),
        lambda agent: agent.send(events.Interrupted("Overloaded")),
    ],
    ids=["own verb", "denied call", "subagent", "stop retry", "error"],
)
def test_what_is_not_going_on(desk, busy, not_going_on):
    busy.cli("ask", "Which cache?")
    not_going_on(busy)
    assert desk.question().is_open


def test_notifications_neither_close_it_nor_put_it_off(world, desk, asked):
    for round_ in range(4):
        world.clock.advance(minutes=3)
        asked.prompt(NOTIFICATION, "machine")
        asked.shell("cat build.log")
        asked.stop(f"Build {round_} passed. Should the cache use Redis or Memcached?\ncarnet: 1 open")
    assert [row["count"] for row in desk.rows()] == [5]


def test_a_stop_retry_neither_buries_nor_doubles_it(desk, busy):
    assert busy.stop("Redis or Memcached?").decision == "block"
    busy.stop("I have filed it.\ncarnet: todo 1 · 1 open")
    assert (desk.question().is_open, desk.question().count, desk.question(2)) == (True, 1, None)


def test_one_that_surfaced_outlives_unrelated_work(world, desk, asked):
    world.clock.advance(minutes=11)
    asked.prompt("Fix the typo in the README")
    asked.shell("cat README.md")
    asked.stop("Fixed.\ncarnet: done 2 · 1 open")
    assert desk.reasons() == ["question"]
    asked.prompt("ok")
    assert desk.reasons() == ["question"]
    asked.prompt("redis")
    assert (desk.rows(), desk.question().closing) == ([], "chat")


def test_a_follow_up_filed_under_its_task_answers_it(world, desk, asked):
    world.clock.advance(minutes=11)
    asked.prompt("Take whatever the operations team already runs in staging")
    asked.stop("Noted.\ncarnet: merged 2 into 1 · 1 open")
    assert desk.question().closing == "chat"


def test_asking_back_is_not_moving_on(desk, asked):
    asked.prompt("What is the difference?")
    asked.stop("One persists.\ncarnet: answered 2 · 1 open")
    assert desk.question().is_open


def test_an_escalated_one_shows_at_once_and_outlives_other_work(desk, busy):
    busy.cli("ask", "Which account pays?", "--escalate")
    busy.shell("make test")
    assert desk.reasons() == ["escalated"]
    busy.send(events.SessionEnded())
    assert (desk.rows(), desk.question().closing) == ([], "session_closed")
    assert "unanswered" in desk.reasons("heads_up")


def test_the_end_of_its_task_closes_it_for_good(world, desk, asked):
    world.cli("done", 1)
    world.cli("reopen", 1)
    assert desk.question().closing == "task_ended"


@pytest.mark.parametrize(("ending", "closing"), [("Which cache?", None), ("I chose Redis.", "task_ended")])
def test_filing_its_task_closes_it_unless_that_same_answer_ends_on_it(desk, busy, ending, closing):
    busy.cli("ask", "Redis or Memcached?")
    busy.stop(f"{ending}\ncarnet: answered 1 · 0 open")
    assert desk.question().closing == closing


def test_it_follows_its_task_into_a_merge(world, desk, asked):
    world.cli("add", "Speed up the API")
    world.cli("merge", 1, 2)
    assert (desk.question().is_open, desk.question().task_id) == (True, 2)


@pytest.mark.parametrize(
    ("message", "closing", "tasks"),
    [
        ("Redis", "chat", 1),
        ("the second one please", "chat", 1),
        ("plutôt redis", "chat", 1),
        ("Use Redis, and add a health check for the worker", "chat", 2),
        ("Rename the config module", None, 2),
        ("Is Redis installed?", None, 2),
        ("ok", None, 1),
        ("merci", None, 1),
    ],
)
def test_what_a_message_does_to_it(desk, asked, message, closing, tasks):
    asked.prompt(message)
    assert (desk.question().closing, len(desk.titles())) == (closing, tasks)


@pytest.mark.parametrize(
    ("ending", "message", "tasks"),
    [
        ("Do you want me to add tests?", "yes", 2),
        ("Do you want me to add tests?", "add tests", 2),
        ("Do you want me to add tests?", "no thanks", 1),
        ("Anything else?", "changelog", 2),
        ("Which expiry suits you?", "go with one hour, as elsewhere", 2),
    ],
)
def test_an_answer_that_asks_for_work_is_still_a_task(desk, busy, ending, message, tasks):
    busy.stop(f"Done. {ending}\ncarnet: done 1 · 0 open")
    busy.prompt(message)
    assert (desk.question().closing, len(desk.titles())) == ("chat", tasks)


@pytest.mark.parametrize(
    ("ending", "message", "answer"),
    [
        ("Which cache?\n1. Redis\n2. Memcached", "2", "Memcached"),
        ("Is this right?\n- wrap the reads\n- expire them", "yes", "yes"),
    ],
)
def test_a_list_under_a_closing_question(desk, busy, ending, message, answer):
    busy.stop(f"{ending}\n\ncarnet: todo 1 · 1 open")
    busy.prompt(message)
    assert (desk.question().answer, len(desk.titles())) == (answer, 1)


@pytest.mark.parametrize(
    ("ending", "message", "tasks"),
    [
        ("Should I use Redis?", "Redis please", 1),
        ("Should I use Redis?", "yes", 1),
        ("Shall I use port 80?", "8080", 1),
        ("Should I also add tests?", "yes", 2),
    ],
)
def test_saying_how_to_do_an_open_task_makes_no_new_one(desk, busy, ending, message, tasks):
    busy.stop(f"{ending}\ncarnet: todo 1 · 1 open")
    busy.prompt(message)
    assert (desk.question().closing, len(desk.titles())) == ("chat", tasks)


def test_an_answer_that_proves_to_be_a_machines_reopens_it(desk, asked):
    asked.prompt("Redis", "unverified")
    asked.send(events.Sighting("Redis", "machine"))
    assert (desk.question().is_open, desk.question().answer) == (True, "")


def test_an_answer_from_elsewhere_wakes_the_agent_once(world, desk, busy):
    busy.cli("ask", "Which cache?", "--option", "Redis", "--option", "Memcached")
    busy.stop("Which cache do you want?\ncarnet: todo 1 · 1 open")
    world.cli("answer", "Q1", "2")
    woken = busy.send(Listening("listener"))
    assert (woken.decision, '"Memcached"' in woken.reason) == ("wake", True)
    assert "answered in your terminal" in world.cli("answer", "Q1", "Redis", status=1)
    busy.cli("answer", "Q1", "Redis", status=1)


def test_duplicates_fold(desk, busy):
    busy.cli("ask", "Which cache?")
    busy.shell("ls")
    busy.cli("ask", "which  CACHE ?", "--escalate")
    busy.cli("ask", "Which cache?")
    assert [(row["reason"], row["count"]) for row in desk.rows()] == [("escalated", 3)]


def test_the_same_words_on_a_later_task_are_a_new_question(desk, busy):
    busy.stop("Done. Shall I commit?\ncarnet: done 1 · 0 open")
    busy.prompt("Fix the typo in the README")
    busy.shell("cat README.md")
    busy.stop("Fixed. Shall I commit?\ncarnet: done 2 · 0 open")
    assert (desk.question(1).closing, desk.question(2).count) == ("went_on", 1)


def test_a_stored_answer_is_not_given_to_another_choice(world, busy):
    busy.cli("ask", "Which one?", "--option=Redis", "--option=Memcached")
    world.cli("answer", 1, "Redis")
    assert '"Redis"' in busy.cli("ask", "Which one?", "--option=Valkey", "--option=redis")
    assert "Q2 is noted" in busy.cli("ask", "Which one?", "--option=JSON", "--option=Pickle")


def test_one_question_at_a_time_with_six_options_at_most(world, desk, busy):
    assert "6 options" in busy.cli("ask", "Which?", *(f"--option={n}" for n in range(7)), status=1)
    busy.cli("ask", " ", status=1)
    world.cli("ask", "Who am I?", status=1)
    busy.cli("ask", "Which cache?")
    assert "One question at a time" in busy.cli("ask", "Which port?", status=1)
    busy.cli("ask", "Which account pays?", "--escalate")
    assert desk.question().closing == "replaced"


def test_three_questions_per_task_and_stored_answers(world, busy):
    for number, subject in enumerate(["cache", "port", "expiry"], 1):
        busy.cli("ask", f"Which {subject}?")
        world.cli("answer", number, f"the usual {subject}")
    assert "its 3 clarifying questions" in busy.cli("ask", "Which key?", status=1)
    assert "the usual port" in busy.cli("ask", "which port")
    busy.stop("carnet: done 1 · 0 open")
    busy.prompt("Add a second server")
    assert "the usual port" not in busy.cli("ask", "Which port?")


def test_a_script_that_did_not_ask_for_the_ledger_raises_none(world, desk):
    script = world.agent(headless=True)
    script.prompt("Summarise", "headless")
    script.stop("Anything else?")
    assert desk.question() is None


def test_deleting_the_task_erases_its_questions(world, desk, asked):
    world.cli("delete", 1, "--yes")
    assert desk.question() is None
