"""Stand-ins for a tunnel: a proxy on loopback, and a program in the place of cloudflared."""

import os
import re
import select
import socket
import socketserver
import sys
import threading
from contextlib import contextmanager, suppress

import psutil

from holecard.web.hosting import tunnel

# As cloudflared 2026.8 does, it prints its name before it connects, never gives up, tries only QUIC
# unless told otherwise, and obeys the user's own config file over `--url`.
PROGRAM = """#!{python}
import http.server, os, pathlib, sys, threading, time
here, flags = pathlib.Path(__file__).parent, dict(zip(sys.argv, sys.argv[1:]))
config = pathlib.Path(flags.get("--config", here / "users-config.yml"))
obeys_user = config.exists() and "ingress" in config.read_text()
with (here / "runs").open("a") as runs:
    print(os.getpid(), "something-else" if obeys_user else flags["--url"], file=runs)

def is_connected():
    is_blocked = (here / "no-udp").exists() and flags.get("--protocol", "quic") == "quic"
    return not (is_blocked or (here / "cut").exists())

class Status(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(404 if self.path != "/ready" else 200 if is_connected() else 503)
        self.end_headers()

while (here / "waits").exists():
    time.sleep(0.02)
print((here / "says").read_text(), file=sys.stderr, flush=True)
host, port = flags.get("--metrics", "127.0.0.1:0").split(":")
status = http.server.HTTPServer((host, int(port)), Status)
threading.Thread(target=status.serve_forever, daemon=True).start()
was_connected = False
while not (here / "exits").exists():
    if is_connected() and not was_connected:
        print("INF Registered tunnel connection connIndex=0", file=sys.stderr, flush=True)
    was_connected = is_connected()
    time.sleep(0.02)
sys.exit(1)
"""


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        with (
            suppress(OSError),
            socket.create_connection(("127.0.0.1", self.server.behind)) as upstream,
        ):
            other = {self.request: upstream, upstream: self.request}
            while data := (ready := select.select([*other], [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


class StandIn:
    def __init__(self, folder, proxy):
        self.folder, self.proxy = folder, proxy
        self.address = f"http://127.0.0.1:{proxy.server_address[1]}"
        self.program = folder / "cloudflared"
        self.program.write_text(PROGRAM.format(python=sys.executable))
        self.program.chmod(0o755)
        (folder / "users-config.yml").write_text("ingress: [service: http://localhost:22]")
        self.says(f"INF |  {self.address}  |")

    def says(self, text):
        (self.folder / "says").write_text(text)

    @contextmanager
    def silent(self):
        """Keep the program from saying anything until the block ends."""
        (self.folder / "waits").touch()
        yield
        (self.folder / "waits").unlink()

    def has(self, trouble, on=True):
        """Set or clear `cut`, for no line to Cloudflare, or `no-udp`."""
        (self.folder / trouble).touch() if on else (self.folder / trouble).unlink()

    def exits(self, at_once=True):
        (self.folder / "exits").touch() if at_once else (self.folder / "exits").unlink()

    @property
    def runs(self):
        return [line.split() for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def is_running(self):
        return any(psutil.pid_exists(int(run[0])) for run in self.runs)


@contextmanager
def standing_in(folder, monkeypatch, port):
    """Make the stand-in the only cloudflared that can be found, and loopback its only address."""
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setitem(os.environ, "no_proxy", "127.0.0.1")
    monkeypatch.setattr(tunnel, "_USUAL_FOLDERS", ())
    monkeypatch.setattr(tunnel, "_ADDRESS", re.compile(r"http://127\.0\.0\.1:\d+"))
    monkeypatch.setattr(tunnel, "_BETWEEN_CHECKS", 0.02)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads, proxy.behind = True, port
        threading.Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        yield StandIn(folder, proxy)
        proxy.shutdown()
