"""The viewer joins real runs of dtcsim, and only watches them."""
import json
import os
import socket
import struct
import threading
import unittest

from page_socket import Page
from viewing import DTCSIM, Program, Viewing

SCENARIO = """duration = 0.2
terrain = {builtin = "flat", lonlat = [0, 0]}
explosion = [{at = [3, 4], tnt = 5}]
"""


def entity_state(east: float, north: float, marking: bytes) -> bytes:
    """Of a small truck near longitude and latitude zero, where geocentric x is up (IEEE 1278.1)."""
    header = struct.pack(">BBBBIHH", 7, 1, 1, 1, 0, 144, 0)
    identity = struct.pack(">HHHBB", 9, 9, 1, 1, 0) + struct.pack(">BBHBBBB", 1, 1, 225, 6, 0, 0, 0) * 2
    motion = struct.pack(">3f3d3f", 0, 0, 0, 6378137, east, north, 1.5707963, 0, -1.5707963)
    return header + identity + motion + struct.pack(">IB39xB11sI", 0, 1, 1, marking, 0)


class Hub:
    """Stands for a DIS network: what one member sends, the others hear."""

    def __init__(self) -> None:
        self.socket = socket.socket(type=socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.socket.getsockname()[1]}"
        self.members: list[tuple[str, int]] = []
        self.thread = threading.Thread(target=self.relay)
        self.thread.start()

    def admit(self, program: Program) -> None:
        self.members.append(("127.0.0.1", int(program.prints(r"exercise 1 at 127\.0\.0\.1:(\d+)\n"))))

    def send(self, datagram: bytes, sender: object = None) -> None:
        for member in self.members:
            if member != sender:
                self.socket.sendto(datagram, member)

    def relay(self) -> None:
        while (heard := self.socket.recvfrom(65536))[0]:
            self.send(*heard)

    def close(self) -> None:
        self.socket.sendto(b"", self.socket.getsockname())
        self.thread.join()
        self.socket.close()


class Stealth(Viewing):
    def setUp(self) -> None:
        super().setUp()
        (self.folder / "s.toml").write_text(SCENARIO)
        # A viewer that played its own script would dig a crater of its own.
        (self.folder / "watched.toml").write_text(SCENARIO.replace("[3, 4]", "[30, 30]"))

    def join(self, *options: str) -> Program:
        return self.start(DTCSIM, "run", "s.toml", "--out", "out", "--name", "gunner", "--stay", "inf",
                          "--wait", "0", "--picture-width", "160", *options)

    def check_only_watches(self, page: Page, place: str, run: Program) -> None:
        self.assertIn(place, page.receive()["stealth"])
        alone = json.loads(self.dtcsim("probe", "s.toml", "--at", "3,4", "--json"))["elevation"]
        self.assertLess(alone, -0.2)
        page.wait_for_height(3, 4, lambda height: abs(height - alone) < 0.002)
        trench = {"from": [30, 20], "to": [30, 40], "width": 1, "depth": 1}
        for notice in [page.notice_for("blast", at=[30, 30], tnt=5), page.notice_for("trench", **trench),
                       page.notice_for("reset"), page.notice_for("pause", paused=True),
                       page.notice_for("winter", on=True)]:
            self.assertIn("only watches", notice["text"])
        page.wait_for("state", lambda state: {"name": "gunner", "agreement": "agreed"} in state["peers"])
        self.assertEqual(page.height(30, 30), 0)
        self.assertAlmostEqual(page.height(3, 4), alone, delta=0.002)
        run.stop()

    def test_over_udp_with_a_key(self) -> None:
        (self.folder / "key").write_text("7" * 64)
        run = self.join("--udp-serve", "0", "--key-file", "key")
        viewer = self.view("watched.toml", "--udp", run.prints(r"Live on UDP (.*)\n"), "--key-file", "key")
        self.check_only_watches(self.open(viewer), "UDP", run)
        viewer.stop()

    @unittest.skipUnless("NATS_SERVER" in os.environ, "there is no NATS in this build")
    def test_over_nats_with_a_store(self) -> None:
        server = self.start(os.environ["NATS_SERVER"], "-js", "-a", "127.0.0.1", "-p", "-1", "-sd", "nats")
        url = "nats://" + server.prints(r"client connections on (.*)\n")
        run = self.join("--nats", url)
        run.prints("(Live on)")
        viewer = self.view("watched.toml", "--nats", url, "--store", "g.dtc")
        self.check_only_watches(self.open(viewer), "NATS", run)
        viewer.stop()
        self.assertLess(self.open(self.view("watched.toml", "--store", "g.dtc")).height(3, 4), -0.2)

    def test_over_dis_with_an_outside_simulators_vehicle(self) -> None:
        hub = Hub()
        self.addCleanup(hub.close)
        options = ["--dis", "0", "--dis-send-to", hub.address]
        with (self.folder / "watched.toml").open("a") as watched:
            watched.write("dis.listen = '0'")
        run, viewer = self.join(*options), self.view("watched.toml", *options)
        hub.admit(run)
        hub.admit(viewer)
        page = self.open(viewer)
        self.check_only_watches(page, "DIS exercise 1", run)
        hub.send(entity_state(-20, 10, b"<b>Scout"))
        [vehicle] = page.wait_for("state", lambda state: state["vehicles"])["vehicles"]
        self.assertEqual(vehicle["name"], "<b>Scout")
        for found, sent in zip(vehicle["position"], [-20, 10, 0]):
            self.assertAlmostEqual(found, sent, delta=0.1)
        viewer.stop()
