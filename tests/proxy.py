"""A small reverse proxy on loopback. Like a real one, it passes the Host header on."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


def _pour(read, target):
    with suppress(OSError):
        while data := read(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)


@contextmanager
def reverse_proxy(port, under="", strip=False):
    """Gives its own port. It forwards what is `under` a path, with or without that path."""

    class Forward(socketserver.StreamRequestHandler):
        def handle(self):
            if not (first := self.rfile.readline()):
                return
            method, path, version = first.decode().split()
            if not path.startswith(f"{under}/"):
                self.wfile.write(b"HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n")
                return
            head = "".join(iter(lambda: self.rfile.readline().decode().lstrip("\r\n"), ""))
            line = f"{method} {path.removeprefix(under) if strip else path} {version}\r\n"
            with socket.create_connection(("127.0.0.1", port)) as server:
                once = head.replace("Connection: keep-alive", "Connection: close")
                server.sendall(f"{line}{once}\r\n".encode())
                threading.Thread(target=_pour, args=(self.rfile.read1, server), daemon=True).start()
                _pour(server.recv, self.connection)
                with suppress(OSError):
                    self.connection.shutdown(socket.SHUT_RDWR)

    class Proxy(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 100

    with Proxy(("127.0.0.1", 0), Forward) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()
