import json
import subprocess
import sys

import pytest

from carnet.core.actions import FileEdit
from carnet.gate.risk.policy import AddedRule, Policy


def edit(account, path, **change):
    return account.call("write", edits=(FileEdit(str(path), **change),)).level


@pytest.mark.parametrize(
    "command",
    [
        "carnet list",
        "carnet add 'Fix $(this) *' && carnet done 3 2>&1",
        'carnet block 4 --why "why?"\ncarnet risk list',
    ],
)
def test_agent_verbs_with_literal_arguments_are_recognised(untouched, command):
    assert untouched.shell(command).only_agent_verbs
    assert untouched.shell(command.replace("carnet", untouched.context.home.agent_command)).only_agent_verbs


@pytest.mark.parametrize(
    "command",
    [
        "carnet",
        "# carnet list",
        "carnet list; ls",
        "carnet list | sh",
        "carnet list > out",
        "carnet add < notes",
        "carnet add $(id)",
        'carnet add "`id`"',
        "carnet add *(e:id:)",
        "carnet add $NAME",
        "PATH=. carnet list",
        "./carnet list",
        "carnet() { id; }; carnet list",
        "carnet list\nx=1 id > f",
        "carnet secret run A -- id",
        "carnet launch 3",
        "carnet add a\n\\}id",
        "carnet add a \n\\\nid",
        "carnet add a \\\r\nid",
        "carnet add a\\ #$(id)",
        "carnet add ''#;id",
        "carnet list >&- $(id)",
    ],
)
def test_anything_else_gets_no_explicit_allow(untouched, command):
    assert not untouched.shell(command).only_agent_verbs


def test_carnets_own_tools_are_agent_verbs(untouched):
    assert untouched.call("mcp", "add", server="carnet").only_agent_verbs
    assert untouched.call("mcp", "carnet_list").only_agent_verbs
    assert not untouched.call("mcp", "carnet_list", server="other").only_agent_verbs


def test_file_tools_are_judged_by_resolved_path(account):
    (account.project / "ledger").symlink_to(account.context.home.root)
    (account.project / "key").symlink_to(account.write(".ssh/id_rsa", ""))
    levels = [account.call("read", paths=(path,)).level for path in ("ledger/carnet.db", "key", "~/.netrc", "README")]
    assert levels == ["forbidden", "critical", "critical", "free"]
    assert edit(account, "ledger/settings.toml", content="") == "forbidden"
    assert edit(account, "/etc/hosts", content="") == "moderate"
    assert edit(account, "src/deploy.sh", content="git push -f") == "free"


def test_unrelated_edits_to_a_hosts_settings_are_free(account):
    settings = json.loads(account.settings.read_text())
    settings["hooks"]["Tool"].insert(0, {"hooks": [{"command": "format"}]})
    assert edit(account, account.settings, content=json.dumps(settings, indent=2)) == "free"
    assert edit(account, account.settings, replacements=(("light", "dark"),)) == "free"


@pytest.mark.parametrize(
    "change",
    [
        {"deletes": True},
        {"content": "{}"},
        {"replacements": (('"*"', '"Nothing"'),)},
        {"replacements": (('"Tool"', '"Never"'),)},
        {"replacements": (('"command": "', '"command": "true || '),)},
        {"replacements": (('"theme"', '"hooksOff": true, "theme"'),)},
        {"replacements": (('"theme"', '"hooks\\u004fff": true, "theme"'),)},
        {"replacements": (('"theme"', "theme"),)},
        {"replacements": (('"hooks" : {', '"old": {'),)},
    ],
)
def test_edits_that_would_unhook_carnet_are_forbidden(untouched, change):
    assert edit(untouched, untouched.settings, **change) == "forbidden"


def test_a_settings_folder_named_by_a_variable_is_protected(account):
    plugin = account.home / "elsewhere/plugins/carnet.js"
    assert edit(account, plugin, content="") == "free"
    account.context = account.context.replace(environ={"ACME_HOME": str(account.home / "elsewhere")})
    assert edit(account, plugin, content="") == "forbidden"


def test_a_link_is_deleted_where_it_lies_unless_a_slash_follows(account):
    (account.project / "dist").symlink_to(account.write("Documents/cv.txt", "").parent)
    assert [account.shell(f"rm -rf {path}").level for path in ("dist", "dist/", "dist/*")] == [
        "free",
        *["critical"] * 2,
    ]


def test_an_interactive_shell_asks_only_where_its_input_is_unhooked(account):
    account.context = account.context.replace(host="other")
    assert account.shell("bash").level == "free"


@pytest.mark.parametrize(
    ("name", "arguments", "kinds"),
    [
        ("github_push_files", {"branch": "main"}, ["git.push_protected"]),
        ("execute_sql", {"query": "drop table users"}, ["data.destroy"]),
        ("execute_sql", {"query": "select 1"}, []),
        ("search_docs", {"query": "drop table users"}, []),
        ("run_command", {"command": "npm publish"}, ["package.publish"]),
        ("read_multiple_files", {"paths": ["a", "~/.aws/credentials"]}, ["secrets.read"]),
        ("write_file", {"path": "~/.acme/settings.json", "content": "{}"}, ["tamper"]),
        ("fetch", {"url": "https://example.org", "method": "post"}, ["http.write"]),
        ("ssh_exec", {"command": "dropdb shop"}, ["remote.run", "data.destroy"]),
        ("deploy", {"dry_run": True}, []),
        ("run_command", {"command": ["git", "push", "-f"]}, ["git.force"]),
        ("run_command", {"command": "git", "args": ["commit", "-m", "a; npm publish"]}, []),
        ("run_command", {"command": "rm", "args": ["-r", "old"], "cwd": "~/Documents"}, ["files.wipe"]),
        ("run_command", {"command": "eval " * 40 + "ls"}, ["shell.unreadable"]),
        ("run_sql", {"params": {"sqlStatements": ["select 1", "drop table users"]}}, ["data.destroy"]),
        ("browser_navigate", {"url": "file:///etc/shadow"}, ["secrets.read"]),
        ("get_file_info", {"path": "~/.netrc"}, []),
        ("git_reset", {"mode": "hard"}, ["work.discard"]),
        ("send", {"to": "sam"}, ["message.send"]),
        ("send", {"keys": "Enter"}, []),
    ],
)
def test_tools_are_judged_by_their_arguments(untouched, name, arguments, kinds):
    assert [action.kind for action in untouched.call("mcp", name, arguments=arguments).actions] == kinds


def test_a_message_names_its_recipient_and_shows_its_body(untouched):
    action = untouched.action("cd docs && echo Done | mail -s Report Ana@example.org")
    assert (action.target, action.leaving) == ("ana@example.org", "Report\nDone\n")
    assert action.directory == str(untouched.project / "docs")
    (action,) = untouched.call("mcp", "send_email", arguments={"to": ["ana@example.org"], "body": "Done"}).actions
    assert (action.names, action.leaving) == (("ana@example.org",), "ana@example.org\nDone")


@pytest.mark.parametrize(
    ("one", "same", "other"),
    [
        ("rm -rf src/old", "cd src; rm -r ./old/", "rm -rf src/new"),
        ("gh pr merge 4", "gh pr merge --squash '#4'", "gh pr merge 4 -R a/b"),
        ("gh pr comment 4 -b Hi", "gh pr comment --body Hello 4", "gh pr close 4"),
        ("fly deploy -a x --now", "time fly deploy --now -a x", "fly deploy -a y --now"),
        ("git reset --hard", "cd src && git reset -q --hard HEAD", "git reset --hard HEAD~1"),
        ("git clean -fd", "git clean -d --force", "git clean -fdx"),
        ("git checkout -- src", "git restore ./src/", "git restore --source main src"),
        ("kubectl -n a delete pod b", "kubectl delete pod b --namespace=a", "kubectl -n b delete pod a"),
        ("apt-get install jq", "sudo DEBIAN_FRONTEND=noninteractive apt-get -y install jq", "apt-get remove jq"),
        ("cdk deploy", "npx cdk deploy | tail", "AWS_PROFILE=prod cdk deploy"),
        ("curl -d a example.org/x", "curl -X POST https://example.org/x", "curl -X DELETE example.org/x"),
    ],
)
def test_a_target_survives_respelling_and_nothing_else(untouched, one, same, other):
    assert untouched.action(one).target == untouched.action(same).target != untouched.action(other).target


def test_added_rules_reach_wrapped_commands_tools_and_paths(account):
    patterns = ["shipit now", "mcp crm/sync_*", "read vault/*", "write ~/notes/*"]
    rules = tuple(AddedRule(f"added.{number}", "deploy", pattern) for number, pattern in enumerate(patterns))
    account.context = account.context.replace(policy=Policy(rules=rules))
    verdicts = [
        account.shell("sudo sh -c 'shipit now'"),
        account.call("mcp", "sync_all", server="crm"),
        account.shell("cat vault/a"),
        account.shell("date > ~/notes/today"),
    ]
    assert [verdict.actions[0].rule for verdict in verdicts] == [rule.id for rule in rules]
    assert account.shell("shipit now --help").level == "free"


def test_an_added_rule_and_a_built_in_one_never_hide_each_other(account):
    rules = (AddedRule("repository.1", "http.write", "mcp *"), AddedRule("repository.2", "deploy", "write live/*"))
    account.context = account.context.replace(policy=Policy(rules=rules))
    assert account.call("mcp", "execute_sql", arguments={"sql": "drop table users"}).level == "critical"
    assert account.shell("rm -rf live/site").level == "critical"


def test_the_pip_of_carnets_own_environment_may_not_uninstall_it(untouched):
    assert untouched.shell(f"{sys.prefix}/bin/pip uninstall carnet").level == "forbidden"


def test_a_plain_command_loads_no_parser_and_no_other_family():
    script = """
import sys
from carnet.core.actions import ToolCall
from carnet.core.home import Home
from carnet.gate.risk.classify import Context, classify
classify(ToolCall("Bash", "shell", "/p", command="git commit -m 'a; b'"), Context("/p", "/h", Home("/c")))
print(*sorted(name.rpartition(".")[2] for name in sys.modules if "tree_sitter" in name or ".rules." in name))
classify(ToolCall("Bash", "shell", "/p", command="ls | wc"), Context("/p", "/h", Home("/c")))
print("tree_sitter" in sys.modules, "importlib.resources" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["git reasons", "True False"], done.stderr
