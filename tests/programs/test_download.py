"""Downloads over HTTPS, from a server on this computer. tests/data/download_test.cpp has the rest."""

import http.server
import threading

import pytest
from conftest import switch_to_https


class Forbidden(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_error(403)


@pytest.mark.skipif("sys.platform == 'win32'", reason="on Windows the system decides whom to trust")
def test_a_server_is_trusted_only_with_the_certificate_that_ssl_cert_file_names(cli):
    with http.server.HTTPServer(("127.0.0.1", 0), Forbidden) as server:
        certificate = switch_to_https(server, cli.folder)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cli.env.update(BREAKEVEN_MIRROR=f"https://127.0.0.1:{server.server_port}", no_proxy="127.0.0.1")
        assert "certificate" in cli.refuses("data", "mnist")
        cli.env["SSL_CERT_FILE"] = str(certificate)
        assert "answered with status 403" in cli.refuses("data", "mnist")
        server.shutdown()
