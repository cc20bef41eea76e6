import pytest

from carnet.language.redaction import redact

BODY = "a1B2c3D4e5" * 4


@pytest.mark.parametrize(
    "secret",
    [
        *(
            prefix + BODY
            for prefix in ("sk-", "sk-ant-api03-", "ghp_", "github_pat_", "glpat-", "sk_live_", "AIza", "npm_")
        ),
        "sk-proj-" + "x" * 40,
        "ntn_" + BODY,
        "xoxb-" + "1234-" + BODY,
        "AKIA" + "ABCD1234" * 2,
        ".".join(["eyJ" + BODY, BODY, BODY]),
        "-----BEGIN " + f"RSA PRIVATE KEY-----\n{BODY}\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN " + f"PRIVATE KEY-----\n{BODY}",
    ],
)
def test_a_key_goes_and_the_request_stays(secret):
    assert redact(f"use KEY={secret} for staging") == "use KEY=[redacted] for staging"


@pytest.mark.parametrize(
    "template",
    [
        "postgres://app:{}@db/x",
        "Authorization: Bearer {}",
        "x-api-key: {}",
        "DB_PASSWORD={}",
        '"client_secret": "{}"',
        "SECRET_KEY = '{}'",
        "/x?access_token={}&page=2",
        "--token {}",
        "my api key is {}, use it",
        "curl -u admin:{} localhost",
    ],
)
def test_a_secret_known_by_its_place(template):
    assert redact(template.format(BODY)) == template.format("[redacted]")


@pytest.mark.parametrize(
    "text",
    [
        "revert " + "3f9a" * 10,
        "task-" + BODY,
        "http://localhost:3000/@me",
        "const token = response.data.accessTokenV2Value",
        "token = fetchOauth2AccessToken(user)",
        "secret: my-app-secret-2024",
        "max_tokens=4096",
        "why does it start with -----BEGIN " + "PRIVATE KEY-----?",
        "the bearer of bad news",
        "sk-learn-is-a-library-name",
    ],
)
def test_ordinary_text_is_kept(text):
    assert redact(text) == text
