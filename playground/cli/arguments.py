"""The commands' options. One that was not given is None."""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from playground.cli.summaries import SUMMARIES
from playground.core.data.lifts import LIFTS
from playground.core.data.target import TargetKind
from playground.core.limits import BadInput
from playground.core.models.algorithms import ALGORITHMS, AUTOMATIC, DEFAULT, SOLVERS
from playground.core.models.class_weights import BALANCED, ClassWeight
from playground.core.models.model import Start
from playground.core.scene import PICTURES
from playground.files.names import split_list
from playground.files.suffixes import EXPORTS, SAVED
from playground.session.picture_parts import PARTS

WINDOW = "window"
_USAGES = {"lessons": "%(prog)s", "grade": "%(prog)s LESSON HAND-IN... [--json]"}
TABLE_OPTIONS = ("sheet", "encoding", "separator", "decimal", "header", "missing", "case")
HELD_OUT_OPTIONS = ("test", "test_where", "test_share")
_NEGATIVE = re.compile(r"-(\.?\d|inf|nan)", re.IGNORECASE)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BadInput(message)


def parse(program: str, argv: Sequence[str]) -> tuple[str, argparse.Namespace]:
    words = _attach_negatives(argv)
    command = words.pop(0) if words and words[0] in SUMMARIES else WINDOW
    options, extra = _parser(program, command).parse_known_args(words)
    if extra and command == WINDOW and options.data and not extra[0].startswith("-"):
        raise BadInput(
            f"Expected one DATA, or first a command ({', '.join(SUMMARIES)}), "
            f"but got {options.data} and {extra[0]}."
        )
    if extra:
        raise BadInput(f"Unknown argument {extra[0]}: --help lists the options.")
    if getattr(options, "classes", None):
        if options.task == TargetKind.NUMBER:
            raise BadInput("--classes does not apply to --task regression: a number has none.")
        options.task = TargetKind.CLASSES.value
    return command, options


def given(options: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _attach_negatives(argv: Sequence[str]) -> list[str]:
    """argparse takes the -1,1,0 of `--start -1,1,0` for an option, unless = joins them."""
    words: list[str] = []
    for word in argv:
        if words and _NEGATIVE.match(word) and re.fullmatch(r"--\w[\w-]*", words[-1]):
            words[-1] += f"={word}"
        elif words[-1:] == ["--missing"] and re.match(r"-+(,|$)", word):
            words[-1] += f"= {word}"  # Without the space, argparse would drop a "--".
        else:
            words.append(word)
    return words


def _parser(program: str, command: str) -> _Parser:
    if command == WINDOW:
        commands = "".join(f"\n  {name:9}{summary}" for name, summary in SUMMARIES.items())
        parser = _Parser(
            program,
            usage="%(prog)s [COMMAND] [DATA] [options]",
            description=f"Watch linear models train. With no command, a window opens.\n\n"
            f"commands (each has its own --help):{commands}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        parser.add_argument("--lesson", metavar="ID", help="open the window on a lesson")
    else:
        parser = _Parser(
            f"{program} {command}",
            usage=_USAGES.get(command, "%(prog)s DATA [options]"),
            description=SUMMARIES[command],
            allow_abbrev=False,
        )
    if command == "lessons":
        return parser
    add = parser.add_argument
    if command == "grade":
        add("lesson", metavar="LESSON", help="the teacher's copy, or a built-in lesson's id")
        add("hand_ins", metavar="HAND-IN", type=Path, nargs="+", help="files, or folders of them")
        add("--json", action="store_true", help="print one JSON object")
        return parser
    add(
        "data",
        metavar="DATA",
        nargs="?" if command == WINDOW else None,
        help="a built-in name such as iris, a table, or a .playground file",
    )
    if command in ("fit", "sweep", "predict"):
        add("--json", action="store_true", help="print one JSON object")
    if command == "fit":
        add("--prove", action="store_true", help="finish the separability verdict, however long")
    if command == "predict":
        either = parser.add_mutually_exclusive_group().add_argument
        either(
            "--at", action="append", metavar="V,...", help="a value for each column, or a sentence"
        )
        either("--rows", type=Path, metavar="FILE", help="default: DATA's rows that lack a label")
    if command == "sweep":
        add("--values", type=_numbers, metavar="V,...", help="the values of C or alpha to try")
    if command == "export":
        kinds = " ".join((*EXPORTS, SAVED))
        add("-o", "--output", type=Path, required=True, metavar="FILE", help=kinds)
        add("--keep", type=_names, metavar="A,...", help="more columns or classes to include")
        add(
            "--without",
            type=_parts,
            action="extend",
            metavar="PART,...",
            help=f"leave out of a picture: {', '.join(PARTS)}",
        )
    if command in ("export", WINDOW):
        add("--view", choices=PICTURES, help="the picture to show")
    _add_data_options(parser)
    _add_model_options(parser)
    _add_table_options(parser)
    return parser


def _add_data_options(parser: _Parser) -> None:
    add = parser.add_argument_group("data").add_argument
    add("--features", type=_names, metavar="A,...", help="names, or column numbers from 1")
    add("--label", metavar="COLUMN", help="the column to predict")
    add("--task", choices=[kind.value for kind in TargetKind], help="for a label of numbers")
    add("--classes", type=_names, metavar="A,...", help="the classes to keep")
    add("--lift", choices=LIFTS, help="add products of the features")
    add("--fill", action=argparse.BooleanOptionalAction, help="keep the rows that lack a value")
    add("--test-share", type=_number, metavar="SHARE", help="hold out this share of the rows")
    add("--test-where", type=_pair, metavar="COLUMN=VALUE", help="hold out these rows")
    add("--test", type=Path, metavar="FILE", help="hold out the rows of another table")
    add("--seed", type=_whole, metavar="N", help="for the start, the order and held-out rows")


def _add_model_options(parser: _Parser) -> None:
    add = parser.add_argument_group("model").add_argument
    switch = argparse.BooleanOptionalAction
    add("--algorithm", choices=ALGORITHMS, help=f"default: {DEFAULT}; for a number, least-squares")
    add("--penalty", choices=("l2", "l1", "none"), help="default: l2; for a number, none")
    add("--C", type=_number, help="the weight of the loss; default: 1")
    add("--alpha", type=_number, help="the weight of least squares' penalty; default: 1")
    add("--multiclass", choices=("ovr", "softmax"), help="default: ovr")
    add(
        "--class-weight",
        type=_class_weight,
        metavar="balanced|NAME=W,...",
        help="multiply each point's loss by its class's weight",
    )
    add("--threshold", type=_number, metavar="T", help="say the later of two classes above T")
    add("--solver", choices=SOLVERS, help=f"default: {AUTOMATIC}")
    add("--rate", type=_number, help="the step size of the perceptron, gd, sgd and sag")
    add("--max-steps", type=_whole, metavar="N", help="default: 5000")
    add("--start", type=_start, help="random, zero, or the numbers w1,...,b")
    add("--full-steps", action=switch, help="do not slow the auto solver down for watching")
    add("--shuffle", action=switch, help="the perceptron visits the points in random order")
    add("--standardize", action=switch, help="train on features of mean 0 and deviation 1")


def _add_table_options(parser: _Parser) -> None:
    add = parser.add_argument_group("tables (worked out from the file by default)").add_argument
    add("--sheet", help="a workbook's sheet, by name or by number from 1")
    add("--encoding", help="such as utf-8 or cp1252")
    add("--separator", choices=("tab", "semicolon", "comma", "bar", "space"))
    add("--decimal", choices=("point", "comma"), help="the decimal mark")
    add("--header", action=argparse.BooleanOptionalAction, help="the first row names the columns")
    add("--missing", type=_spellings, metavar="TEXT,...", help="in place of NA, ? and the like")
    add("--case", choices=("keep", "merge"), help="for values that differ only in case")


def _number(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a number') from None


def _whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number') from None


def _numbers(text: str) -> tuple[float, ...]:
    return tuple(map(_number, text.split(",")))


def _start(text: str) -> Start:
    return text if text.isalpha() else _numbers(text)


def _class_weight(text: str) -> ClassWeight:
    if text == BALANCED:
        return text
    pairs = [item.rpartition("=") for item in _names(text)]
    if not all(name.strip() for name, _, _ in pairs):
        raise argparse.ArgumentTypeError(f'"{text}" is neither {BALANCED} nor NAME=W,...')
    return tuple((name.strip(), _number(weight)) for name, _, weight in pairs)


def _pair(text: str) -> str:
    if not all(part.strip() for part in text.partition("=")):
        raise argparse.ArgumentTypeError(f'"{text}" is not COLUMN=VALUE')
    return text


def _names(text: str) -> tuple[str, ...]:
    names = split_list(text)
    if not names or not all(names):
        raise argparse.ArgumentTypeError("a name is missing")
    return tuple(names)


def _parts(text: str) -> tuple[str, ...]:
    parts = _names(text.lower())
    if unknown := [part for part in parts if part not in PARTS]:
        raise argparse.ArgumentTypeError(f'"{unknown[0]}" is none of {", ".join(PARTS)}')
    return parts


def _spellings(text: str) -> tuple[str, ...]:
    return tuple(filter(None, split_list(text)))
