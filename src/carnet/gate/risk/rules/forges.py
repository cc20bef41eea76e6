"""GitHub, GitLab and issue trackers."""

from __future__ import annotations

from carnet.gate.risk import access
from carnet.gate.risk.repository import Repository
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.rules.git_push import FORCE
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import DOWNLOADED, UNKNOWN
from carnet.gate.risk.table import Rule, like
from carnet.language.translation import mark, tr

MERGE = Rule(
    "forge.merge",
    "pr.merge",
    reasons.MERGES,
    "gh|glab|tea pr|mr|pulls merge|accept !--disable-auto\naz repos pr update --status=completed|--auto-complete=true",
    ("gh pr merge --auto", "glab mr merge 4", "gh api graphql -f query='mutation { mergePullRequest }'"),
    ("gh pr view 4 --json mergeable", "gh api repos/a/b/pulls/4/merge", "gh pr merge 4 --disable-auto"),
)
DELETE = Rule(
    "forge.delete",
    "data.destroy",
    reasons.DELETES_DATA,
    "gh|glab repo|release|project delete",
    ("gh repo delete a/b --yes", "gh api -X DELETE repos/a/b"),
    ("gh repo view a/b", "gh alias delete co"),
)
RELEASE = Rule(
    "forge.release",
    "package.publish",
    reasons.PUBLISHES,
    """gh|glab release create|new|upload !-d|--draft
    gh repo edit --visibility=public""",
    ("gh release create v1.2.0 dist/*",),
    ("gh release list", "gh release download v1.2.0"),
)
DEPLOY = Rule(
    "forge.deploy-workflow",
    "deploy",
    reasons.DEPLOYS,
    "gh workflow run deploy*|*deploy.y*ml|release*|publish*",
    ("gh workflow run deploy.yml -f env=prod",),
    ("gh workflow view deploy.yml", "gh run list --workflow deploy.yml"),
)
TOKEN = Rule(
    "forge.token",
    "secrets.read",
    reasons.PRINTS_SECRET,
    "gh auth token\ngh|glab auth status -t|--show-token\nglab config get token",
    ("gh auth token",),
    ("gh auth status",),
)
WRITE = Rule(
    "forge.write",
    "forge.write",
    reasons.NOTIFIES,
    """gh|glab|tea pr|mr|issue create|new|comment|note|edit|update|close|reopen|review|ready|approve|revoke !-w|--web
    gh|glab pr|mr|issue delete|lock|unlock|transfer|pin|unpin|update-branch|rebase|revert|develop !-l|--list
    gh|glab repo create|new|fork|edit|rename|archive|unarchive|transfer
    gh|glab release create|edit|upload|delete-asset
    gh|glab gist|snippet|label|milestone|discussion create|new|edit|delete|comment
    gh|glab secret|variable|ssh-key|gpg-key|deploy-key|cache set|add|update|delete|remove
    gh|glab workflow|run|ci run|rerun|retry|trigger|cancel|delete|enable|disable
    gh project create|edit|close|item-add|item-create|item-edit|item-delete|item-archive
    hub pull-request
    hub issue create|update
    tea comment
    gh repo sync *
    az repos|boards pr|work-item create|update|set-vote
    acli jira workitem create|edit|transition|assign|delete|comment
    jira issue create|edit|move|assign|delete|comment""",
    ("gh pr create --fill", "gh issue close 7", "gh workflow run ci.yml", "gh api repos/a/b/issues -f title=x"),
    (
        "gh issue list --label create",
        "gh pr checkout 4",
        "gh api -X GET search/issues -f q=bug",
        "gh api graphql -f query='{ viewer { login } }'",
    ),
)

_VALUES = (
    "-R -b -t -F -B -H -a -l -r -m -d -A --repo --body --title --body-file --base --head --assignee --label --reviewer "
    "--message --description --milestone --subject --target-branch --source-branch --comment --match-head-commit"
)
_LABELS = (
    ("pr merge|mr merge|mr accept", mark("Merge pull request {name}")),
    ("pr create|pr new|mr create|mr new", mark("Open a pull request for {name}")),
    ("pr comment|mr comment|mr note", mark("Comment on pull request {name}")),
    ("pr review|mr approve", mark("Review pull request {name}")),
    ("pr close|mr close", mark("Close pull request {name}")),
    ("issue create|issue new", mark("Open the issue {name}")),
    ("issue comment|issue note", mark("Comment on issue {name}")),
    ("issue close", mark("Close issue {name}")),
)
_API_FIELDS = "-f -F --field --raw-field --input"


def api_rule(method: str, path: str, body: str) -> Rule | None:
    """For a request that is not a plain read."""
    path = path.partition("?")[0].strip("/")
    if path.endswith("graphql"):
        if not _mutates(body) and UNKNOWN not in body:
            return None
        return MERGE if like(body, "*mergePullRequest*|*enablePullRequestAutoMerge*|*mergeRequestAccept*") else WRITE
    if like(path, "*/pulls/*/merge|*/merge_requests/*/merge|repos/*/merges"):
        return MERGE
    if like(path, "*/git/refs/*|*/repository/branches/*") and (method == "DELETE" or "force" in body):
        return FORCE
    if method == "DELETE" and like(path, "repos/*") and path.count("/") == 2:
        return DELETE
    if path == "markdown":
        return None
    return RELEASE if method == "POST" and path.endswith("/releases") else WRITE


def _mutates(query: str) -> bool:
    return "mutation" in query.replace("mutationType", "")


def _forge(command: Command) -> str | None:
    if command.args[:1] == ("api",):
        return _api(command)
    rule = next((rule for rule in (MERGE, DELETE, RELEASE, DEPLOY, TOKEN, WRITE) if rule.matches(command)), None)
    if rule in (MERGE, WRITE) and command.program in ("gh", "glab"):
        _report(rule, command)
    elif rule:
        rule.report_command(command)
    return None


def _report(rule: Rule, command: Command) -> None:
    """The target is the thing written to, whatever the text and the flags."""
    shell = command.shell
    valued = " ".join(flag for flag in _VALUES.split() if command.program == "glab" or flag not in ("-m", "-d", "-r"))
    options = command.options("-R -b -t --repo --body --subject --match-head-commit" if rule is MERGE else valued)
    local = Repository.around(shell.cwd, command.context.user_home)
    repository = options.value("-R --repo") or (local.root if local else shell.cwd)
    words = [word.lstrip("#") for word in options.operands]
    if len(words) == 2 and words[0] in ("pr", "mr"):
        on_disk = local and shell.reading.branches.get(local.folder, local.branch)
        words.append(options.value("-H --head --source-branch") or on_disk or UNKNOWN)
    elif len(words) == 2 and options.has("-t --title"):
        words.append(options.value("-t --title"))
    files = options.values("-F --body-file") + (words[2:] if words[:1] == ["gist"] else [])
    for file in files:
        access.read(shell, file)
    texts = options.values("-t --title -b --body -m --message -d --description --comment")
    texts += [command.stdin or UNKNOWN if file == "-" else f"[{file}]" for file in files]
    label = next((label for verbs, label in _LABELS if like(" ".join(words[:2]), verbs)), None)
    summary = tr(label, name=" ".join(words[2:3])) if label else rule.label(" ".join(words))
    names = (*words[2:], options.value("-R --repo"))
    rule.report(shell, summary, f"{' '.join(words)} in {repository}", names=names, leaving="\n".join(texts).strip())


def _api(command: Command) -> str:
    options = command.options(f"{_API_FIELDS} -X -H -q -t -p --method --header --jq --template --hostname --cache")
    body = "\n".join(options.values(_API_FIELDS))
    if options.has("--input") or "query=@" in body:
        body += command.stdin or UNKNOWN
    method = options.value("-X --method").upper() or ("POST" if options.has(_API_FIELDS) else "GET")
    path = "".join(options.operands[1:2]).removeprefix("https://api.github.com").lstrip("/")
    if path == "graphql" and not _mutates(body) and like(body, "*query={*|*query=*query*"):
        return DOWNLOADED
    if method not in ("GET", "HEAD") and (rule := api_rule(method, path, body)):
        target = None if path == "graphql" else f"{method} {path} from {command.shell.cwd}"
        rule.report(command.shell, rule.label(f"{method} {path}"), target, names=path.split("/"), leaving=body)
    return DOWNLOADED


HANDLERS = dict.fromkeys(("gh", "glab", "tea", "hub", "jira", "acli", "az"), _forge)
