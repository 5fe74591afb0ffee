"""A Streamlit session without a browser: it speaks the server's own protocol, on loopback only."""

import ipaddress
import json
import socket
from collections.abc import Iterator
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import count
from typing import Any, Self
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol

PATIENCE = 180  # seconds


class Session:
    def __init__(self, url: str, page: str = "", query: str = "", host: str | None = None) -> None:
        address = urlsplit(url)
        if not ipaddress.ip_address(address.hostname or "").is_loopback:
            raise ValueError(f"{url} is not on loopback")
        self.address, self.page, self.query = address, page, query
        self.moves = count(1)
        self.elements: list[Any] = []
        self.spinners: set[str] = set()
        self.sliders: dict[str, tuple[Any, str]] = {}  # by label, with the fragment that it reruns
        self.connection = connect(
            f"ws://{host or address.netloc}/_stcore/stream",
            sock=socket.create_connection((address.hostname, address.port)),
            subprotocols=[Subprotocol("streamlit")],
            max_size=None,
            ping_interval=None,
            compression=None,
        )

    def __enter__(self) -> Self:
        self.socket = self.connection.__enter__()
        self.move()
        return self

    def __exit__(self, *error: object) -> None:
        self.socket.close()

    @property
    def text(self) -> str:
        return " ".join(map(str, self.elements))

    @property
    def answered(self) -> bool:
        return any('class="answer"' in element.html.body for element in self.elements)

    def move(self, label: str | None = None, value: float = 0) -> None:
        """Reruns the page, with the slider of this label at this value, and waits for the end."""
        request = self._rerun()
        if label:
            slider, fragment = next(v for k, v in self.sliders.items() if k.startswith(label))
            request.rerun_script.fragment_id = fragment
            state = request.rerun_script.widget_states.widgets.add(id=slider.id)
            if hasattr(slider, "component_name"):
                state.json_value = json.dumps({"move": {"value": value, "id": next(self.moves)}})
            elif slider.options:
                state.string_array_value.data.append(f"{value:g}")
            else:
                state.double_array_value.data.append(value)
        self._run(request)

    def upload(self, name: str, data: bytes) -> None:
        """Gives the first upload box a file, as a browser does, and waits for the page."""
        box = next(one.file_uploader for one in self.elements if one.HasField("file_uploader"))
        asking = BackMsg()
        asking.file_urls_request.session_id = self.id
        asking.file_urls_request.file_names.append(name)
        self.socket.send(asking.SerializeToString())
        reply = next(r for r in self._replies() if r.HasField("file_urls_response"))
        [place] = reply.file_urls_response.file_urls

        web = HTTPConnection(self.address.netloc, timeout=PATIENCE)
        web.request("GET", "/_stcore/health")
        with web.getresponse() as health:
            [cookie] = SimpleCookie(health.headers["Set-Cookie"]).values()
            health.read()
        start = f'--edge\r\nContent-Disposition: form-data; name="f"; filename="{name}"\r\n\r\n'
        parts = [start.encode(), data, b"\r\n--edge--\r\n"]
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(sum(map(len, parts))),
            "Cookie": f"{cookie.key}={cookie.value}",
            "X-Xsrftoken": cookie.value,
        }
        web.request("PUT", place.upload_url, parts, headers)
        status = web.getresponse().status
        web.close()
        if status != 204:
            raise RuntimeError(f"The upload was answered with status {status}")

        request = self._rerun()
        state = request.rerun_script.widget_states.widgets.add(id=box.id).file_uploader_state_value
        state.uploaded_file_info.add(name=name, file_id=place.file_id, file_urls=place)
        self._run(request)

    def _rerun(self) -> BackMsg:
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
        return request

    def _replies(self) -> Iterator[ForwardMsg]:
        while True:
            yield ForwardMsg.FromString(self.socket.recv(timeout=PATIENCE, decode=False))

    def _run(self, request: BackMsg) -> None:
        self.socket.send(request.SerializeToString())
        self.elements = []
        for reply in self._replies():
            if reply.HasField("script_finished"):
                return
            if reply.HasField("new_session"):
                self.id: str = reply.new_session.initialize.session_id
            if reply.delta.HasField("new_transient"):
                self.spinners |= {one.spinner.text for one in reply.delta.new_transient.elements}
            if reply.delta.HasField("new_element"):
                self.elements.append(element := reply.delta.new_element)
                self.sliders[element.slider.label] = element.slider, reply.delta.fragment_id
                if (view := element.bidi_component).component_name == "slider":
                    name = json.loads(view.bytes)["label"]
                    self.sliders[name] = view, reply.delta.fragment_id
                if element.HasField("exception"):
                    raise RuntimeError(element.exception.message)
