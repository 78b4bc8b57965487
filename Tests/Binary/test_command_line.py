import json
import os
import resource
import shutil
import subprocess
import unittest
from xml.dom import minidom

from support.devices import recording, tap
from support.harness import PAD, ROOT, TOUCHD, Case, brief, touchd

try:
    import jsonschema
    import yaml
except ImportError:
    jsonschema = None


class CommandLine(Case):
    def test_every_command_has_help_with_an_example_and_a_manual_page(self):
        names = touchd("manual", "--list").stdout.split()
        self.assertLessEqual({"run", "check", "watch"}, set(names))
        for name in names:
            self.assertIn(f"  {name} ", touchd("--help").stdout)
            self.assertIn(f"touchd {name}", touchd(name, "--help").stdout.partition("Examples:")[2])
            self.assertIn(f".TH TOUCHD-{name.upper()} 1", touchd("manual", name).stdout)

    def test_wrong_usage_exits_2_and_offers_the_nearest_word(self):
        for arguments, advice in [
            (["wacth"], "'watch'"),
            (["run", "--confg", "x"], "'--config'"),
            (["watch", "--type", "tapp"], "'tap'"),
            (["replay"], "REC is missing"),
            (["run", "--loop"], "needs --replay"),
            (["run", "--replay", "x", "--speed", "0"], "above 0"),
        ]:
            result = touchd(*arguments)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertIn(advice, result.stderr)

    def test_the_demo_shows_every_gesture(self):
        result = touchd("demo", "--json", "--speed", "max")
        ended = [
            event["type"] for event in map(json.loads, result.stdout.splitlines()) if event.get("phase") == "ended"
        ]
        self.assertEqual(
            (result.returncode, ended),
            (0, "press dial slider scroll press tap long_press drag swipe rotate pinch".split()),
        )

    def test_replay_reads_standard_input(self):
        lines = touchd("replay", "-", "--config", self.write("f", PAD % "tap"), input=recording(tap(10, 20))).stdout
        self.assertEqual(
            [brief(json.loads(line)) for line in lines.splitlines()],
            ["device_added", "pad tap ended 10,20", "device_removed"],
        )

    def test_a_recording_that_breaks_midway_ends_its_gestures_and_names_the_line(self):
        text = recording(tap(10, 20)[:1]) + "E: 0.5 0003 oops 1\n"
        result = touchd("replay", self.write("bad", text), "--config", self.write("f", PAD % "touch"))
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"bad:{text.count(chr(10))}:13: error: ", result.stderr)
        self.assertIn('"phase":"cancelled"', result.stdout)

    def test_a_closed_pipe_is_a_quiet_exit(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.serve_nothing()
        for arguments in (["demo", "--speed", "max"], ["--help"], ["watch", "--json", "--socket", self.socket]):
            result = subprocess.run([TOUCHD, *arguments], stdout=writer, stderr=subprocess.PIPE, timeout=60)
            self.assertEqual((result.returncode, result.stderr), (0, b""), arguments)

    def test_endless_files_are_refused_in_little_memory(self):
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (400 << 20, 400 << 20))

        self.assertIn("8 MiB", touchd("check", "/dev/zero", preexec_fn=cap).stderr)
        self.assertIn("64 KiB", touchd("replay", "/dev/zero", preexec_fn=cap).stderr)

    def test_the_command_in_the_error_converts_a_file_that_is_not_utf8(self):
        files = {
            ("check",): "regions:\n- name: größe\n",
            ("exec", "--check"): "bindings:\n- {when: {region: größe}, run: x}\n",
        }
        for command, text in files.items():
            for encoding, line in [("cp1252", 2), ("utf-16-le", 1), ("utf-16-be", 1), ("utf-32", 1)]:
                path = self.folder / "it's $HOME.yaml"
                path.write_bytes(text.encode(encoding))
                result = touchd(*command, path)
                self.assertEqual((result.returncode, f".yaml:{line}:" in result.stderr), (1, True), result.stderr)
                subprocess.run(result.stderr.partition("convert it with: ")[2], shell=True, check=True)
                self.assertEqual((path.read_text("utf-8"), touchd(*command, path).returncode), (text, 0))

    def test_the_migration_keeps_what_earlier_releases_read_and_the_original(self):
        text = "regions: [{name: größe €, gestures: [tap]}]\n\t\n# "
        guessed = [text.encode(name) for name in ("cp1252", "utf-16-le", "utf-16-be")]
        guessed.append(b"\xef\xbb\xbf" + guessed[0] + b"\x81")
        marked = [("\ufeff" + text).encode(f"utf-{bits}-{end}") for bits in (16, 32) for end in ("le", "be")]
        for index, data in enumerate([*guessed, *marked, text.encode()]):
            path = self.folder / f"{index} a.yaml"
            original = self.folder / f"{path.name}.before-utf8"
            path.write_bytes(data)
            for flags, converted in [(["--only-marked"], marked), ([], guessed + marked)]:
                subprocess.run([ROOT / "scripts/convert-to-utf8", *flags, path], check=True, stdout=subprocess.DEVNULL)
                self.assertEqual((original if data in converted else path).read_bytes(), data)
            self.assertEqual(json.loads(touchd("hit", 1, 1, "--config", path, "--json").stdout)["region"], "größe €")

    def test_hit_and_render_agree_with_the_file(self):
        config = self.write(
            "f", "size: [99, 99]\nregions: [{name: <a>, frame: [9, 9, 9, 9], hit_slop: 5, gestures: [tap]}]"
        )
        answer = json.loads(touchd("hit", 5, 10, "--config", config, "--json").stdout)
        self.assertEqual((answer["region"], answer["distance"]), ("<a>", 4))
        touches = self.write("r", recording(tap(100, 60) + tap(900, 500)))
        picture = minidom.parseString(touchd("render", "--config", config, "--replay", touches).stdout)
        label = picture.getElementsByTagName("text")[0]
        hit, missed = (circle.getAttribute("fill") for circle in picture.getElementsByTagName("circle"))
        self.assertEqual((label.firstChild.data, label.getAttribute("fill")), ("<a>", hit))
        self.assertNotEqual(hit, missed)

    def test_completions_work_in_bash(self):
        script = (
            "source <($0 completions bash); COMP_WORDS=(touchd watch --type lo); COMP_CWORD=3; _touchd; echo $COMPREPLY"
        )
        self.assertEqual(subprocess.check_output(["bash", "-c", script, TOUCHD], text=True), "long_press\n")

    @unittest.skipUnless(shutil.which("zsh") and shutil.which("fish"), "needs zsh and fish")
    def test_completions_work_in_fish_and_parse_in_zsh(self):
        script = touchd("completions", "fish").stdout + "\ncomplete -C 'touchd watch --type lon'"
        self.assertEqual(subprocess.check_output(["fish", "-c", script], text=True).split()[0], "long_press")
        script = touchd("completions", "zsh").stdout
        self.assertIn("long_press", script)
        subprocess.run(["zsh", "-n", self.write("zsh", script)], check=True)

    def test_make_install_leaves_everything_readable_under_a_strict_umask(self):
        root = self.folder / "root"
        command = ["make", "--silent", "-C", ROOT, "install", f"BINARY={TOUCHD}", f"DESTDIR={root}"]
        subprocess.run(command, check=True, umask=0o077)
        self.assertIn("regions:", (root / "etc/touchd/regions.yaml").read_text())
        self.assertEqual([path for path in root.rglob("*") if path.stat().st_mode & 0o044 != 0o044], [])
        self.assertEqual([path for path in root.rglob("*") if path.is_file() and not path.stat().st_size], [])

    def test_the_shipped_files_pass_check_without_a_warning(self):
        for path in [ROOT / "config/regions.yaml", *ROOT.glob("examples/*/regions.yaml")]:
            result = touchd("check", path)
            self.assertEqual((result.returncode, result.stderr), (0, ""), path)

    @unittest.skipUnless(jsonschema, "needs Python's jsonschema and yaml")
    def test_the_schema_and_the_parser_give_the_same_verdicts(self):
        schema = jsonschema.Draft7Validator(json.loads((ROOT / "config/regions.schema.json").read_text()))
        paths = [*ROOT.glob("examples/*/regions.yaml"), ROOT / "Tests/Fuzz/seeds/regions/every-key.yaml"]
        valid = [path.read_text() for path in paths]
        valid += [PAD % f"{{type: tap, {option}}}" for option in ("count: 100", "max_duration: none")]
        invalid = ["rotate: 45", "size: [0, 1]", "version: 2", "regions: [{}]"]
        options = ["count: 0", "count: 101", "max_duration: 5", "max_distance: 5%", "axis: any"]
        invalid += [PAD % f"{{type: tap, {option}}}" for option in options]
        for text in valid + invalid:
            verdicts = [schema.is_valid(yaml.safe_load(text)), touchd("check", "-", input=text).returncode == 0]
            self.assertEqual(verdicts, [text in valid] * 2, text)
