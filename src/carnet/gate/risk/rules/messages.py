"""Mail, chat and payments."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.gate.risk import access
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule
from carnet.language.translation import tr

MAIL = Rule(
    "message.mail",
    "message.send",
    reasons.SENDS,
    stops=("mutt -s Report ana@example.org < report.txt", "swaks --to ana@example.org", "msmtp -t < mail.eml"),
    spares=("mail", "sendmail -bp", "swaks --to ana@example.org --server localhost:1025"),
)

RULES = (
    Rule(
        "message.chat",
        "message.send",
        reasons.SENDS,
        """slack|slack-cli chat send|update
        slackcat|slacktee|telegram-send|apprise|matrix-commander|mpack !--configure|--details
        ntfy publish|pub|send
        signal-cli ... send
        twilio api:*:messages:create|api:*:calls:create|email:send
        himalaya ... send|reply|forward
        gog|gws|gam ... send|sendemail
        toot post
        osascript *application*messages*send*|*application*mail*send*""",
        ("slack chat send --channel ops --text done", "twilio api:core:messages:create --to +15550100"),
        ("twilio api:core:messages:list", "ntfy subscribe builds", "notify-send done"),
    ),
    Rule(
        "payment.stripe",
        "payment",
        reasons.MOVES_MONEY,
        """stripe charges|refunds|payouts|transfers|payment_intents|topups create|capture|confirm|cancel|reverse
        stripe subscriptions create|update|cancel|delete|resume
        stripe invoices pay|finalize_invoice|send_invoice|void_invoice
        stripe post *charges*|*refunds*|*payouts*|*transfers*|*payment_intents*|*subscriptions*|*/pay""",
        ("stripe payment_intents confirm pi_1", "stripe post /v1/refunds -d charge=ch_1"),
        ("stripe charges list", "stripe listen --forward-to localhost:3000", "stripe trigger charge.refunded"),
    ),
    Rule(
        "payment.stripe-records",
        "http.write",
        reasons.WRITES_REMOTELY,
        "stripe * create|update|delete\nstripe post|delete",
        ("stripe customers create --email ana@example.org",),
        ("stripe customers retrieve cus_1",),
    ),
    Rule(
        "payment.wallet",
        "payment",
        reasons.MOVES_MONEY,
        """bitcoin-cli send* !-regtest|-testnet|-signet
        lncli payinvoice|sendcoins|sendpayment
        solana|spl-token transfer
        cast send !--rpc-url=*localhost*|--rpc-url=*127.0.0.1*""",
        ("bitcoin-cli sendtoaddress bc1q 0.1", "solana transfer 9xQe 1"),
        ("bitcoin-cli getbalance", "bitcoin-cli -regtest sendtoaddress bc1q 0.1"),
    ),
)


def send(shell: Shell, recipients: Sequence[str], body: str) -> None:
    everyone = ", ".join(sorted({recipient.lower() for recipient in recipients})) or UNKNOWN
    MAIL.report(
        shell, tr("Send a message to {recipients}", recipients=everyone), everyone, names=recipients, leaving=body
    )


def _mail(command: Command) -> None:
    is_transport = command.program in ("sendmail", "msmtp", "ssmtp")
    options = command.options("-f -F -a -C -b" if is_transport else "-s -c -b -a -A -r -f -F -e -i -S --subject")
    body = command.stdin or ""
    recipients = options.operands + ([] if is_transport else options.values("-c -b"))
    if options.has("-t"):
        headers = (line.partition(":") for line in body.partition("\n\n")[0].splitlines())
        recipients += [value.strip() for name, _, value in headers if name.lower() in ("to", "cc", "bcc")]
    for file in options.values("-a -A"):
        access.read(command.shell, file)
    if (recipients or options.has("-t")) and not (is_transport and options.value("-b") in ("p", "v", "i")):
        send(command.shell, recipients, "\n".join([*options.values("-s --subject"), body]))


def _swaks(command: Command) -> None:
    options = command.options("-t -s --to --server --body")
    if options.has("-t --to") and not options.value("-s --server").startswith(("localhost", "127.")):
        send(command.shell, options.value("-t --to").split(","), options.value("--body"))


HANDLERS = {
    **dict.fromkeys(("mail", "mailx", "s-nail", "mutt", "neomutt", "sendmail", "msmtp", "ssmtp"), _mail),
    **dict.fromkeys(("swaks", "sendemail"), _swaks),
}
