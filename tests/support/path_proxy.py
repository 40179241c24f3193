"""A proxy on loopback that shows a server under /games/, as a web server in front of it would."""

import re
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress

REQUEST = re.compile(rb"^(GET|POST|DELETE) (/\S*) HTTP/1.1\r\n", re.MULTILINE)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def proxy_to(port, strips):
    """Gives its own port, and the paths outside the prefix that were asked for."""
    strays = []

    def rewritten(found):
        if not found[2].startswith(b"/games/"):
            strays.append(found[2])
        return found[0].replace(b"/games/", b"/", 1) if strips else found[0]

    def pump(source, sink, change):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                sink.sendall(change(data))
            sink.shutdown(socket.SHUT_WR)

    def forwarded(data):
        return re.sub(rb"\r\nHost: [^\r]*", b"\r\nHost: 127.0.0.1:%d" % port, REQUEST.sub(rewritten, data))

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=pump, args=(self.request, server, forwarded), daemon=True).start()
                pump(server, self.request, bytes)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy.server_address[1], strays
        proxy.shutdown()
