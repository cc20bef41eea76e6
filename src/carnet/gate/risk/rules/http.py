"""HTTP clients. Reading is free, and so is anything on this machine but the cockpit."""

from __future__ import annotations

import os

from carnet.gate.risk import access
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.options import Options
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import DOWNLOADED, UNKNOWN
from carnet.gate.risk.table import Rule, like
from carnet.language.translation import mark, tr

WRITE = Rule(
    "http.write",
    "http.write",
    reasons.WRITES_REMOTELY,
    stops=(
        "curl -XPUT https://example.org/a",
        'curl --json {} "$API/items"',
        "curl -d a http://localhost@example.org",
        "wget --post-data a=1 example.org",
        "http example.org/items name=pen",
    ),
    spares=("curl -G -d q=1 https://example.org", "curl -d a [::1]:80", "http :8000/a b=c", "http example.org q==1"),
)
MESSAGE = Rule(
    "http.message",
    "message.send",
    reasons.SENDS,
    stops=("curl -d text=hi https://hooks.slack.com/services/T0", 'curl -d text=hi "$SLACK_WEBHOOK_URL"'),
    spares=("curl https://slack.com/api/conversations.list",),
)
PAYMENT = Rule(
    "http.payment",
    "payment",
    reasons.MOVES_MONEY,
    stops=("curl https://api.stripe.com/v1/refunds -d charge=ch_1",),
    spares=("curl https://api.stripe.com/v1/refunds",),
)
DEPLOY = Rule(
    "http.deploy",
    "deploy",
    reasons.DEPLOYS,
    stops=("curl -X POST https://api.netlify.com/build_hooks/abc",),
    spares=("curl https://api.vercel.com/v6/deployments",),
)
DESTROY = Rule(
    "http.destroy",
    "data.destroy",
    reasons.DELETES_DATA,
    stops=("curl -X DELETE https://search.example.org:9200/orders",),
    spares=("curl https://search.example.org:9200/orders",),
)
COCKPIT = Rule(
    "tamper.cockpit",
    "tamper",
    mark("The cockpit acts for the human alone."),
    stops=("curl -X POST localhost:8377/cards/7/approve", "curl -b session=x http://127.0.0.1:8377/board"),
    spares=("curl localhost:8377/health", "curl -X POST localhost:8378/cards/7/approve"),
)

_SERVICES = (
    (MESSAGE, "hooks.slack.com/*|slack.com/api/chat.*|discord*.com/api/*|api.telegram.org/*|*.webhook.office.com/*"),
    (MESSAGE, "api.sendgrid.com/*/mail/*|api.mailgun.net/*/messages|api.twilio.com/*/messages*|api.resend.com/emails*"),
    (MESSAGE, "ntfy.sh/*|api.postmarkapp.com/email*|chat.googleapis.com/*|gmail.googleapis.com/*/send"),
    (PAYMENT, "api.stripe.com/*/charges*|api.stripe.com/*/refunds*|api.stripe.com/*/pay*|api.stripe.com/*/transfers*"),
    (PAYMENT, "api.stripe.com/*/subscriptions*|api*.paypal.com/*/payments/*|api*.paypal.com/*/checkout/*"),
    (PAYMENT, "api.stripe.com/*/pay|connect.squareup.com/*/payments*|connect.squareup.com/*/refunds*"),
    (PAYMENT, "api.wise.com/*/transfers*|api.mollie.com/*/payments*|*.adyen.com/*/payments*"),
    (DEPLOY, "api.netlify.com/build_hooks/*|api.vercel.com/*/deploy*|api.render.com/*deploy*"),
)
_CURL_BODIES = "-d -F --data --data-raw --data-binary --data-ascii --data-urlencode --json --form --form-string"
_CURL_VALUES = (
    f"{_CURL_BODIES} -T -X -H -o -u -A -b -c -e -m -w -x -D -E -K -r -C -y -Y -z --upload-file --request --header "
    "--output --user --user-agent --cookie --cookie-jar --referer --max-time --write-out --proxy --dump-header --url "
    "--cert --key --cacert --config --range --retry --retry-delay --retry-max-time --connect-timeout --resolve --proto "
    "--mail-from --mail-rcpt --unix-socket --limit-rate --max-redirs --output-dir --oauth2-bearer --noproxy --aws-sigv4"
)
_WGET_VALUES = (
    "-O -o -P -U -T -t -i -e --output-document --post-data --post-file --body-data --body-file --method --header "
    "--user --password --user-agent --timeout --tries"
)
_SEARCH_PORT = "9200"  # Elasticsearch and OpenSearch, where a path of one step is a whole index.
_METHODS = ("GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE")


def request(shell: Shell, method: str, url: str, body: str = "", *, signed_in: bool = False) -> None:
    if url.startswith("file://"):
        access.read(shell, url.removeprefix("file://"))
        return
    method = method.upper()
    host, port, path = split_url(url)
    writes = method not in ("GET", "HEAD", "OPTIONS", "PROPFIND")
    if is_loopback(host):
        if (writes or signed_in or "token=" in path) and port in shell.context.cockpit_ports():
            COCKPIT.report(shell, tr("Call the cockpit at {url}", url=url), url)
        elif writes and _names_own_session(shell, path):
            from carnet.gate.risk.rules.agents import OWN_SESSION

            OWN_SESSION.report(shell, tr("Send {method} to {url}", method=method, url=url), url)
        return
    if not writes:
        return
    if host == "api.github.com" or path.startswith("/api/v4/projects/"):
        from carnet.gate.risk.rules.forges import api_rule

        rule = api_rule(method, path, body)
    else:
        address = f"{host}{path.partition('?')[0] or '/'}".lower()
        rule = next((rule for rule, addresses in _SERVICES if like(address, addresses)), WRITE)
        if UNKNOWN in host and like(shell.reading.source, "*SLACK_*|*DISCORD_*|*TEAMS_*"):
            rule = MESSAGE
        elif method == "DELETE" and port == _SEARCH_PORT and path.count("/") == 1:
            rule = DESTROY
    if rule:
        place = f"{host}:{port}{path}" if port else host + path
        summary = tr("Send {method} to {url}", method=method, url=place)
        rule.report(shell, summary, f"{method} {place}", names=(host, place), leaving=body)


def _names_own_session(shell: Shell, path: str) -> bool:
    """Some hosts take prompts on a local port."""
    context = shell.context
    variables = (profile.session_variable for profile in context.profiles)
    by_variable = UNKNOWN in path and any(name and name in shell.reading.source for name in variables)
    return by_variable or context.session in path.split("/")


def split_url(url: str) -> tuple[str, str, str]:
    """Host, port, and the rest. Clients accept a URL with no scheme."""
    scheme, separator, rest = url.partition("://")
    rest = rest if separator and "/" not in scheme else url
    end = min((rest.index(char) for char in "/?#" if char in rest), default=len(rest))
    authority = rest[:end].rpartition("@")[2].lower()
    if authority.startswith("["):
        host, _, port = authority[1:].partition("]")
        return host, port.removeprefix(":"), rest[end:]
    host, _, port = authority.partition(":")
    return host, port, rest[end:]


def is_loopback(host: str) -> bool:
    is_address = host.startswith("127.") and host.replace(".", "").isdigit()
    return is_address or like(host, "localhost|*.localhost|::1|0.0.0.0|host.docker.internal")


def _curl(command: Command) -> str:
    shell, options = command.shell, command.options(_CURL_VALUES)
    bodies, uploads = options.values(_CURL_BODIES), options.values("-T --upload-file")
    for file in (*uploads, *(body.partition("@")[2].partition(";")[0] for body in bodies if "@" in body)):
        access.read(shell, access.tool_path(shell, file))
    implied = "PUT" if uploads else "POST" if bodies and not options.has("-G --get") else "GET"
    body = "\n".join(command.stdin or UNKNOWN if body == "@-" else body for body in (*bodies, *uploads))
    urls = _urls(options.operands + options.values("--url"))
    for url in () if options.has("--unix-socket") else urls:
        if (recipients := options.values("--mail-rcpt")) and not is_loopback(split_url(url)[0]):
            from carnet.gate.risk.rules.messages import send

            send(shell, recipients, body)
        else:
            signed_in = options.has("-b --cookie") or _signs_in(options.values("-H --header"))
            request(shell, options.value("-X --request") or implied, url, body, signed_in=signed_in)
    return _saved(shell, options, urls, options.value("-o --output"), by_name=options.has("-O --remote-name"))


def _wget(command: Command) -> str:
    options = command.options(_WGET_VALUES)
    for file in options.values("--post-file --body-file"):
        access.read(command.shell, access.tool_path(command.shell, file))
    method = options.value("--method") or ("POST" if options.has("--post-data --post-file") else "GET")
    body = options.value("--post-data --post-file --body-data --body-file")
    signed_in = options.has("--load-cookies") or _signs_in(options.values("--header"))
    urls = _urls(options.operands)
    for url in urls:
        request(command.shell, method, url, body, signed_in=signed_in)
    return _saved(command.shell, options, urls, options.value("-O --output-document"), by_name=True)


def _signs_in(headers: list[str]) -> bool:
    return any(header.lower().startswith(("cookie:", "authorization:")) for header in headers)


def _urls(operands: list[str]) -> list[str]:
    """The value of a flag that is not known here must not pass for an address."""
    return [word for word in operands if like(word, "*://*|localhost*|127.*")] or operands


def _saved(shell: Shell, options: Options, urls: list[str], file: str, *, by_name: bool) -> str:
    """Notes where the download lands, and returns what is printed."""
    content = UNKNOWN if all(is_loopback(split_url(url)[0]) for url in urls) else DOWNLOADED
    file = file or (os.path.basename(split_url(urls[0])[2].partition("?")[0]) if by_name and urls else "-")
    if file in ("-", "/dev/stdout"):
        return content
    access.write(shell, os.path.join(options.value("-P --output-dir"), file), content)
    return UNKNOWN


def _httpie(command: Command) -> str:
    options = command.options("-a -A -o -p --auth --auth-type --output --print --session --timeout --verify --raw")
    words = options.operands
    method = words.pop(0) if words and words[0].upper() in _METHODS else ""
    if words and not options.has("--offline"):
        url = f"localhost{words[0]}" if words[0].startswith(":") else words[0]
        fields = [word for word in words[1:] if _is_field(word)]
        sends = fields or command.stdin or options.has("--raw")
        method, body = method or ("POST" if sends else "GET"), command.stdin or "\n".join(fields)
        request(command.shell, method, url, body, signed_in=options.has("-a --auth") or _signs_in(words[1:]))
    return DOWNLOADED


def _is_field(item: str) -> bool:
    """As opposed to `Header:value` and `query==value`."""
    rest = item[next((index for index, char in enumerate(item) if char in "=:@"), len(item)) :]
    return rest.startswith(("=", ":=", "@")) and not rest.startswith("==")


HANDLERS = {"curl": _curl, "wget": _wget, **dict.fromkeys(("http", "https", "xh", "xhs", "curlie"), _httpie)}
