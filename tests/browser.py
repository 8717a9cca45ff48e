"""Headless Chromium, driven over its DevTools pipe with the standard library alone."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile

CHROMIUM = os.name == "posix" and next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"),
)
_PATIENCE_SECONDS = 60
_UNTIL = """new Promise((resolve, reject) => {
  const end = Date.now() + 20000;
  const look = () => {
    let value;
    try { value = (%s); } catch {}
    if (value) resolve(value instanceof Node || value);
    else if (Date.now() > end) reject(new Error("it never came true"));
    else setTimeout(look, 10);
  };
  look();
})"""


class Browser:
    """One tab. `problems` collects its errors and warnings, `requests` the URLs it asks for."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        flags = [*_FLAGS, f"--user-data-dir={self._folder.name}"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []  # it does not start as root without
        # It reads commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._unread, self._sent, self._session = b"", 0, {}
        self.problems, self.requests, self._events = [], [], []

    def __enter__(self):
        try:
            tab = self.send("Target.createTarget", url="about:blank")
            self._session = self.send("Target.attachToTarget", **tab, flatten=True)
            for domain in ("Page", "Runtime", "Log", "Network"):
                self.send(f"{domain}.enable")
            self.send("Emulation.setFocusEmulationEnabled", enabled=True)
            self.prefer_motion("reduce")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.stdin.close()  # at which it quits, with its children
        try:
            self._process.wait(10)
        finally:
            self._process.kill()
            self._process.stdout.close()
            self._folder.cleanup()

    def send(self, method, **parameters):
        self._sent += 1
        message = {"id": self._sent, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self._receive()).get("id") != self._sent:
            pass
        if "error" in answer:
            raise AssertionError(f"{method}: {answer['error']}")
        return answer["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            is_ready = select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)[0]
            if not is_ready or not (more := self._process.stdout.read(1 << 20)):
                raise AssertionError("Chromium does not answer")
            self._unread += more
        written, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(written)
        event, details = message.get("method"), message.get("params")
        self._events.append(details["state"] if event == "Page.downloadProgress" else event)
        if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled"):
            self.problems.append(str(details))
        elif event == "Log.entryAdded" and details["entry"]["level"] in ("warning", "error"):
            self.problems.append(details["entry"]["text"])
        elif event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        return message

    def prefer_motion(self, value):
        features = [{"name": "prefers-reduced-motion", "value": value}]
        self.send("Emulation.setEmulatedMedia", features=features)

    def wait_for(self, event):
        """Until it has happened since the page was opened."""
        while event not in self._events:
            self._receive()

    def open(self, url, width=1280, height=800, scale=1):
        size = {"width": width, "height": height, "deviceScaleFactor": scale}
        self.send("Emulation.setDeviceMetricsOverride", **size, mobile=width < height)
        self.problems, self.requests, self._events = [], [], []
        self.send("Page.navigate", url=url)
        self.wait_for("Page.loadEventFired")

    def run(self, script):
        answer = self.send(
            "Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise AssertionError(f"{script}: {answer['result']} {self.problems}")
        return answer["result"].get("value")

    def until(self, condition):
        return self.run(_UNTIL % condition)

    def drawn(self):
        self.run("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def text(self, selector):
        return self.until(f"{_element(selector)}.innerText")

    def shows(self, selector, words):
        self.until(f"{_element(selector)}.innerText.includes({json.dumps(words)})")

    def mouse(self, action, x, y, **more):
        self.send("Input.dispatchMouseEvent", type=f"mouse{action}", x=x, y=y, **more)

    def drag(self, start, end):
        self.mouse("Pressed", *start, button="left", clickCount=1)
        self.mouse("Moved", *end, button="left")
        self.mouse("Released", *end, button="left", clickCount=1)
        self.drawn()

    def click(self, selector):
        """With the mouse, so that it fails on whatever is hidden or covered."""
        middle = self.until(
            f"((node) => {{ node.scrollIntoView({{block: 'nearest', inline: 'nearest'}});"
            "const box = node.getBoundingClientRect();"
            "const middle = [box.x + box.width / 2, box.y + box.height / 2];"
            "return node.contains(document.elementFromPoint(...middle)) && middle;"
            f"}})({_element(selector)})"
        )
        self.drag(middle, middle)

    def enter(self, selector, value):
        """Put a value in a field, as typing it and leaving the field would."""
        self.until(_element(selector))
        self.run(
            f"((node) => {{ node.value = {json.dumps(value)};"
            "for (const name of ['input', 'change'])"
            f" node.dispatchEvent(new Event(name)); }})({_element(selector)})"
        )

    def press(self, key):
        self.send(
            "Input.dispatchKeyEvent", type="keyDown", key=key, text={"Enter": "\r"}.get(key, "")
        )
        self.send("Input.dispatchKeyEvent", type="keyUp", key=key)
        self.drawn()

    def upload(self, selector, path):
        self.until(_element(selector))
        field = self.send("Runtime.evaluate", expression=_element(selector))["result"]
        self.send("DOM.setFileInputFiles", files=[str(path)], objectId=field["objectId"])

    def download(self, selector, folder):
        """Click, and return the path of the file that arrives."""
        self.send("Page.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.click(selector)
        self.wait_for("completed")
        return next(folder.iterdir())

    def screenshot(self):
        self.run("Promise.all(document.getAnimations().map((each) => each.finished))")
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])


def _element(selector):
    return f"document.querySelector({json.dumps(selector)})"
