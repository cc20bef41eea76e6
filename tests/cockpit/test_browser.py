"""Each screen's main paths, in a real Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.routing import Mount

from carnet.cockpit.app import create_app
from carnet.demo.ledger import replayed
from tests.support import cockpit
from tests.support.cockpit import assert_accessible
from tests.support.waiting import wait_until

pytestmark = pytest.mark.e2e
PHONE = {"width": 390, "height": 800}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def test_the_board_by_mouse(world, claude, page):
    page.goto("/board")
    expect(page.get_by_text("Nothing asked yet")).to_be_visible()
    claude.prompt("Fix the header")
    claude.prompt("Renew the certificate")

    page.locator("#task-2 select").select_option("1")
    expect(page.locator("#column-todo .tile").first).to_contain_text(re.compile("certificate.*not seen", re.S))
    claude.prompt("ok")
    expect(page.locator("#task-2 .lock")).to_have_text("locked seen", use_inner_text=True)

    page.locator("#task-1").drag_to(page.locator("#column-later"))
    expect(page.locator("#column-later #task-1")).to_be_visible()
    button(page.locator(".toast", has_text="later"), "Undo").click()
    expect(page.locator("#column-todo #task-1")).to_be_visible()

    button(page, "New task").click()
    page.get_by_label("What needs doing?").fill(" ")
    button(page, "Add task").click()
    expect(page.locator("#new-task [role=alert]")).to_contain_text("needs some text")
    world.cli("retitle", 1, "Fix the top")
    expect(page.locator("#task-1")).to_contain_text("Fix the top")
    expect(page.locator("#new-task [role=alert]")).to_be_visible()
    page.get_by_label("What needs doing?").fill("Fix the footer")
    button(page, "Add task").click()
    expect(page.locator("#task-3")).to_contain_text("Fix the footer")

    page.get_by_label("Search tasks").fill("fix")
    expect(page.locator(".tile")).to_have_count(2)
    page.reload()
    expect(page.get_by_label("Search tasks")).to_have_value("fix")
    page.get_by_label("Select #1").check()
    button(page, "Select all open").click()
    expect(page.locator("#picked")).to_have_text("2")
    button(page.locator("#bulk"), "Dismiss").click()
    expect(page.locator("#column-done .tile")).to_have_count(2)
    expect(page.locator("#bulk")).to_be_hidden()
    assert [task["id"] for task in world.listing("list")] == [2]


def test_the_board_and_a_task_by_keyboard(world, claude, page):
    for text in ("Fix the header", "Renew the certificate"):
        claude.prompt(text)
    page.goto("/board")
    title = page.locator("#task-2-title")

    for key in ("ArrowDown", "ArrowDown", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".toast")).to_contain_text("#2 is now: doing")
    expect(page.locator("#column-doing #task-2-title")).to_be_focused()
    page.keyboard.press("2")
    expect(page.locator(".toast")).to_contain_text("#2 is locked at P2")
    page.keyboard.press("u")
    expect(page.locator(".toast")).to_contain_text("Undone")
    expect(page.locator("#task-2 select")).to_have_value("3")
    expect(title).to_be_focused()
    page.keyboard.press("d")
    expect(page.locator(".toast")).to_contain_text("#2 is now: finished")
    page.keyboard.press("u")
    expect(page.locator(".toast")).to_contain_text("Undone")
    expect(page.locator("#column-doing #task-2-title")).to_be_focused()

    # The second step of the menu comes while the first is still on its way.
    held = []
    page.route("**/tasks/1/priority", lambda route: held.append(route) if not held else route.continue_())
    for _ in range(2):
        page.locator("#task-1 select").press("ArrowUp")
    wait_until(lambda: page.title() and held, "no priority was sent")[0].continue_()
    expect(page.locator(".toast")).to_contain_text("#1 is locked at P1")

    page.locator("#task-1-title").focus()
    for key in ("m", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".toast")).to_contain_text("#1 is now: later")

    title.focus()
    page.keyboard.press("Enter")
    page.wait_for_url("**/tasks/2")
    page.get_by_text("Edit", exact=True).press("Enter")
    expect(page.get_by_label("Title")).to_be_focused()
    page.get_by_label("Title").fill("Certificate")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Certificate")
    page.get_by_label("State").select_option("done")
    button(page, "Move").press("Enter")
    expect(button(page.locator(".toast"), "Undo")).to_be_visible()
    button(page, "Reopen").press("Enter")
    expect(page.get_by_label("State")).to_have_value("todo")
    button(page, "Delete for good…").press("Enter")
    expect(button(page, "Delete #2")).to_be_enabled()
    button(page, "Delete #2").press("Enter")
    expect(page.locator(".toast")).to_contain_text("Erased: #2")
    assert [task["id"] for task in world.listing("list", "--all")] == [1]


def test_from_the_inbox_to_a_card_and_its_receipt(world, claude, page):
    claude.prompt("Finish the header")
    for command in ("git push origin feature", "git push origin docs", "gh pr comment 4 --body Hi", "npm publish"):
        claude.shell(command)
    claude.stop("**Ready**: card C1.\n\ncarnet: todo 1 · 1 open")
    page.goto("/")
    page.get_by_role("link", name="Push feature to origin").click()
    page.wait_for_url("**/threads/1#card-1")
    card = page.locator("#card-1")
    expect(card).to_be_in_viewport()
    expect(page.locator("#turn-1 .prose strong")).to_have_text("Ready")

    page.locator("#line-3").get_by_text("Refuse", exact=True).click()
    expect(page.locator("#line-3").get_by_label("Reason for the agent")).to_be_focused()
    page.keyboard.type("Not that tone")
    page.keyboard.press("Enter")
    expect(page.locator("#line-3 s")).to_be_visible()
    button(card, "Approve all moderate (2)").click()
    expect(card).to_contain_text("3 of 4 decided")

    dialog = page.locator("#dialog")
    button(card, "Approve…").click()
    expect(button(dialog, "Cancel")).to_be_focused()
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(dialog).to_be_hidden()
    assert claude.shell("npm publish").decision == "deny"
    button(card, "Approve…").click()
    dialog.get_by_role("button", name="Publish").click()
    expect(card).to_contain_text("Receipt of card C1")
    expect(page.locator("#pill")).to_have_count(0)
    assert claude.shell("npm publish").decision == "allow"

    page.get_by_label("Message").fill("Now add a footer")
    page.keyboard.press("Enter")
    expect(page.locator("#message-2")).to_contain_text("#2 new")
    expect(page.get_by_label("Message")).to_have_value("")

    claude.shell("git push origin footer")
    page.goto("/inbox")
    page.get_by_role("button", name="Approve: Push footer").click()
    expect(page.get_by_text("Nothing needs you")).to_be_visible()


def test_a_live_change_keeps_focus_scroll_and_typed_text(world, claude, page):
    claude.prompt("Finish the header")
    claude.stop("\n\n".join(f"Paragraph {number}." for number in range(60)) + "\n\ncarnet: todo 1 · 1 open")
    claude.shell("git push origin feature")
    page.add_init_script("setInterval = () => {}")  # Only the stream may bring the changes.
    page.goto("/threads/1")
    other_tab = page.context.new_page()
    other_tab.goto("/board")
    page.bring_to_front()

    page.locator("#line-1").get_by_text("Refuse", exact=True).click()
    reason = page.locator("#line-1").get_by_label("Reason for the agent")
    reason.fill("Half a reas")
    page.get_by_label("Message").fill("Half a mess")
    page.evaluate("scrollTo(0, 300)")
    claude.prompt("Also the footer")
    claude.shell("git push origin docs")

    expect(page.locator("#line-2")).to_be_attached()
    expect(other_tab.locator("#task-2")).to_be_attached()
    page.keyboard.type("age")
    expect(page.get_by_label("Message")).to_have_value("Half a message")
    expect(page.get_by_label("Message")).to_be_in_viewport()
    expect(reason).to_have_value("Half a reas")
    expect(reason).to_be_visible()
    assert page.evaluate("scrollY") == 300
    claude.cli("ask", "Which colour?", "--escalate")
    for block in ("#card-1", "#question-1", "#card-1"):
        page.get_by_role("link", name="2 waiting").click()
        expect(page.locator(f"{block}:target")).to_be_in_viewport()

    other_tab.close()  # It held the stream for both.
    world.cli("later", 1, "--why", "next week")
    expect(page.locator("#message-1")).to_contain_text("#1 later")


def test_a_stale_card_says_what_happened(world, claude, page):
    claude.prompt("Finish the header")
    claude.shell("git push origin feature")
    page.route("**/events", lambda route: route.abort())
    page.goto("/threads/1")
    expect(page.locator("#offline")).to_be_visible()
    world.cli("refuse", "C1")

    button(page, "Approve").click()
    expect(page.get_by_role("alert")).to_contain_text("refused by you, in your terminal")
    expect(page.locator("#line-1 s")).to_be_visible()


def test_mounted_under_a_prefix_it_catches_up_after_a_restart(world, claude, browser):
    def served(port=0):
        app = create_app(world.carnet, daemon=False)
        outer = Starlette(routes=[Mount("/carnet", app)])
        outer.state.background = app.state.background
        return cockpit.serving(outer, port)

    claude.prompt("Fix the header")
    with ExitStack() as first:
        address = first.enter_context(served())
        with cockpit.signed_in_page(browser, cockpit.sign_in_link(world.carnet, f"{address}/carnet"), address) as page:
            page.locator("#task-1 select").select_option("1")
            expect(page.locator("#task-1 .lock")).to_be_visible()
            first.close()
            expect(page.locator("#offline")).to_be_visible()
            claude.prompt("Renew the certificate")
            with served(int(address.rpartition(":")[2])):
                expect(page.locator("#task-2")).to_be_visible()
                expect(page.locator("#offline")).to_be_hidden()


def test_settings(world, claude, page):
    claude.prompt("Finish the header")
    page.goto("/settings")
    page.get_by_text("Give a green light").click()
    button(page, "Allow").click()
    expect(page.locator("#light-1")).to_contain_text("git.push")
    button(page, "Revoke G1").click()
    expect(page.get_by_text("No green light", exact=True)).to_be_visible()

    page.get_by_label("Applies to").select_option(label="project")
    expect(page.locator("#level-payment [name=project]")).to_have_value(str(world.project))
    page.locator("#risk").get_by_label("Push to a protected branch", exact=True).select_option("moderate")
    expect(page.locator("#risk")).to_contain_text("changed for this project")

    page.get_by_label("Language").select_option("fr")
    expect(page.locator("h1")).to_have_text("Réglages")


@pytest.mark.parametrize(("language", "scheme", "size"), [("en", "light", None), ("fr", "dark", PHONE)])
def test_every_screen_of_the_demo_fits_and_passes_axe(browser, language, scheme, size):
    options = {"color_scheme": scheme} | ({"viewport": size} if size else {})
    with (
        replayed(language) as carnet,
        cockpit.serving(create_app(carnet, daemon=False)) as address,
        cockpit.signed_in_page(browser, cockpit.sign_in_link(carnet, address), address, **options) as page,
    ):
        for path in ("/inbox", "/tasks/11", "/threads", "/threads/2", "/threads/4", "/settings", "/nowhere", "/board"):
            page.goto(path)
            assert_accessible(page)
        for column in page.locator(".column").all() if size is None else ():
            expect(column.locator("h2")).to_be_in_viewport(ratio=1)
