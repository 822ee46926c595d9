"""Every key here is invented, and put together in pieces so that no scanner reports this file."""

import random
import string

import pytest

from amem_desktop.text.secrets import MASK, KnownSecrets, masked, secrets_in


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(random.Random(length).choices(alphabet, k=length))


PASSWORD = "Tr0ub4dor-invented"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Use {} for the deploy.", "ghp_" + noise(36)),
        ("Use {} for the deploy.", "ghp_" + "Zq7x" * 9),
        ("It was cut off: {}", "sk-ant-api03-" + noise(20)),
        ("키는 {}입니다", "sk-proj-" + noise(74) + "T3Blbk" + "FJ" + noise(74)),
        ("Only the library knows {} by its shape", "dop_v1_" + noise(64, "0123456789abcdef")),
        ("id {} here", "AKIA" + "IOSFODNN7QWERTYU"),
        ("aws_secret_access_key = {}", noise(20) + "/" + noise(19)),
        ("curl -H 'Authorization: Bearer {}' https://deploy.example", noise(24)),
        ("DATABASE_URL=postgres://admin:{}@db.example/billing", PASSWORD),
        ("redis://:{}@cache:6379", "p@ss!word"),
        ("export DB_PASSWORD={}\nexport DB_PORT=5432", "swordfish"),
        ('{{"api_key": "{}", "user": "ada"}}', noise(32)),
        ('Bash {{"command": "login --user ada --password \\"{}\\""}}', PASSWORD),
        ('Write {{"text": "SMTP_PASS={}\\nSMTP_PORT=25"}}', PASSWORD),
        ("password: '{}'", "correct horse battery"),
        ("**Password:** {}", PASSWORD),
        ("https://example.org/feed?token={}&page=2", noise(18)),
        ("deploy --password {} --force", PASSWORD),
        ("mysql -u root -p{} shop", "hunter22"),
        ("curl -u {} https://example.org", "ada:hunter22"),
        ("POSTGRES_PASSWORD={}", "correct_horse"),
        ("password={}", "$ecret-2024"),
        ("the password is {}", "my-dog-Rex-77"),
        ("The password is {}.", PASSWORD),
        ("My password for the guest wifi is {}, by the way", "hunter22"),
        ("The PIN is {}", "4821"),
        ("와이파이 비밀번호는 {}야", "garden2024"),
        ('const apiKey: string = "{}";', noise(20)),
        ("auth: {{ user: 'ada', pass: '{}' }}", "Yk92mQpz8"),
        ("Just use password {} there", "Xk92mQpz7"),
        ("password: {}", "blueHorseBattery"),
        ('The password is "{}".', "sunflower meadow"),
        ("POSTGRES_PASSWORD: {}", "mysecretpassword"),
        ("OPENAI_KEY={}", noise(22)),
        ("<password>{}</password>", "swordfish"),
        ("Password:\n{}", "Xk92mQpz7"),
        ("PIN: {}", "482193"),
        ("define('DB_PASSWORD', '{}');", "Xk92mQpz7"),
        ("mysql -p{} -u root", "Xk92mQpz7"),
        ("docker login -u ada -p {}", "Xk92mQpz7"),
        ("aws configure set aws_secret_access_key {}", noise(40)),
        ("cookie {}", f"eyJ{noise(20)}.eyJ{noise(30)}.{noise(43)}"),
        ("-----BEGIN RSA PRIVATE " + "KEY-----\n{}", f"{noise(64)}\n{noise(63)}"),
    ],
)
def test_a_secret_is_masked_and_nothing_else(text, secret):
    assert secrets_in(text.format(secret)) == {secret}
    assert masked(text.format(secret)) == text.format(MASK)
    assert masked(text.format(MASK)) == text.format(MASK)


@pytest.mark.parametrize(
    "text",
    [
        "The password is wrong, so reset the password to something longer.",
        "Here is my secret: butter, and plenty of it.",
        "token = response.json()['token']; password = request.form.password",
        "def login(password: str, token: Optional[str] = None): api_key=api_key",
        "API_KEY=your_key_here PASSWORD=${DB_PASSWORD} TOKEN=<token> SECRET=********",
        "max_token: 4096, and the limit per token is 2048",
        "Bearer authentication sends the key in a header.",
        "See https://example.org:8080/a@b and sk-learn-style-estimators-explained.",
        "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 123e4567-e89b-12d3-a456-426614174000",
        "The token is base64 encoded, the password is sha256 hashed, and we pin to v2.3.1.",
        "PWD=/home/bob/Project2 primary_key=True sort_key='name' password: userPassword",
        "fields = ['password', 'email'], and the password must have 8 letters",
        "비밀번호는 기억이 안 나요.",
    ],
)
def test_prose_code_and_placeholders_stay(text):
    assert masked(text) == text


def test_a_known_secret_is_masked_without_the_words_that_gave_it_away():
    known = KnownSecrets(secrets_in(f"password={PASSWORD} and PASSWORD=swordfish"))

    assert known.mask(f"Ada chose {PASSWORD}.") == f"Ada chose {MASK}."
    assert known.mask("tr0ub4dor, invented, swordfish") == f"{MASK}, invented, swordfish"
