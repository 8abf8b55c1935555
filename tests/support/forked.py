"""A real server, forked from a process that has already imported the product."""

import gc
import multiprocessing
import os
import sys

from referee.__main__ import main
from referee.rules import games
from tests.support.brisk import share_compiled
from tests.support.server import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["referee.cli", "referee.web.server", __name__])
games()  # Here, so that each fork has the titles loaded.


def _serve(arguments, templates, output):
    gc.freeze()
    share_compiled(templates)
    sys.stdout = os.fdopen(output.fileno(), "w")
    sys.argv[1:] = arguments
    main()


class ForkedServer(Server):
    def __init__(self, folder, templates):
        self.templates = templates
        super().__init__(folder)

    def _launch(self, arguments):
        reading, writing = _FORKS.Pipe(duplex=False)
        with reading, writing:
            self.process = _FORKS.Process(target=_serve, args=(arguments, self.templates, writing), daemon=True)
            self.process.start()
            self._output = os.fdopen(os.dup(reading.fileno()))
        return self._output

    def kill(self):
        self.process.kill()
        self.process.join()
        self._output.close()
