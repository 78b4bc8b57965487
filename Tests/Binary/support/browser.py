"""Chromium on a compositor with no screen. Its page reports the events that it gets."""

import http.server
import json
import queue
import tempfile
import threading
import urllib.parse

from support.display import SIZE, Display

# It cannot be scrolled to its end, and reports in order because each request waits for the last.
PAGE = """<!doctype html><meta name="viewport" content="width=device-width"><body style="height:9000vh">
<a href="/second" style="position:fixed; left:40%; top:0; width:20%; height:10%"></a><script>
const unsent = [];
async function report(event) {
  if (unsent.push(event) > 1) return;
  for (; unsent.length; unsent.shift()) await fetch("/event?" + encodeURIComponent(JSON.stringify(unsent[0])));
}
const percent = (value, whole) => Math.round(100 * value / whole);
for (const type of ["pointerdown", "pointerup", "pointercancel", "click", "contextmenu", "keydown"]) {
  document.addEventListener(type, event => {
    if (type == "contextmenu" || (type == "keydown" && !event.key.startsWith("Browser"))) event.preventDefault();
    const place = `${percent(event.clientX, innerWidth)},${percent(event.clientY, innerHeight)}`;
    report({type, place, pointer: event.pointerType, key: (event.ctrlKey ? "ctrl+" : "") + event.key});
  });
}
document.addEventListener("scrollend", () => report({type: "scrolled"}));
visualViewport.addEventListener("resize", () => visualViewport.scale > 1.01 && report({type: "zoomed"}));
addEventListener("pageshow", () => {
  unsent.length = 0;
  requestAnimationFrame(() => setTimeout(report, 2000, {type: "loaded " + location.pathname}));
});
</script>"""

# An emulated machine is too slow for Chromium's own time limits.
FLAGS = """--kiosk --no-sandbox --test-type --no-first-run --disable-gpu --touch-events=enabled --password-store=basic
--disable-hang-monitor --ipc-connection-timeout=600 --enable-features=NetworkServiceInProcess2
--disable-background-networking --disable-component-update""".split()


class Browser:
    """`compositor` is labwc, cage or Xorg."""

    def __init__(self, compositor, flags=()):
        """With no `compositor`, the caller starts the browser, and gives it `home`."""
        self.events, self.profile = queue.Queue(), tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.server, self.display = self.serve(), None
        self.home = f"http://127.0.0.1:{self.server.server_port}/"
        if compositor:
            on_x = ["--ozone-platform=x11", "--window-position=0,0", "--window-size={},{}".format(*SIZE)]
            flags = [*FLAGS, *flags, *(on_x if compositor == "Xorg" else ["--ozone-platform=wayland"])]
            flags += [f"--user-data-dir={self.profile.name}", f"--homepage={self.home}", self.home]
            self.display = Display(compositor, ["chromium", *flags])
            self.until("loaded", patience=300)

    def serve(self):
        events = self.events

        class Page(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                if query := urllib.parse.urlparse(self.path).query:
                    events.put(json.loads(urllib.parse.unquote(query)))
                self.send_response(200)
                self.send_header("Content-Type", "text/html")
                self.send_header("Cache-Control", "no-store")
                self.end_headers()
                self.wfile.write(b"" if query else PAGE.encode())

            def log_message(self, *arguments):
                pass

        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Page)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        return server

    def until(self, kind, patience=60):
        """The page's events up to the first of this kind, each as a few words."""
        seen = []
        while not seen or not seen[-1].startswith(kind):
            try:
                seen.append(self.brief(self.events.get(timeout=patience)))
            except queue.Empty:
                raise AssertionError(f"no {kind} after {seen}\n{self.display and self.display.log}") from None
        return seen

    @staticmethod
    def brief(event):
        if event["type"] == "keydown":
            return f"keydown {event['key']}"
        if event["type"] in ("pointerdown", "click", "contextmenu"):
            return f"{event['type']} {event['pointer']} {event['place']}"
        return event["type"]

    def close(self):
        if self.display:
            self.display.close()
        self.server.shutdown()
        self.profile.cleanup()
