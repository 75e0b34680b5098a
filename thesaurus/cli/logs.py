"""Logs on stderr: bare on a terminal, dated for cron, and JSON on request."""

import json
import logging
import sys
from datetime import datetime

_LOGGERS = [logging.getLogger(package) for package in ("thesaurus", "thesaurus_etl")]


class _Lines(logging.Handler):
    as_json = False

    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        time = datetime.fromtimestamp(record.created).astimezone().isoformat(timespec="seconds")
        level, line = record.levelname.lower(), record.getMessage()
        if self.as_json:
            facts = getattr(record, "facts", {})
            line = json.dumps({"time": time, "level": level, "message": line, **facts})
        else:
            line = f"{level.capitalize()}: {line}" if record.levelno > logging.INFO else line
            line = line if sys.stderr.isatty() else f"{time} {line}"
        tqdm.write(line, sys.stderr)  # above any progress bar


_lines = _Lines()


def start() -> None:
    for logger in _LOGGERS:
        logger.handlers = [_lines]
        logger.setLevel(logging.INFO)


def choose_quiet(is_chosen: bool) -> None:
    for logger in _LOGGERS if is_chosen else ():
        logger.setLevel(logging.WARNING)


def choose_json(is_chosen: bool) -> None:
    _lines.as_json |= is_chosen


def report_failure(message: str, exit_code: int) -> None:
    if _lines.as_json:
        _LOGGERS[0].error("%s", message, extra={"facts": {"exit_code": exit_code}})
    else:
        print(f"Error: {message}", file=sys.stderr)
