"""A Streamlit session without a browser: it speaks the server's own protocol, on loopback only."""

import ipaddress
import json
import socket
from itertools import count
from typing import Any, Self
from urllib.parse import urlsplit

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect
from websockets.typing import Subprotocol


class Session:
    def __init__(self, url: str, page: str = "", query: str = "", host: str | None = None) -> None:
        address = urlsplit(url)
        if not ipaddress.ip_address(address.hostname or "").is_loopback:
            raise ValueError(f"{url} is not on loopback")
        self.page, self.query = page, query
        self.moves = count(1)
        self.elements: list[Any] = []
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

    def move(self, label: str | None = None, value: float = 0) -> None:
        """Reruns the page, with the slider of this label at this value, and waits for the end."""
        request = BackMsg()
        request.rerun_script.page_name = self.page
        request.rerun_script.query_string = self.query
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
        self.socket.send(request.SerializeToString())

        self.elements = []
        while True:
            reply = ForwardMsg.FromString(self.socket.recv(timeout=120, decode=False))
            if reply.HasField("script_finished"):
                return
            if reply.delta.HasField("new_element"):
                self.elements.append(element := reply.delta.new_element)
                self.sliders[element.slider.label] = element.slider, reply.delta.fragment_id
                if (view := element.bidi_component).component_name == "slider":
                    name = json.loads(json.loads(view.json))["label"]
                    self.sliders[name] = view, reply.delta.fragment_id
                if element.HasField("exception"):
                    raise RuntimeError(element.exception.message)
