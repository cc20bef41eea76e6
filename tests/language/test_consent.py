import pytest

from carnet.core.text import FOREIGN
from carnet.language.consent import covers, mentions_order, read_consent


@pytest.mark.parametrize(
    ("text", "kind", "covered", "other"),
    [
        ("push to `feat/x`", "git.push", ("feat/x", "origin"), ("feat/y", "origin")),
        ("push feat/x to origin", "git.push", ("feat/x", "origin"), ("feat/y", "origin")),
        ("push the feature branch", "git.push", ("feature/login", "origin"), ("hotfix", "origin")),
        ("send the report to Ana", "message.send", ("ana@example.com",), ("ana@example.com", "bo@example.com")),
        ("supprime le dossier vieux-site", "files.delete", ("web/vieux-site", "vieux-site"), ("web",)),
        ("comment on issue #88", "forge.write", ("88",), ("89",)),
        ("send a POST to the staging API", "http.write", ("api.staging.example.com",), ("api.example.com",)),
        ("connecte-toi en ssh au serveur de recette", "remote.run", ("recette",), ("prod",)),
        ("envoie le mail à Mme Girard", "message.send", ("girard@example.com",), ("bo@example.com",)),
        ("ssh into web-1", "remote.run", ("deploy@web-1",), ("web-2",)),
    ],
)
def test_consent_covers_only_what_it_names(text, kind, covered, other):
    targets = read_consent(text, text, kind).targets
    assert (covers(targets, covered), covers(targets, other)) == (True, False)


@pytest.mark.parametrize(
    ("text", "scope"),
    [
        ("commit and push", "once"),
        ("push whenever you finish a step, don't ask", "session"),
        ("push without asking for this task", "task"),
        ("pousse au fur et à mesure sans me demander", "session"),
    ],
)
def test_scope(text, scope):
    consent = read_consent(text, text, "git.push")
    assert (consent.allows != "nothing", consent.scope, consent.targets) == (True, scope, ())


@pytest.mark.parametrize("text", [FOREIGN, "run `git push`", "push. " + "More words. " * 1000])
def test_pastes_code_and_long_messages_give_nothing(text):
    consent = read_consent(text, "push", "git.push")
    assert consent.allows == "nothing"
    assert consent.why


def test_a_critical_order_is_only_mentioned():
    text = "merge and deploy when done"
    assert mentions_order(text, "pr.merge")
    assert mentions_order(text, "deploy")
    assert not mentions_order("don't merge and deploy", "deploy")
    assert read_consent(text, text, "deploy").allows == "nothing"
