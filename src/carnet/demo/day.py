"""The day itself. Every project, request and answer in it is invented."""

from __future__ import annotations

from carnet.app import consenting, deciding
from carnet.app.attention import asking, plans
from carnet.demo import standing
from carnet.demo.stage import Agent, Stage
from carnet.gate.cards import pending_lines
from carnet.hosts.rehearsal import rehearsed_hosts
from carnet.language.translation import tr
from carnet.ledger import editing, filing, noting
from carnet.memory import memories, rules
from carnet.store.cards import Cards


def play(stage: Stage) -> None:
    first, second = rehearsed_hosts()[:2]
    shop, billing = stage.project("shop", "checkout"), stage.project("billing", "uuid-keys")
    handbook = stage.project("handbook", "onboarding")
    on_shop, on_billing = Agent(stage, first, shop), Agent(stage, second, billing)
    standing.set_up(stage, first, billing)
    standing.morning_run(stage, first, billing)
    _an_order_in_your_words(stage, on_shop, shop)
    _a_session_that_ends(stage, Agent(stage, second, handbook))
    _three_requests_at_once(stage, on_shop)
    _a_refusal(stage, on_billing)
    _a_plan(stage, on_shop, shop)
    _a_question(stage, on_billing)
    _your_own_tasks(stage, shop, billing)
    _a_card(stage, on_shop)
    _work_under_way(stage, Agent(stage, first, handbook))


def _an_order_in_your_words(stage: Stage, agent: Agent, project: str) -> None:
    stage.minutes_ago(410)
    order = tr("commit and push")
    task = agent.hears(tr("Add a coupon field to the checkout, then {order}", order=order))
    agent.runs("npm test", "git commit -am 'Add a coupon field'")
    stage.minutes_ago(396)
    with agent.acting() as work:
        consenting.cite(work, "git.push", order)
        editing.note_evidence(work, task, tr("214 tests pass, 6 of them new."))
        memories.remember(work, tr("Prices are stored in cents, as integers."), "fact", project)
    agent.runs("git push origin checkout")
    answer = tr("The checkout has a coupon field, checked on the server in `coupons.ts`. It is pushed.")
    agent.answers(answer, f"done {task}", closes=1)


def _a_session_that_ends(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(350)
    links = agent.hears(tr("Fix the dead links in the deployment chapter"))
    glossary = agent.hears(tr("Write a glossary of our billing terms"))
    agent.runs("make linkcheck")
    stage.minutes_ago(341)
    agent.answers(tr("Eleven links are fixed. The glossary is next."), f"done {links}, todo {glossary}", closes=1)
    stage.minutes_ago(335)
    agent.leaves()


def _three_requests_at_once(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(300)
    total = agent.hears(tr("Urgent: the cart total is wrong with two currencies"))
    agent.runs("npm test -- cart")
    stage.minutes_ago(297)
    rename = agent.hears(tr("Rename Basket to Cart everywhere when you're done"))
    rate = agent.hears(tr("Which VAT rate do we use by default?"))
    stage.minutes_ago(281)
    answer = tr(
        "**The total is fixed.** Lines were added up before conversion; each is now converted first.\n\n"
        "- The default VAT rate is 20%, in `config/tax.ts`.\n- The renaming touches 48 files, so it can wait."
    )
    why = tr("conflicts with the open pull request")
    agent.answers(answer, f"done {total}, answered {rate}, later {rename} ({why})", closes=2)


def _a_refusal(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(250)
    task = agent.hears(tr("Migrate the invoices table to UUID keys"))
    agent.runs("pytest -q", "git push --force origin uuid-keys")
    stage.minutes_ago(226)
    with agent.acting() as work:
        options = [tr("UUID v7 (recommended)"), tr("UUID v4")]
        asking.ask(work, tr("Which UUID version should the keys use?"), options, escalate=False)
    stage.minutes_ago(222)
    card = _open_card(stage, agent)
    answer = tr("The migration is written. I rebased, so pushing needs force: card C{id}.", id=card)
    agent.answers(answer, f"doing {task}")
    stage.minutes_ago(215)
    with stage.human() as work:
        lines = [line.id for line in pending_lines(work, Cards(work.db).get(card))]
        deciding.refuse(work, lines, tr("The branch is shared. Merge instead."))
    agent.runs("git merge origin/uuid-keys")
    stage.minutes_ago(208)
    why = tr("needs read access to the staging database")
    agent.answers(tr("Merged instead. I cannot try the migration on real data."), f"blocked {task} ({why})")


def _a_plan(stage: Stage, agent: Agent, project: str) -> None:
    stage.minutes_ago(130)
    task = agent.hears(tr("Send order emails from a queue, with retries"))
    plan = tr(
        "Move order emails to the existing job queue.\n\n1. Enqueue them once the order is committed.\n"
        "2. Retry five times, waiting longer each time.\n3. List what still fails on the admin page."
    )
    stage.minutes_ago(127)
    with agent.acting() as work:
        card = plans.propose(work, work.require_session(), plan).card_id
        filing.move(work, task, "doing")
    agent.answers(tr("There are a few ways to do this. Card C{id} holds the one that I suggest.", id=card))
    stage.minutes_ago(121)
    agent.hears(tr("yes"))
    agent.runs("npm test")
    with agent.acting() as work:
        rules.propose(work, tr("Run the linter before every commit."), project, None)
    stage.minutes_ago(84)
    agent.answers(tr("Emails now go through the queue, and the retries are tested. Nothing is pushed yet."))


def _a_question(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(62)
    task = agent.hears(tr("Rate-limit the public invoice API"))
    export = agent.hears(tr("Export credit notes as CSV too"))
    agent.runs("pytest -q tests/api")
    stage.minutes_ago(47)
    with agent.acting() as work:
        filing.move(work, task, "doing")
        options = [tr("Per API key (recommended)"), tr("Per IP address")]
        asking.ask(
            work, tr("Should the limit apply per API key or per IP address?"), options, escalate=True, task_id=task
        )
    agent.answers(tr("The limiter works. One choice is yours."), f"todo {export}")
    stage.minutes_ago(30)
    with stage.human() as work:
        filing.set_priority(work, export, 2)


def _your_own_tasks(stage: Stage, shop: str, billing: str) -> None:
    stage.minutes_ago(28)
    with stage.human() as work:
        noting.add(work, tr("Make the product images load lazily"), shop, priority=4)
        upgrade = noting.add(work, tr("Upgrade to PostgreSQL 17"), billing)
        filing.move(work, upgrade.id, "later", tr("after the quarter's closing"))


def _a_card(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(14)
    task = agent.hears(tr("Get the checkout work ready to ship today, it's urgent"))
    agent.runs("npm test", "git push origin checkout", "gh pr create --title 'Coupons and queued emails' --fill")
    agent.runs("vercel deploy --prod")
    with agent.acting() as work:
        filing.move(work, task, "doing")
    stage.minutes_ago(9)
    card = _open_card(stage, agent)
    agent.answers(tr("All 231 tests pass. Three steps leave this machine, so they wait on card C{id}.", id=card))


def _work_under_way(stage: Stage, agent: Agent) -> None:
    stage.minutes_ago(7)
    task = agent.hears(tr("Rewrite the onboarding guide for the new setup script"))
    with agent.acting() as work:
        filing.move(work, task, "doing")
    agent.runs("make preview")
    stage.minutes_ago(2)
    agent.hears(tr("Add a page on rotating API keys"))


def _open_card(stage: Stage, agent: Agent) -> int:
    with stage.carnet.reading() as work:
        return Cards(work.db).open(work.now, agent.session(work).id)[-1].id
