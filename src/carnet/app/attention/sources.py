"""Every row that could stand in the inbox, from each subject, before ageing and folding."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from carnet.attention import digest
from carnet.attention.rows import Gesture, Row
from carnet.core.text import shorten
from carnet.core.times import DAY
from carnet.language.answers import named_cards
from carnet.language.translation import mark, tr, tr_count
from carnet.ledger.views import forgotten
from carnet.sessions.lifetime import is_alive
from carnet.sessions.work import Work
from carnet.store.cards import Card, Cards, Line, Lines
from carnet.store.inbox import InboxTasks
from carnet.store.outbox import Outbox
from carnet.store.questions import Question, Questions
from carnet.store.secrets import SecretRequests
from carnet.store.sessions import Session, Sessions, Turns
from carnet.store.tasks import Task
from carnet.vault.secrets import command_to_give

# Forgotten and finished tasks are news, of which the board has the rest. What needs the person is never cut.
MOST_NEWS = 200
_LONGEST_TITLE = 200
_WHY = {
    "dialog": mark("The agent is stopped on this question, in its own dialog."),
    "permission": mark("The agent's own permission prompt is open in its terminal."),
    "escalated": mark("The agent cannot settle this without you."),
    "question": mark("The agent asked this and has had no answer."),
    "unanswered": mark("The session closed before this was answered."),
    "let_go": mark("Its agent stopped without filing it."),
    "abandoned": mark("Its session ended and nobody has taken it over."),
    "never_started": mark("Nobody has started it for over a day."),
}
_ALERTS = {
    "green_light": mark("A green light spares a card until it is used up, expires or is revoked."),
    "tampering": mark("An agent tried to get round Carnet."),
    "forbidden": mark("An agent tried something that no card can allow."),
    "observed": mark("The gate only observes in this project."),
    "stop_let_go": mark("Carnet let it stop after two reminders."),
    "run_failed": mark(
        "Its task is back in the queue. `carnet runs` lists the run, and `carnet log` shows its output."
    ),
}


class Sources:
    """Reads what has moved since `horizon`."""

    def __init__(self, work: Work, horizon: float) -> None:
        self.work = work
        self.horizon = horizon
        self.tasks = InboxTasks(work.db)
        self.session = cache(Sessions(work.db).find)

    def rows(self) -> Iterator[Row]:
        cards = list(map(self._card, Cards(self.work.db).open(self.horizon)))
        yield from cards
        yield from filter(None, map(self._question, Questions(self.work.db).unanswered(self.horizon - DAY)))
        yield from self._blocked({row.ref for row in cards if not row.filed})
        yield from self._secrets()
        alerts = list(self._alerts())
        yield from self._forgotten({row.task_id: row.at for row in alerts if row.section == "errors"})
        yield from alerts
        yield from self._digest()
        yield from self._finished()

    def _question(self, question: Question) -> Row | None:
        work, session = self.work, Sessions(self.work.db).get(question.session_id)
        reason = question_reason(question)
        since = question.asked_at if work.settings.mode == "cards" else question.shown_at
        if question.closing == "session_closed" or not is_alive(session, work.now):
            if not question.escalated:
                return None
            reason = "unanswered"
        elif since > work.now or (question.closing == "dismissed" and question.dialog_key):
            return None
        reachable = not question.on_screen or work.hosts.profile(session.host).answers_dialogs
        options = question.options if reachable and reason != "unanswered" else ()
        # An agent that notifications keep waking ends each answer on much the same question.
        own_key = (
            f"{session.id}:{question.task_id}" if question.source == "answer" and question.task_id else question.id
        )
        return Row(
            subject="question",
            ref=question.id,
            key=f"question:{self._recurring(question.task_id, question.gist) or own_key}",
            section="heads_up" if reason == "unanswered" else "needs_you",
            reason=reason,
            title=shorten(question.text, _LONGEST_TITLE),
            why=tr(_WHY[reason]),
            since=since,
            at=max(since, question.moved_at),
            count=question.count,
            session=session,
            task_id=question.task_id,
            anchor=f"question-{question.id}",
            gestures=tuple(Gesture("answer", question.id, option) for option in options),
        )

    def _card(self, card: Card) -> Row:
        lines = [line for line in Lines(self.work.db).of_card(card.id) if line.state == "pending"]
        session, first = Sessions(self.work.db).get(card.session_id), lines[0]
        is_plan = card.kind == "plan"
        one_gesture = len(lines) == 1 and first.level == "moderate" and card.kind == "actions"
        more = f" (+{len(lines) - 1})" if len(lines) > 1 else ""
        why = tr_count(
            len(lines), "Card C{id} waits for {count} decision.", "Card C{id} waits for {count} decisions.", id=card.id
        )
        return Row(
            subject="card",
            ref=card.id,
            key=f"card:{self._recurring(card.task_id, *(line.summary for line in lines)) or card.id}",
            section="needs_you",
            reason="plan" if is_plan else "card",
            title=shorten(first.summary, _LONGEST_TITLE) + more,
            why=tr("Plan C{id} waits for you to confirm or change it.", id=card.id) if is_plan else why,
            since=card.created_at,
            at=lines[-1].created_at,
            detail="\n".join(filter(None, [first.command, first.leaving])) if one_gesture else "",
            session=session,
            task_id=card.task_id,
            anchor=f"card-{card.id}",
            gestures=(Gesture("approve", first.id, first.summary),) if one_gesture else (),
            **self._card_filing(card, lines, session),
        )

    def _card_filing(self, card: Card, lines: list[Line], session: Session) -> dict[str, Any]:
        if card.expires_at <= self.work.now:
            return {"filed": "expired", "filed_at": card.expires_at}
        task = self.tasks.find(card.task_id)
        finished_at = task.closed_at if task and task.state == "done" and task.resolution != "merged" else None
        if card.kind == "plan":
            # The work went ahead without a verdict. A task whose very result is the plan ends in the turn that asks.
            asked_until = Turns(self.work.db).get(card.asked_turn_id).ended_at or self.work.now
            overtaken = finished_at is not None and finished_at > asked_until
            return {"filed": "task_finished", "filed_at": finished_at} if overtaken else {}
        if any(line.kind != "pr.merge" for line in lines):
            return {}
        if finished_at:
            return {"filed": "task_finished", "filed_at": finished_at}
        if not is_alive(session, self.work.now):
            return {"filed": "session_closed", "filed_at": session.ended_at or session.seen_at}
        return {}

    def _blocked(self, open_cards: set[int]) -> Iterator[Row]:
        for task in self.tasks.blocked(self.horizon):
            # A task that is blocked on a card is that card's decision.
            if open_cards.isdisjoint(named_cards(task.why)):
                why = tr("Blocked: {why}", why=shorten(task.why, _LONGEST_TITLE)) if task.why else tr("It is blocked.")
                since = self.tasks.last_change(task, "state")
                at = max(since, self.tasks.last_filing(task))
                yield self._task(task, since, at, subject="blocked", section="needs_you", reason="blocked", why=why)

    def _secrets(self) -> Iterator[Row]:
        for request in SecretRequests(self.work.db).waiting():
            yield Row(
                subject="secret",
                ref=request.id,
                key=f"secret:{_checksum(request.project + request.name)}",
                section="needs_you",
                reason="secret",
                title=tr("Enter the secret {name}", name=request.name),
                why=shorten(request.why, _LONGEST_TITLE) or tr("An agent needs it, and must not see it."),
                since=request.at,
                at=request.at,
                detail=command_to_give(self.work, request.name),
                session=self.session(request.session_id),
                anchor=f"secret-{request.id}",
            )

    def _forgotten(self, failed_at: Mapping[int | None, float]) -> Iterator[Row]:
        now = self.work.now
        for task in self.tasks.maybe_forgotten(self.horizon - DAY, now - DAY, MOST_NEWS):
            reason = forgotten(task, now)
            if reason == "never_started":
                since = task.created_at + DAY
                at = max(since, task.updated_at)
            else:
                since = at = self.tasks.last_change(task, "flag")
            # The error of a failed run already says what became of its task.
            if reason and failed_at.get(task.id, 0) < min(at, task.updated_at):
                yield self._task(
                    task, since, at, subject="forgotten", section="heads_up", reason=reason, why=tr(_WHY[reason])
                )

    def _finished(self) -> Iterator[Row]:
        for task in self.tasks.finished(self.horizon, MOST_NEWS):
            at = task.closed_at or task.updated_at
            # What was asked in a conversation was reported there, so it is news for a day only.
            if task.source not in ("message", "agent") or self.work.now - at < DAY:
                unproven = task.flag == "unproven"
                why = tr("Finished, with no recorded tool call and no evidence.") if unproven else tr("Finished.")
                yield self._task(task, at, at, subject="done", section="done", reason="finished", why=why)

    def _task(self, task: Task, since: float, at: float, **fields: Any) -> Row:
        return Row(
            ref=task.id,
            key=f"{fields['reason']}:{_series(task) or task.id}",
            title=task.title,
            since=since,
            at=at,
            session=self.session(task.session_id or task.former_session_id),
            task_id=task.id,
            **fields,
        )

    def _recurring(self, task_id: int | None, *about: str) -> str | None:
        task = self.tasks.find(task_id)
        return _series(task, *about) if task else None

    def _alerts(self) -> Iterator[Row]:
        for item in Outbox(self.work.db).for_human(self.horizon):
            if item.reason == "stop_let_go" and item.task_id:
                continue  # Its task is a row for as long as it stays unfiled.
            if item.reason == "green_light" and self.work.now - item.at >= DAY:
                continue  # One that an agent cited has lapsed by then, and a longer one is the person's own doing.
            failed = item.audience == "errors"
            yield Row(
                subject="alert",
                ref=item.id,
                key=f"{item.reason}:{_checksum(item.text)}",
                section="errors" if failed else "heads_up",
                reason=item.reason,
                title=shorten(item.text, 2 * _LONGEST_TITLE),
                why=tr(
                    _ALERTS.get(item.reason, mark("Something failed.") if failed else mark("For your information."))
                ),
                since=item.at,
                at=item.at,
                session=self.session(item.session_id),
                task_id=item.task_id,
            )

    def _digest(self) -> Iterator[Row]:
        if answers := digest.unread_answers(self.work):
            yield Row(
                subject="digest",
                ref=answers[0].id,
                key=f"digest:{answers[0].id}",
                section="heads_up",
                reason="digest",
                title=tr_count(
                    len(answers), "The pilot answered {count} question", "The pilot answered {count} questions"
                ),
                why=tr("The digest shows each answer, and lets you overrule it."),
                since=answers[0].closed_at or 0,
                at=answers[-1].closed_at or 0,
            )


def question_reason(question: Question) -> str:
    if question.escalated and not question.on_screen:
        return "escalated"
    return question.source if question.source in ("dialog", "permission") else "question"


def _series(task: Task, *about: str) -> str | None:
    """The same for each run of one trigger that has the same thing to show. None for any other task."""
    return _checksum("\n".join([task.project, task.title, *about])) if task.source in ("schedule", "webhook") else None


def _checksum(text: str) -> str:
    return f"x{zlib.crc32(text.encode()):08x}"
