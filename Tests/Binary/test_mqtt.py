"""touchd-mqtt, between the real daemon and a real Mosquitto."""

import datetime
import json
import platform
import re
import signal
import subprocess
import time

from support.broker import MQTT, PASSWORD, BrokerCase
from support.harness import wait_until

REGIONS = """
size: [1000, 600]
regions:
  - {name: 'scene/+#%', frame: [0, 0, 100, 100], gestures: [{type: tap, name: go}, long_press]}
  - {name: 'scene%2F+#%', frame: [100, 0, 100, 100], gestures: [tap]}
  - {name: pin-1, frame: [200, 0, 100, 100], gestures: [tap]}
"""
FIRST, SECOND = "touchd/hall/event/scene%2F%2B%23%25", "touchd/hall/event/scene%252F%2B%23%25"
AVAILABILITY, DISCOVERY = "touchd/hall/availability", "homeassistant/device/hall/config"


class Mqtt(BrokerCase):
    def start_daemon(self, config=REGIONS):
        super().start_daemon(config)

    def start_all(self, **options):
        self.start_broker()
        self.start_daemon()
        subscriber = self.subscribe()
        self.start_bridge(**options)
        subscriber.await_payload(AVAILABILITY, "online")
        return subscriber

    def test_over_tls_only_the_chosen_regions_are_published_each_to_its_own_topic(self):
        subscriber = self.start_all(tls=True)
        components = json.loads(subscriber.latest[DISCOVERY])["components"].values()
        events = {entry["state_topic"]: entry["event_types"] for entry in components if entry["platform"] == "event"}
        self.assertEqual(events, {FIRST: ["go", "long_press"], SECOND: ["tap"]})
        self.assertEqual(len({entry["unique_id"] for entry in components}), 6)
        self.assertEqual(
            [entry["platform"] for entry in components if "availability_topic" not in entry], ["event"] * 2
        )
        for x in 250, 50, 150:
            self.touch(x)
        subscriber.await_topic(SECOND)
        self.assertEqual([topic for topic in subscriber.latest if "/event/" in topic], [FIRST, SECOND])
        event = json.loads(subscriber.latest[FIRST])
        self.assertEqual((event["event_type"], event["region"], event["type"]), ("go", "scene/+#%", "tap"))
        touched = datetime.datetime.fromisoformat(subscriber.await_topic("touchd/hall/main/last_touch"))
        self.assertAlmostEqual(touched.timestamp(), time.time(), delta=60)

        late = self.subscribe()
        self.publish("touchd/end", "")
        late.await_topic("touchd/end")
        states = {topic.split("/", 2)[-1]: text for topic, text in late.latest.items() if topic.startswith("touchd/h")}
        del states["main/last_touch"], states["owner"]
        self.assertEqual(
            states, {"availability": "online", "main/screen": "ON", "main/lock": "OFF", "main/connected": "ON"}
        )
        self.assertNotIn(PASSWORD, self.bridge_log.read_text())

    def test_a_misspelt_region_is_warned_of(self):
        self.start_all(regions="[pin-l]")
        self.bridge_says("no region 'pin-l'; did you mean 'pin-1'?")

    def test_commands_work_unless_they_are_retained(self):
        self.start_broker()
        self.publish("touchd/hall/main/lock/set", "ON", "--retain")
        self.start_daemon()
        subscriber = self.subscribe()
        self.start_bridge()
        subscriber.await_payload(AVAILABILITY, "online")
        self.publish("touchd/hall/main/screen/set", "OFF")
        subscriber.await_payload("touchd/hall/main/screen", "OFF")
        surface = self.client().ask(op="status")["surfaces"][0]
        self.assertEqual((surface["idle"], surface["locked"]), (True, False))
        self.publish("touchd/hall/main/lock/set", "ON")
        subscriber.await_payload("touchd/hall/main/lock", "ON")

    def test_it_starts_first_outlives_both_and_leaves_a_will(self):
        bridge = self.start_bridge()
        self.bridge_says("Connection refused")
        self.start_broker()
        subscriber = self.subscribe()
        subscriber.await_payload(AVAILABILITY, "offline")
        for _ in range(2):
            self.start_daemon()
            subscriber.await_payload(AVAILABILITY, "online")
            self.daemon.kill()
            subscriber.await_payload(AVAILABILITY, "offline")
            self.daemon.wait()
            self.log.unlink()
        self.start_daemon()
        self.broker.kill()
        self.start_broker()
        subscriber = self.subscribe()
        subscriber.await_payload(AVAILABILITY, "online")
        self.assertIn(DISCOVERY, subscriber.latest)
        bridge.kill()
        subscriber.await_payload(AVAILABILITY, "offline")

    def start_second_panel(self, **options):
        """It hears the same daemon by another path, and so counts as another machine."""
        link = self.folder / "second.sock"
        if not link.exists():
            link.symlink_to(self.socket)
        settings = self.write("second.yaml", self.bridge_settings(**options))
        return self.start(MQTT, settings, "--socket", link, stderr=subprocess.STDOUT)

    def test_a_second_panel_with_the_same_host_name_takes_a_name_of_its_own_and_keeps_it(self):
        host = f"touchd/{platform.node()}"
        self.start_broker()
        self.start_daemon()
        subscriber = self.subscribe()
        self.start_bridge(id="")
        subscriber.await_payload(f"{host}/availability", "online")
        second = self.start_second_panel(id="")
        name = re.search("this one is '(.*)'; give each panel an 'id'", second.out.lines_until("another")[-1])[1]
        subscriber.await_payload(f"touchd/{name}/availability", "online")
        self.touch(150)
        for prefix in host, f"touchd/{name}":
            subscriber.await_topic(SECOND.replace("touchd/hall", prefix))
        self.assertNotIn(f"{host}/availability offline", subscriber.lines.seen[5:])
        self.assertNotIn("lost", self.bridge_log.read_text())

        for process, prefix in (self.bridge, host), (second, f"touchd/{name}"):
            process.kill()
            subscriber.await_payload(f"{prefix}/availability", "offline")
        self.start_second_panel(id="")
        subscriber.await_payload(f"touchd/{name}/availability", "online")

    def test_a_panel_that_replaces_another_gets_its_name(self):
        self.start_broker()
        self.start_daemon()
        subscriber = self.subscribe()
        for start in self.start_bridge, self.start_second_panel:
            bridge = start(id="")
            subscriber.await_payload(f"touchd/{platform.node()}/availability", "online")
            bridge.kill()
            subscriber.await_payload(f"touchd/{platform.node()}/availability", "offline")

    def test_two_panels_with_one_id_both_say_so_and_the_last_stays_online(self):
        subscriber = self.start_all()
        second = self.start_second_panel()
        second.out.lines_until("another panel also has the id 'hall'")
        self.bridge_says("give each panel an 'id' of its own")
        second.kill()
        subscriber.await_payload(AVAILABILITY, "offline")
        subscriber.await_payload(AVAILABILITY, "online")

    def test_a_connection_that_is_lost_again_and_again_is_retried_more_and_more_slowly(self):
        self.start_all()
        name = re.search(r"as (touchd-\S+)", self.broker_log.read_text())[1]
        for count, pause in enumerate(["0.5", "1", "2"], 1):
            wait_until(lambda count=count: self.bridge_log.read_text().count("connected to") == count, "the connection")
            self.publish("x", "", "-i", name)
            self.bridge_says(f"reconnecting in {pause} s")

    def assert_only_the_next_touch_arrives(self, subscriber):
        self.touch(150)
        subscriber.await_topic(SECOND)
        self.assertNotIn(FIRST, subscriber.latest)

    def test_no_gesture_is_delivered_after_the_broker_was_away(self):
        self.start_all()
        self.broker.kill()
        self.bridge_says("lost the broker")
        client = self.client()
        client.until(type="hello")
        self.touch(50)
        client.until(type="tap")
        # So that the subscriber is there before the bridge is back.
        self.bridge.send_signal(signal.SIGSTOP)
        time.sleep(2)
        self.start_broker()
        subscriber = self.subscribe()
        self.bridge.send_signal(signal.SIGCONT)
        subscriber.await_payload(AVAILABILITY, "online")
        self.assert_only_the_next_touch_arrives(subscriber)

    def test_no_gesture_is_delivered_after_the_broker_or_the_bridge_has_hung(self):
        subscriber = self.start_all()
        client = self.client()
        client.until(type="hello")
        for process in self.broker, self.bridge:
            process.send_signal(signal.SIGSTOP)
            self.touch(50)
            client.until(type="tap")
            time.sleep(2.1)
            process.send_signal(signal.SIGCONT)
        self.assert_only_the_next_touch_arrives(subscriber)

    def test_discovery_follows_reloads_restarts_and_home_assistant(self):
        def await_removal(key):
            wait_until(
                lambda: json.loads(subscriber.next_payload(DISCOVERY))["components"].get(key) == {"platform": "event"},
                key,
            )
            self.assertNotIn(key, json.loads(subscriber.next_payload(DISCOVERY))["components"])

        subscriber = self.start_all()
        first = subscriber.latest[DISCOVERY]
        self.publish("homeassistant/status", "online")
        self.assertEqual(subscriber.next_payload(DISCOVERY), first)
        self.config.write_text(REGIONS.replace("scene/+#%", "scene-1"))
        await_removal("event-scene_2F_2B_23_25")
        self.bridge.terminate()
        subscriber.await_payload(AVAILABILITY, "offline")
        client = self.client()
        client.until(type="hello")
        self.config.write_text(REGIONS)
        client.until(type="regions_changed")
        self.start_bridge()
        await_removal("event-scene-1")

    def test_each_failure_names_its_cause_and_none_the_password(self):
        self.start_broker()
        self.write("wrong", "hunter2\n")
        self.make_certificate("stranger")
        for options, cause in [
            ({"password_file": "wrong"}, "refused the user name 'panel' or its password"),
            ({"username": "", "password_file": ""}, "wants a user name"),
            ({"tls": True, "ca_file": "stranger.pem"}, "certificate is not trusted"),
            ({"tls": True, "ca_file": ""}, "certificate is not trusted"),
            ({"tls": True, "host": "127.0.0.1"}, "for another host name"),
            ({"broker": f"mqtt://localhost:{self.tls_port}"}, "may want mqtts://"),
        ]:
            bridge = self.start_bridge(**options)
            self.bridge_says(cause)
            bridge.kill()
            self.assertNotRegex(self.bridge_log.read_text(), f"hunter2|{PASSWORD}")

    def test_a_bad_file_is_refused_without_a_word_of_the_password(self):
        for text, cause in [
            ("broker: mqtt://panel:hunter2@localhost", "cannot hold a user"),
            ("broker: mqtt://localhost\npassword: hunter2", "file of its own"),
            ("broker: mqtt://localhost\nusername: a\npassword_file: hunter2", "cannot read the 'password_file'"),
            ("hunter2", "must be a map"),
            ("broker: localhost:1883", "mqtt://HOST"),
            ("broker: mqtt://localhost:99999", "mqtt://HOST"),
            ("broker: mqtt://localhost\nregoins: [a]", "did you mean 'regions'"),
        ]:
            result = subprocess.run([MQTT, "--check", self.write("file", text)], capture_output=True, text=True)
            self.assertEqual(result.returncode, 1)
            self.assertIn(cause, result.stderr)
            self.assertNotIn("hunter2", result.stderr)
