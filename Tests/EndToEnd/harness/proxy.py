"""A SOCKS5 proxy on loopback."""

import socket
import socketserver
import threading
from contextlib import contextmanager


@contextmanager
def socks_proxy(target_port, asked):
    """Joins every connection to one local port, and notes the name that was asked for."""

    def relay(source, sink):
        while data := source.recv(65536):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            self.rfile.read(self.rfile.read(2)[1])
            self.wfile.write(b"\x05\x00")
            is_name = self.rfile.read(4)[3] == 3
            asked.append(self.rfile.read(self.rfile.read(1)[0] if is_name else 4))
            self.rfile.read(2)
            with socket.create_connection(("127.0.0.1", target_port)) as node:
                self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
                back = threading.Thread(target=node_to_client, args=(node, self.connection))
                back.start()
                relay(self.connection, node)
                back.join()

    def node_to_client(node, client):
        while data := node.recv(65536):
            client.sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"socks5://127.0.0.1:{server.server_address[1]}"
        server.shutdown()
