"""Starts a Mosquitto on loopback ports, with a password and TLS, and touchd-mqtt beside it."""

import getpass
import os
import shutil
import socket
import subprocess
import unittest
from pathlib import Path

from support.devices import recording, tap
from support.harness import TOUCHD, Case, wait_until

MQTT = Path(TOUCHD).with_name("touchd-mqtt")
MOSQUITTO = shutil.which("mosquitto") or shutil.which("/usr/sbin/mosquitto")
PASSWORD = "correct horse"


def free_ports(count):
    servers = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [server.getsockname()[1] for server in servers]
    for server in servers:
        server.close()
    return ports


class Subscriber:
    def __init__(self, process):
        self.lines, self.latest = process.out, {}

    def read(self):
        topic, _, payload = self.lines.line().partition(" ")
        self.latest[topic] = payload
        return topic

    def next_payload(self, topic):
        while self.read() != topic:
            pass
        return self.latest[topic]

    def await_topic(self, topic):
        return self.latest[topic] if topic in self.latest else self.next_payload(topic)

    def await_payload(self, topic, payload):
        while self.latest.get(topic) != payload:
            self.read()


@unittest.skipUnless(MOSQUITTO and MQTT.exists(), "needs Mosquitto, and touchd-mqtt beside touchd")
class BrokerCase(Case):
    def setUp(self):
        super().setUp()
        self.port, self.tls_port = free_ports(2)
        self.login = ["-h", "127.0.0.1", "-p", str(self.port), "-u", "panel", "-P", PASSWORD]
        self.make_certificate("broker")
        subprocess.run(["mosquitto_passwd", "-b", "-c", self.folder / "users", "panel", PASSWORD], check=True)
        self.write("password", f"\ufeff{PASSWORD}\r\n")

    def make_certificate(self, name):
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = ["-keyout", self.folder / f"{name}.key", "-out", self.folder / f"{name}.pem"]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)

    def start_broker(self):
        if hasattr(self, "broker"):
            self.broker.wait()
        lines = [f"user {getpass.getuser()}", f"password_file {self.folder}/users", "log_type all"]
        lines += [f"listener {self.port} 127.0.0.1", f"listener {self.tls_port} 127.0.0.1"]
        lines += [f"certfile {self.folder}/broker.pem", f"keyfile {self.folder}/broker.key", ""]
        self.broker_log = self.folder / "broker.log"
        settings = self.write("mosquitto.conf", "\n".join(lines))
        self.broker = self.start(MOSQUITTO, "-c", settings, stderr=self.broker_log.open("w"))
        wait_until(lambda: " running" in self.broker_log.read_text(), "the broker")

    def start_daemon(self, config):
        """Its device plays whatever `touch` is given."""
        reading, self.writing = os.pipe()
        self.addCleanup(os.close, self.writing)
        self.addCleanup(os.close, reading)
        self.frames = [[]]
        self.written = recording(self.frames)
        os.write(self.writing, self.written.encode())
        self.serve(config, "--replay", "-", "--speed", "max", stdin=reading)

    def touch(self, x):
        self.frames += [1, *tap(x, 50), 1, []]
        text = recording(self.frames)
        os.write(self.writing, text[len(self.written) :].encode())
        self.written = text

    def subscribe(self):
        self.subscribers = getattr(self, "subscribers", 0) + 1
        name = f"subscriber-{self.subscribers}."
        process = self.start("mosquitto_sub", *self.login, "-i", name, "-v", "-t", "#")
        wait_until(lambda: f"SUBACK to {name}" in self.broker_log.read_text(), "the subscription")
        return Subscriber(process)

    def publish(self, topic, payload, *options):
        subprocess.run(["mosquitto_pub", *self.login, "-q", "1", "-t", topic, "-m", payload, *options], check=True)

    def bridge_settings(self, tls=False, host="localhost", **changes):
        keys = {"broker": f"mqtts://{host}:{self.tls_port}" if tls else f"mqtt://{host}:{self.port}"}
        keys |= {"ca_file": "broker.pem" if tls else "", "username": "panel", "password_file": "password"}
        keys |= {"id": "hall", "regions": "[scene*]", **changes}
        return "".join(f"{key}: {value}\n" for key, value in keys.items())

    def start_bridge(self, **options):
        self.bridge_log = self.folder / "bridge.log"
        settings = self.write("mqtt.yaml", self.bridge_settings(**options))
        self.bridge = self.start(MQTT, settings, "--socket", self.socket, stderr=self.bridge_log.open("w"))
        return self.bridge

    def bridge_says(self, text):
        try:
            wait_until(lambda: text in self.bridge_log.read_text(), text)
        except AssertionError:
            self.fail(f"no {text!r} in: {self.bridge_log.read_text()}")
