"""What a test does in a browser, whichever it is."""

import json

PATIENCE_SECONDS = 120
# Resolves once the view for the current address is on show, with its pictures loaded.
SHOWN = """(async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const main = document.querySelector("main");
  const waiting = "[aria-busy], .picture:not(.loaded), figure:empty";
  while (main.dataset.address !== location.hash || document.querySelector(waiting)) await frame();
  await frame();
})()"""


class Browser:
    """A driver adds `load`, `run`, `send_key` and `click_at`."""

    def open(self, url):
        self.load(url)
        self.run(SHOWN)

    def reload(self):
        self.open(self.run("location.href"))

    def go(self, fragment):
        self.run(f"location.hash = {json.dumps(fragment)}")
        self.run(SHOWN)

    def each(self, selector, expression="e.innerText"):
        return self.run(f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => {expression})")

    def text(self, selector="main"):
        return "\n".join(self.each(selector))

    def boxes(self, selector):
        return self.each(selector, "e.getBoundingClientRect().toJSON()")

    def click(self, selector, text=""):
        """The first such element that holds the text."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        self.run(f"{elements}.find((e) => e.textContent.includes({json.dumps(text)})).click()")
        self.run(SHOWN)

    def click_word(self, word):
        """With the pointer, in the served text."""
        x, y = self.run(f"""(() => {{
          const walker = document.createTreeWalker(document.querySelector(".lines"), NodeFilter.SHOW_TEXT);
          while (!walker.nextNode().data.includes({json.dumps(word)}));
          const [node, range] = [walker.currentNode, new Range()];
          node.parentElement.scrollIntoView({{ block: "center" }});
          range.setStart(node, node.data.indexOf({json.dumps(word)}) + 1);
          range.setEnd(node, range.startOffset + 1);
          const letter = range.getBoundingClientRect();
          return [letter.x + 1, letter.y + letter.height / 2];
        }})()""")
        self.point(x, y)

    def point(self, x, y):
        self.click_at(x, y)
        self.run(SHOWN)

    def press(self, *keys):
        for key in keys:
            self.send_key(key)
            self.run(SHOWN)
