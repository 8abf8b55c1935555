"""The process's entry point."""

import atexit
import gc


def main() -> int:
    # Modules and games are many long-lived objects and few cycles. At its default the collector takes
    # a sixth of a large import, and sweeps everything once more on the way out.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    from referee import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
