"""The many apps of a test run compile each template and each route once between them."""

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

_BUILDERS = {}


class _SharedRule(Rule):
    def _compile_builder(self, append_unknown=True):
        # What Werkzeug compiles is a plain function of the rule's text, which it then binds to each rule.
        key = self.rule, self.subdomain, self.host, repr(self.defaults), append_unknown
        if key not in _BUILDERS:
            _BUILDERS[key] = super()._compile_builder(append_unknown)
        return _BUILDERS[key]


def share_compiled(folder):
    Flask.url_rule_class = _SharedRule
    Flask.jinja_options = {"bytecode_cache": FileSystemBytecodeCache(folder)}
