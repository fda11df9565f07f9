"""A client of the Dictionary Server Protocol (DICT, RFC 2229)."""

import re
import socket
import time
from io import BufferedRWPair

SECONDS = 20  # for a whole conversation
LONGEST_LINE = 6144  # bytes, as the protocol sets it
LONGEST_PHRASE = 200
MOST_LINES = 5000

_ASIDE = re.compile(r"^\s*\d+[.)]|\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|/[^/]*/|\u0301")


class DictionaryUnavailable(Exception):
    """The server cannot be reached, or refuses. The message says which."""


class Dictionary:
    """One conversation with a server. It connects at the first question."""

    def __init__(self, host: str, port: int) -> None:
        self._address = (host, port)
        self._socket: socket.socket | None = None
        self._stream: BufferedRWPair
        self._deadline = 0.0

    def close(self) -> None:
        if self._socket:
            self._stream.close()
            self._socket.close()
            self._socket = None

    def translations(self, database: str, phrase: str) -> list[str]:
        """The senses that a bilingual database gives for a headword, in its order."""
        if len(phrase) > LONGEST_PHRASE:
            return []
        try:
            definitions = self._define(database, phrase)
        except (OSError, UnicodeError) as error:
            raise DictionaryUnavailable(getattr(error, "strerror", None) or str(error)) from error
        # A definition repeats its headword on the first line.
        lines = (_ASIDE.sub("", line).replace("‐", "-") for definition in definitions for line in definition[1:])
        return list(
            dict.fromkeys(sense for line in lines for part in re.split("[,;]", line) if (sense := part.strip()))
        )

    def _define(self, database: str, phrase: str) -> list[list[str]]:
        if not self._socket:
            self._deadline = time.monotonic() + SECONDS
            self._socket = socket.create_connection(self._address, SECONDS / 4)
            self._stream = self._socket.makefile("rwb")
            self._expect("220")
        self._socket.sendall(f"DEFINE {_quoted(database)} {_quoted(phrase)}\r\n".encode())
        definitions: list[list[str]] = []
        if self._expect("150", "552") == "150":
            while self._expect("151", "250") == "151":
                definitions.append([])
                while (line := self._line()) != ".":
                    definitions[-1].append(line.removeprefix("."))
                    if sum(map(len, definitions)) > MOST_LINES:
                        raise DictionaryUnavailable("its answer is too long")
        return definitions

    def _expect(self, *codes: str) -> str:
        line = self._line()
        if line[:3] not in codes:
            raise DictionaryUnavailable(f"it answered “{line[:100]}”")
        return line[:3]

    def _line(self) -> str:
        line = self._stream.readline(LONGEST_LINE)
        if not line.endswith(b"\n") or time.monotonic() > self._deadline:
            raise DictionaryUnavailable("it did not finish its answer")
        return line.decode(errors="replace").rstrip("\r\n")


def _quoted(text: str) -> str:
    """No line break or quotation mark may end the command early."""
    return '"' + " ".join(re.sub(r'["\\\0-\x1f\x7f]', " ", text).split()) + '"'
