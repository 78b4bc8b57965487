"""Values beyond the core: over a restart, in the Python library, in bindings and on MQTT."""

import json
import sys

from support.broker import BrokerCase
from support.devices import recording, tap
from support.harness import ROOT, Case, wait_until
from test_examples import Commands

sys.path.insert(0, str(ROOT / "clients/python"))
import touchd  # noqa: E402

SLIDER = {"type": "slider", "range": [0, 100], "step": 5, "value": 40}
REGIONS = json.dumps({"size": [1000, 600], "regions": [{"name": "scene", "gestures": [SLIDER]}]})


def values(client):
    return {region["name"]: region["value"] for region in client.ask(op="status")["regions"]}


class Values(Case):
    def test_a_value_that_a_finger_has_set_outlasts_a_crash(self):
        environment = {"STATE_DIRECTORY": self.folder}
        path = self.write("touches", recording(tap(700, 300) + [600, []]))
        self.serve(REGIONS, "--replay", path, env=environment)
        changes = self.folder / "changes.json"
        wait_until(lambda: changes.exists() and "70" in changes.read_text().partition("values")[2], "the saved value")
        self.daemon.kill()
        self.daemon.wait()
        self.serve_nothing(None, env=environment)
        self.assertEqual(values(self.client()), {"scene": 70})

    def test_bad_requests_change_nothing(self):
        self.serve_nothing(REGIONS)
        client = self.client()
        client.ask(op="set_regions", regions=[{"name": "plain"}])
        requests = [("scen", 1), ("plain", 1), ("scene", "1"), ("scene", None)]
        codes = [client.ask(op="set_value", region=name, value=value)["error"]["code"] for name, value in requests]
        self.assertEqual(codes, ["unknown_region"] + ["bad_request"] * 3)
        self.assertEqual(values(self.client()), {"scene": 40})

    def test_python_restores_its_values_after_a_restart(self):
        self.serve_nothing(REGIONS)
        with touchd.Client(self.socket, types=["value_changed"]) as client:
            client.set_regions([{"name": "own", "gestures": [SLIDER]}])
            client.set_value("own", 500)
            client.set_value("scene", 0)
            self.assertEqual(
                [(event.region, event.value) for event in (next(client), next(client))], [("own", 100), ("scene", 0)]
            )
            self.daemon.kill()
            self.daemon.wait()
            self.serve_nothing(None)
            self.assertEqual([region["value"] for region in client.status()["regions"]], [0, 100])


class Bindings(Commands):
    def test_only_a_binding_that_names_the_type_runs_on_a_change(self):
        self.serve_nothing(REGIONS)
        bindings = (
            "bindings: [{when: {region: scene}, run: echo any}, {when: {type: value_changed}, run: echo $TOUCHD_VALUE}]"
        )
        runner, client = self.execute(self.write("b", bindings)), self.client()
        wait_until(lambda: len(client.ask(op="status")["clients"]) == 2, "the runner")
        for value in 12, 13:
            client.ask(op="set_value", region="scene", value=value)
            self.assertEqual(runner.out.line(), str(value))


class Number(BrokerCase):
    def test_only_a_published_region_is_a_number(self):
        hidden = {"name": "hidden", "frame": [0, 500, 99, 99], "gestures": [SLIDER]}
        self.start_broker()
        self.start_daemon(REGIONS.replace("}]}]}", "}]}, " + json.dumps(hidden) + "]}"))
        broker = self.subscribe()
        self.start_bridge()
        broker.await_payload("touchd/hall/value/scene", "40")
        number = json.loads(broker.await_topic("homeassistant/device/hall/config"))["components"]["value-scene"]
        self.assertEqual([number[key] for key in ("platform", "min", "max", "step")], ["number", 0, 100, 5])
        self.touch(700)
        broker.await_payload("touchd/hall/value/scene", "70")
        for region, payload in ("hidden", "5"), ("scene", "nan"), ("scene", "999"):
            self.publish(f"touchd/hall/value/{region}/set", payload)
        broker.await_payload("touchd/hall/value/scene", "100")
        self.bridge_says("takes a number, not 'nan'")
        self.assertEqual(values(self.client()), {"scene": 100, "hidden": 40})
        self.assertNotIn("touchd/hall/value/hidden", broker.latest)
