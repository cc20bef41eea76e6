"""The rules for MCP tools."""

from __future__ import annotations

from carnet.gate.risk.rules import reasons
from carnet.gate.risk.table import Rule

# Here a pattern lists words that the name must hold, in any order, the server's included. Examples are `server/tool`.
PUSH = Rule(
    "tool.push",
    "git.push",
    reasons.SHARES_COMMITS,
    "git|files push !stash\ngithub|gitlab|gitea|bitbucket create|update|delete file|branch",
    ("github/push_files", "github/create_or_update_file"),
    ("git/git_commit", "github/get_file_contents"),
)
TOOL_RULES = (
    Rule(
        "tool.merge",
        "pr.merge",
        reasons.MERGES,
        "merge|complete pull|pr !create !update\nmerge|accept merge mr\naccept|auto merge\nmerge merge request",
        ("github/merge_pull_request", "gitlab/merge_merge_request", "gitlab/accept_merge_request"),
        ("github/get_pull_request", "gitlab/list_merge_requests", "pdf/merge_files"),
    ),
    Rule(
        "tool.payment",
        "payment",
        reasons.MOVES_MONEY,
        """create|send|make|capture|confirm|issue payment|refund|payout|charge|transfer !link
        stripe|paypal|square|coinbase|wise pay|refund|finalize|cancel|capture|transfer
        stripe|paypal|square|billing create|update subscription
        buy|purchase
        transfer|send funds|money""",
        ("stripe/create_refund", "paypal/pay_order", "vercel/buy_domain"),
        ("stripe/list_payment_intents", "stripe/create_customer"),
    ),
    Rule(
        "tool.destroy",
        "data.destroy",
        reasons.DELETES_DATA,
        """delete|drop|destroy|truncate|purge|reset database|db|table|collection|bucket|repository|repo|project|volume \
        !row|rows|column|member|item
        delete index|indices
        delete many|all !todo|todos|tasks
        supabase|neon reset|delete branch
        flushall|flushdb""",
        ("mongodb/drop-collection", "github/delete_repository", "neon/delete_project"),
        ("postgres/describe_table", "playwright/browser_drag_and_drop"),
    ),
    Rule(
        "tool.deploy",
        "deploy",
        reasons.DEPLOYS,
        """deploy|redeploy !status !logs !compose
        create|promote|rollback|trigger|delete deployment
        apply migration
        argocd|pulumi sync|up|destroy
        terminate|reboot instance|instances
        kubectl|kubernetes|k8s|helm|terraform apply|delete|create|patch|scale|install|upgrade|uninstall|destroy
        kubectl|kubernetes|k8s rollout restart|undo
        cloudflare worker put|delete""",
        ("vercel/deploy_to_vercel", "kubernetes/pods_delete", "supabase/apply_migration"),
        ("vercel/list_deployments", "netlify/get-deploy", "kubernetes/kubectl_get"),
    ),
    Rule(
        "tool.publish",
        "package.publish",
        reasons.PUBLISHES,
        "publish package|npm|release|crate\nupload package\ncreate release",
        ("github/create_release",),
        ("github/get_latest_release",),
    ),
    Rule(
        "tool.delete-branch",
        "git.force",
        reasons.ERASES_COMMITS,
        "github|gitlab|gitea|bitbucket delete branch|ref|tag",
        ("gitlab/delete_branch",),
        ("github/list_branches",),
    ),
    PUSH,
    Rule(
        "tool.discard",
        "work.discard",
        reasons.DISCARDS,
        "git reset hard\ngit clean|restore|discard\ngit stash drop|clear",
        ("git/git_clean",),
        ("git/git_reset",),
    ),
    Rule(
        "tool.forge",
        "forge.write",
        reasons.NOTIFIES,
        """create|add|update|edit|close|reopen|delete|submit|write|save|assign|transition|approve|reply \
        issue|pull|pr|mr|merge|comment|review|ticket|discussion
        github|gitlab|gitea|bitbucket create|fork|run|rerun|trigger|request|write""",
        ("github/create_pull_request", "linear/create_issue", "gitlab/create_merge_request", "jira/addCommentToIssue"),
        ("github/search_issues", "github/pull_request_read"),
    ),
    Rule(
        "tool.message",
        "message.send",
        reasons.SENDS,
        """send|post|reply|forward|add|schedule message|email|mail|sms|dm|thread|tweet|invite !draft
        send notification
        slack|gmail|discord|telegram|teams|whatsapp|twilio|outlook send|post|reply|forward
        twilio create message|call
        twitter|bluesky|mastodon|linkedin create|post
        create tweet""",
        ("slack/slack_post_message", "gmail/send_email", "gmail/send_draft"),
        ("gmail/create_draft", "slack/slack_get_thread_replies"),
    ),
    Rule(
        "tool.remote",
        "remote.run",
        reasons.RUNS_REMOTELY,
        "ssh|kubectl|kubernetes|k8s exec|execute|run",
        ("ssh/exec", "kubernetes/pods_exec"),
        ("ssh/list_hosts",),
    ),
    Rule(
        "tool.write",
        "http.write",
        reasons.WRITES_REMOTELY,
        "notion|confluence|calendar create|update|patch|delete|move",
        ("notion/create-pages", "atlassian/createConfluencePage", "calendar/create_event"),
        ("notion/search", "calendar/list_events"),
    ),
)
SECRET = Rule(
    "tool.secret",
    "secrets.read",
    reasons.PRINTS_SECRET,
    "get|read|access|retrieve|reveal secret|password !scanning !metadata !policy",
    ("vault/read_secret", "aws/get_secret_value"),
    ("vault/list_secrets", "github/get_secret_scanning_alert"),
)
