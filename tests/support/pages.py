"""Pages, driven as a browser drives them: by sending back the forms that they show."""

import io
from html.parser import HTMLParser


class Page(HTMLParser):
    """A page's forms, with the values that a browser would send."""

    def __init__(self, client, response):
        super().__init__()
        while "Refresh" in response.headers:  # An errand's progress.
            response = client.get(response.request.path, follow_redirects=True)
        self.client, self.status, self.url = client, response.status_code, response.request.path
        self.address = response.request.full_path
        self.forms, self.names, self.text, self.table = [], {}, "", []
        self._cell = self._area = False
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"action": given.get("action") or self.url, "fields": [], "buttons": {}})
        elif tag == "tr":
            self.table.append([])
        elif tag in ("td", "th"):
            self.table[-1].append("")
        elif tag == "button" and "name" in given:
            self.forms[-1]["buttons"][given["name"]] = given["value"]
        elif tag == "option" and "selected" in given:
            self.forms[-1]["fields"][-1][1] = given["value"]
        elif tag in ("input", "select", "textarea") and "name" in given:
            is_box = given.get("type") in ("checkbox", "radio")
            if "checked" in given or not is_box:
                field = [given["name"], given.get("value", "on" if is_box else "")]
                self.forms[-1]["fields"].append(field)
                self.names[given.get("aria-label")] = self.names[given["name"]] = field
        self._cell = tag in ("td", "th") or (self._cell and tag == "a")

    def handle_endtag(self, tag):
        self._cell = False

    def handle_data(self, data):
        self.text += data
        if self._cell:
            self.table[-1][-1] += data

    def send(self, changes=None, press=None, form=None):
        """`changes` are by label or name. The form is the one that has the button `press`, or else the last."""
        chosen = next((f for f in self.forms if (form or "\0") in f["action"] or press in f["buttons"]), self.forms[-1])
        added = {}
        for name, value in (changes or {}).items():
            if name in self.names and isinstance(value, str):
                self.names[name][1] = value
            else:
                added[name] = [(io.BytesIO(value), "file") if isinstance(value, bytes) else value]
        data = {}
        for name, value in chosen["fields"]:
            data.setdefault(name, []).append(value)
        data |= added | ({press: chosen["buttons"][press]} if press else {})
        return Page(self.client, self.client.post(chosen["action"], data=data, follow_redirects=True))

    def records(self):
        return [dict(zip(self.table[0], row, strict=True)) for row in self.table[1:]]


def visit(client, path):
    return Page(client, client.get(path, follow_redirects=True))
