"""Run with: python3 -m unittest"""

import unittest

import touchd
from player import HERE, Player
from touchd.testing import Screen


class PlayerTests(unittest.TestCase):
    def setUp(self):
        self.screen = Screen(HERE / "regions.yaml")
        self.addCleanup(self.screen.close)
        self.player = Player(self.screen.client())

    def tap(self, *targets):
        for target in targets:
            self.screen.tap(target)
            self.player.handle(self.player.client.pending())
            # A dialog takes no touch in its first quarter of a second.
            self.screen.wait(0.3)

    def test_a_row_plays_its_track(self):
        self.tap("track-2")
        self.assertEqual((self.player.tracks[self.player.index], self.player.playing), ("Slow Orbit", True))

    def test_scrolling_plays_nothing_and_brings_other_rows(self):
        self.assertRaisesRegex(touchd.Refused, "out of sight", self.tap, "track-8")
        self.screen.drag("track-4", "track-0")
        self.player.handle(self.player.client.pending())
        self.assertFalse(self.player.playing)
        self.tap("track-8")
        self.assertEqual(self.player.index, 8)

    def test_the_volume_follows_the_finger(self):
        self.screen.drag("volume", "next")
        self.player.handle(self.player.client.pending())
        self.assertEqual(self.player.layout["volume"].value, 0)

    def test_cancel_removes_nothing_and_the_dialog_covers_the_page(self):
        self.tap("show-playing", "remove")
        self.assertRaisesRegex(touchd.Refused, "covered", self.tap, "toggle")
        self.tap("cancel", "toggle")
        self.assertEqual((len(self.player.tracks), self.player.playing), (18, True))

    def test_a_removed_track_leaves_the_list(self):
        self.tap("show-playing", "remove", "delete", "show-library")
        labels = [region.data["label"] for region in self.player.layout.visible() if region.parent == "tracks"]
        self.assertEqual(labels[:2], ["Paper Lanterns", "Slow Orbit"])
