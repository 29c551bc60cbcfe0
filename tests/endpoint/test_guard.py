"""Who may call what."""

import pytest
from starlette.testclient import TestClient

from ray_absa.endpoint.guard import Access
from ray_absa.errors import InputError

KEY, ADMIN = "a-key-for-the-tests", "another-key-for-the-tests"
FORWARDED = [
    {"X-Forwarded-For": "203.0.113.7"},
    {"X-Forwarded-For": "127.0.0.1"},
    {"X-Forwarded-Proto": "https"},
    {"X-Forwarded-Host": "reviews.example.com"},
    {"Forwarded": "for=203.0.113.7"},
    {"X-Real-IP": "203.0.113.7"},
    {"CF-Connecting-IP": "203.0.113.7"},
    {"Via": "1.1 gateway"},
]


def client_of(app):
    return TestClient(app, base_url="http://localhost")


def put(client, headers=None, path="/v1/lexicons/default"):
    return client.put(path, content="word,value\nzorpy,1", headers=headers)


def test_a_forwarded_request_may_not_replace_a_lexicon(make_app):
    client = client_of(make_app())
    before = client.get("/v1/model").json()
    for headers in FORWARDED:
        for path in ("/v1/lexicons/default", "/v1/overrides"):
            reply = put(client, headers, path)
            assert reply.status_code == 403 and "through a proxy" in reply.json()["detail"]
        assert client.post("/v1/analyze", json={"texts": []}, headers=headers).is_success
    assert client.get("/v1/model").json() == before
    assert put(client, {"Host": "[::1]:8000"}).json()["lexicons"] != before["lexicons"]


def test_a_proxy_that_only_speaks_an_older_http_is_not_local():
    scope = {"method": "PUT", "path": "/v1/overrides", "headers": [(b"host", b"127.0.0.1:8000")]}
    access = Access(None, None, behind_gateway=False)
    assert access.refusal(scope | {"http_version": "1.1"}) is None
    assert access.refusal(scope | {"http_version": "1.0"}).status_code == 403


def test_the_admin_key_replaces_through_a_proxy(make_app):
    client = client_of(make_app(admin_key=ADMIN))
    assert put(client).status_code == 403
    assert put(client, FORWARDED[0] | {"X-API-Key": ADMIN}).is_success
    operations = client.get("/openapi.json").json()["paths"]
    assert "security" in operations["/v1/overrides"]["put"]
    assert "security" not in operations["/v1/analyze"]["post"]


def test_a_wrong_key_is_told_from_none(make_app):
    client = client_of(make_app(api_key=KEY))
    none, wrong = client.get("/v1/model"), client.get("/v1/model", headers={"X-API-Key": ADMIN})
    assert (none.status_code, wrong.status_code) == (401, 401)
    assert "Send the API key" in none.text and "wrong" in wrong.text
    assert client.get("/v1/model", headers={"Authorization": f"Bearer {KEY}"}).is_success
    assert put(client, {"X-API-Key": KEY}).status_code == 403
    assert client.get("/docs-assets/swagger-ui.css").is_success


def test_without_a_key_only_this_machine_or_a_gateway_is_served(make_app):
    foreign = {"Host": "example.com"}
    assert client_of(make_app()).get("/v1/model", headers=foreign).status_code == 403
    behind_gateway = client_of(make_app(behind_gateway=True))
    assert behind_gateway.get("/v1/model", headers=foreign).is_success
    assert put(behind_gateway).status_code == 403

    Access(None, None, behind_gateway=True).check_host("0.0.0.0")
    with pytest.raises(InputError, match="needs a key"):
        Access(None, None, behind_gateway=False).check_host("0.0.0.0")
