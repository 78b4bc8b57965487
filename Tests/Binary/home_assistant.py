"""touchd-mqtt, as a real Home Assistant sees it. Run it through scripts/check/home-assistant."""

import asyncio
import re
import threading

import yaml
from homeassistant import auth, bootstrap, config_entries, core, loader, setup
from support.broker import PASSWORD, BrokerCase, free_ports
from support.harness import PATIENCE, ROOT, wait_until

REGIONS = """size: [1000, 600]
regions:
  - {name: scene/1, frame: [0, 0, 100, 100], gestures: [{type: tap, name: go}, long_press]}
  - {name: pin-1, frame: [200, 0, 100, 100], gestures: [tap]}
"""
SECOND = "  - {name: scene-2, frame: [100, 0, 100, 100], gestures: [tap]}\n"


class HomeAssistant(BrokerCase):
    def call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE)

    async def start_home_assistant(self):
        """Only MQTT and what that needs, since the default integrations would search the network."""
        hass = core.HomeAssistant(str(self.write("configuration.yaml", "").parent))
        hass.config.skip_pip = True
        loader.async_setup(hass)
        hass.config_entries = config_entries.ConfigEntries(hass, {})
        await bootstrap.async_load_base_functionality(hass)
        hass.auth = await auth.auth_manager_from_config(hass, [], [])
        settings = {"http": {"server_host": ["127.0.0.1"], "server_port": free_ports(1)[0]}}
        for domain in "homeassistant", "http":
            assert await setup.async_setup_component(hass, domain, settings)
        await hass.async_start()
        entry = config_entries.ConfigEntry(
            **dict(domain="mqtt", title="broker", source="user", version=2, minor_version=1, unique_id=None),
            **dict(options={}, discovery_keys={}, subentries_data=None),
            data={"broker": "127.0.0.1", "port": self.port, "username": "panel", "password": PASSWORD},
        )
        await hass.config_entries.async_add(entry)
        return hass

    def states(self):
        return {state.entity_id: state.state for state in self.hass.states.all()}

    def await_state(self, entity, state):
        wait_until(lambda: self.states().get(entity) == state, f"{entity} is {state}")

    def start_all(self, second=SECOND):
        self.start_broker()
        self.start_daemon(REGIONS + second)
        self.start_bridge()
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.hass = self.call(self.start_home_assistant())
        self.addCleanup(lambda: self.call(self.hass.async_stop()))

    def test_the_manuals_automation_fires_for_a_tap_and_never_for_a_restart(self):
        def tap_fires():
            count = len(fired)
            self.touch(50)
            wait_until(lambda: len(fired) == count + 2, "both automations")

        async def automate():
            page = (ROOT / "docs/mqtt.md").read_text().replace("doorbell}", "scene_1}").replace("[tap]", "[go]")
            manuals = yaml.safe_load(re.search("```yaml\n(triggers.*?)```", page, re.S)[1])["triggers"]
            triggers = dict(manual=manuals, state=[{"trigger": "state", "entity_id": "event.hall_scene_1"}])
            automations = [{"triggers": triggers[name], "actions": [{"event": f"fired_{name}"}]} for name in triggers]
            for name in triggers:
                self.hass.bus.async_listen(f"fired_{name}", lambda _, name=name: fired.append(name))
            assert await setup.async_setup_component(self.hass, "automation", {"automation": automations})

        def restart(process, start):
            process.kill()
            process.wait()
            self.await_state("switch.hall_lock", "unavailable")
            self.log.write_text("")
            start()
            for is_locked, state in (True, "on"), (False, "off"):
                self.client().ask(op="set_locked", locked=is_locked)
                self.await_state("switch.hall_lock", state)

        self.start_all()
        self.await_state("switch.hall_lock", "off")
        fired = []
        self.call(automate())
        tap_fires()
        restart(self.bridge, self.start_bridge)
        restart(self.daemon, lambda: self.start_daemon(REGIONS + SECOND))
        tap_fires()
        self.assertEqual(sorted(fired), ["manual"] * 2 + ["state"] * 2)
        # Home Assistant itself makes every entity unavailable while it has no broker, which a state trigger sees.
        restart(self.broker, self.start_broker)
        self.assertEqual(fired.count("manual"), 2)
        tap_fires()
        self.assertEqual(fired.count("manual"), 3)

    def test_a_slider_and_its_number_follow_each_other_with_no_echo(self):
        slider = (
            "  - {name: scene-2, frame: [100, 0, 100, 100], gestures: [{type: slider, range: [0, 50], value: 5}]}\n"
        )
        self.start_all(slider)
        self.await_state("number.hall_scene_2", "5")
        listener, broker = self.client(), self.subscribe()
        self.touch(180)
        self.await_state("number.hall_scene_2", "40")
        target = {"entity_id": "number.hall_scene_2", "value": 12.5}
        self.call(self.hass.services.async_call("number", "set_value", target, blocking=True))
        self.await_state("number.hall_scene_2", "12.5")
        self.touch(120)
        self.await_state("number.hall_scene_2", "10")
        heard = [(line["type"], line["value"]) for line in listener.until(phase="ended", value=10) if "value" in line]
        self.assertEqual(heard, [("slider", 40)] * 2 + [("value_changed", 12.5)] + [("slider", 10)] * 2)
        broker.await_payload("touchd/hall/value/scene-2", "10")
        sent = [line.partition("scene-2")[2] for line in broker.lines.seen if line.startswith("touchd/hall/value")]
        self.assertEqual(sent, [" 5", " 40", "/set 12.5", " 12.5", " 10"])

    def test_its_entities_appear_fire_switch_and_go(self):
        self.start_all()
        first = {"switch.hall_screen": "on", "switch.hall_lock": "off", "binary_sensor.hall_connected": "on"}
        first |= dict.fromkeys(["sensor.hall_last_touch", "event.hall_scene_1", "event.hall_scene_2"], "unknown")
        wait_until(lambda: self.states() == first, "the entities")

        self.touch(50)
        wait_until(lambda: self.states()["event.hall_scene_1"] != "unknown", "the event")
        self.assertEqual(self.hass.states.get("event.hall_scene_1").attributes["event_type"], "go")
        wait_until(lambda: self.states()["sensor.hall_last_touch"] != "unknown", "the last touch")

        for entity, state in ("switch.hall_lock", "on"), ("switch.hall_screen", "off"):
            self.call(self.hass.services.async_call("switch", f"turn_{state}", {"entity_id": entity}, blocking=True))
            self.await_state(entity, state)
        surface = self.client().ask(op="status")["surfaces"][0]
        self.assertEqual((surface["locked"], surface["idle"]), (True, True))

        self.config.write_text(REGIONS)
        self.await_state("event.hall_scene_2", None)
        self.daemon.kill()
        self.await_state("switch.hall_lock", "unavailable")
