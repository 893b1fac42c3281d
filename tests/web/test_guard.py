import signal
import subprocess
import sys

import httpx
import pytest
from fastapi import Request, Response, WebSocket
from starlette.testclient import TestClient, WebSocketDenialResponse

from spielleiter.core.errors import BadSetting, Refused
from spielleiter.web.rate_limit import RateLimit
from spielleiter.web.server import address_of, listen, new_app

OWN = "http://127.0.0.1:8000"


def echoing(*arguments, **options):
    app = new_app(*arguments, **options)

    @app.api_route("/", methods=["GET", "POST"])
    async def echo(request: Request):
        return len(await request.body())

    @app.get("/own-policy")
    def own_policy():
        return Response(headers={"content-security-policy": "default-src 'none'"})

    @app.websocket("/socket")
    async def greet(socket: WebSocket):
        await socket.accept()
        await socket.send_text("hello")
        await socket.close()

    return app


def status(app, method="GET", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return TestClient(app, OWN).request(method, "/", headers=named).status_code


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.1:8000", "LOCALHOST:1", "[::1]:8000"])
def test_loopback_is_answered_under_each_of_its_names(host):
    assert status(echoing(), host=host) == 200


@pytest.mark.parametrize("host", ["other.example", "127.0.0.1.other.example", "192.0.2.7", "", "[::1"])
def test_a_name_that_another_site_could_point_here_is_refused(host):
    assert status(echoing(), host=host) == 403


def test_a_proxy_may_pass_its_name_on_or_not():
    app = echoing(["Games.example"])
    assert status(app, "POST", host="games.example", origin="https://games.example") == 200
    assert status(app, "POST", origin="https://games.example", sec_fetch_site="same-origin") == 200
    assert status(app, "POST", host="games.example", origin="https://other.example") == 403


def test_names_may_change_while_serving():
    names = []
    app = echoing(lambda: names)
    assert status(app, host="games.example") == 403
    names.append("games.example")
    assert status(app, host="games.example") == 200


def test_listening_everywhere_answers_to_numbers_but_not_to_names():
    app = echoing(["0.0.0.0"])
    assert status(app, host="192.0.2.7:8000") == status(app, host="[2001:db8::1]") == 200
    assert status(app, host="other.example") == 403
    assert status(app, "POST", host="192.0.2.7", origin="http://192.0.2.8") == 403


@pytest.mark.parametrize("method", ["GET", "POST"])
@pytest.mark.parametrize("origin", ["https://other.example", "null", "http://127.0.0.1:8001", "http://localhost:8000"])
def test_another_origin_can_neither_read_nor_act(method, origin):
    assert status(echoing(), method, origin=origin) == 403


@pytest.mark.parametrize("site", ["cross-site", "same-site"])
def test_another_site_may_link_here_but_not_post(site):
    assert status(echoing(), sec_fetch_site=site) == 200
    assert status(echoing(), "POST", sec_fetch_site=site) == 403


def test_our_own_pages_and_programs_without_an_origin_may_post():
    assert status(echoing(), "POST", origin=OWN, sec_fetch_site="same-origin") == status(echoing(), "POST") == 200


def test_web_sockets_are_guarded_too():
    client, address = TestClient(echoing(), OWN), "ws://127.0.0.1:8000/socket"
    with client.websocket_connect(address, headers={"origin": OWN}) as socket:
        assert socket.receive_text() == "hello"
    with pytest.raises(WebSocketDenialResponse), client.websocket_connect(address, headers={"origin": "null"}):
        pass


def test_a_body_past_the_limit_is_refused_whether_or_not_it_says_its_length():
    client = TestClient(echoing(max_body=100), OWN)
    assert client.post("/", content=b"x" * 100).json() == 100
    for content in (b"x" * 101, iter([b"x" * 60] * 2)):
        response = client.post("/", content=content)
        assert response.status_code == 413 and "100 bytes" in response.text
    assert client.post("/", headers={"content-length": "9" * 5000}).status_code == 413


def test_every_answer_forbids_frames_and_foreign_scripts_unless_it_has_its_own_policy():
    client = TestClient(echoing(), OWN)
    for response in (client.get("/"), client.get("/missing"), client.get("/", headers={"origin": "null"})):
        policy = response.headers["content-security-policy"]
        assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
        assert response.headers["referrer-policy"] == "same-origin"
    assert client.get("/own-policy").headers["content-security-policy"] == "default-src 'none'"
    assert client.get("/docs").status_code == client.get("/openapi.json").status_code == 404


def test_each_client_has_its_own_rate_for_a_minute():
    now = [0.0]
    app = RateLimit(echoing(), per_minute=2, seconds=lambda: now[0])

    def asks(*clients):
        return [TestClient(app, OWN, client=(client, 1)).get("/").status_code for client in clients]

    assert asks("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1", "192.0.2.2") == [200, 200, 429, 200]
    assert asks("2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8:0:1::1") == [200, 200, 429, 200]
    now[0] = 45
    assert TestClient(app, OWN, client=("192.0.2.1", 1)).get("/").headers["retry-after"] == "16"
    now[0] = 60
    assert asks("192.0.2.1") == [200]


def test_listening_is_on_loopback_and_a_port_in_use_is_named():
    with listen() as listener:
        host, port = listener.getsockname()
        assert host == "127.0.0.1" and address_of(listener) == f"http://127.0.0.1:{port}/"
        with pytest.raises(Refused, match=f"port {port}: Address already in use$"):
            listen(port)
    with pytest.raises(BadSetting, match="from 0 to 65535"):
        listen(65536)
    with pytest.raises(BadSetting, match="not an address"):
        listen(0, "127.0.0.1\0")


def test_serving_ends_quietly_on_ctrl_c():
    program = (
        "import signal; from spielleiter.web.server import *;"
        "signal.signal(signal.SIGINT, signal.default_int_handler);"
        "listener = listen(); print(address_of(listener), flush=True); serve(new_app(), listener)"
    )
    with subprocess.Popen([sys.executable, "-c", program], stdout=-1, stderr=-1, text=True) as process:
        try:
            response = httpx.get(process.stdout.readline().strip(), timeout=120, trust_env=False)
        finally:
            process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=120) == ("", "")
    assert (response.status_code, process.returncode) == (404, 0) and "server" not in response.headers
