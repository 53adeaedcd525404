"""Prints roomsmith(1), made from the program's own --help so that the two cannot differ."""

import os
import re
import subprocess
import sys

PROGRAM = sys.argv[1]

HEAD = r"""
.SH NAME
roomsmith, roomsmith\-editor \- turn rooms painted as markers into finished rooms and dungeons
.SH SYNOPSIS
.B roomsmith
.IR VERB " [" ARGUMENT ...]
.br
.B roomsmith\-editor
.RI [ PATH ]
.SH DESCRIPTION
A room is a text grid of markers: wall, floor, pit, door, start and end.
A theme says what they look like, and a library is any folder of rooms.
.B roomsmith
checks, changes, imports and exports rooms, and needs no display.
.B roomsmith\-editor
opens a library or a room in a window.
.SH VERBS"""

TAIL = r""".SH EXIT STATUS
0 done; 1 bad input or problems found; 2 wrong usage.
.SH ENVIRONMENT
.TP
.B ROOMSMITH_DATA
The folder that holds the bundled themes/ and rooms/.
.SH SEE ALSO
The manual in share/doc/roomsmith."""


def ask(*arguments: str) -> str:
    return subprocess.check_output(
        [PROGRAM, *arguments], encoding="utf-8", env={**os.environ, "LC_ALL": "C"}
    )


def escape(text: str) -> str:
    plain = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + "".join(c if c.isascii() else rf"\[u{ord(c):04X}]" for c in plain)


def print_verb(verb: str) -> None:
    usage, summary, *paragraphs = ask(verb, "--help").strip().split("\n\n")
    print(".SS", escape(re.sub(r" \[OPTION.*?\]", "", usage.splitlines()[1].strip())))
    print(escape(summary))
    for paragraph in paragraphs:
        title, *lines = paragraph.splitlines() or [""]
        if not title.endswith("Options:"):
            print(".PP\n.nf", *map(escape, [title, *lines]), ".fi", sep="\n")
        elif title != "Help Options:":
            for line in lines:
                flags, _, meaning = line.strip().partition("  ")
                print(".TP", ".B " + escape(flags), escape(meaning.strip()), sep="\n")


print(f'.TH ROOMSMITH 1 "" "{ask("--version").strip()}" "User Commands"' + HEAD)
for name in re.findall(r"^  ([a-z]+)  ", ask("--help"), re.MULTILINE):
    print_verb(name)
print(TAIL)
