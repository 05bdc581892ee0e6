"""The training as a GIF, paced like playback in the window."""

from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np

from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.atomic import replacing
from playground.session.frame import Frame
from playground.session.picture_parts import WHOLE, Without
from playground.session.playback import duration, step_at
from playground.session.text.not_ready import obstacle
from playground.ui.drawing.key_column import KeyColumn
from playground.ui.drawing.renderer import Images
from playground.ui.export import formats
from playground.ui.export.gif import GifWriter, Pixels, choose_palette
from playground.ui.export.slide import paint_slide

MAX_FRAMES = 200
HOLD_MS = 2_000
_TICK_MS = 50
_PALETTE_SAMPLES = 6


def schedule(last: int, speed: float = 1.0) -> list[tuple[int, int]]:
    """The steps to show, each with its milliseconds. A GIF counts time in hundredths."""
    total = 1000 * duration(last) / speed
    tick = max(_TICK_MS, 10 * int(np.ceil(total / (MAX_FRAMES - 1) / 10)))
    ticks = min(round(total / tick), MAX_FRAMES - 1) if last else 0
    counts = Counter(int(step_at(k / ticks, last)) for k in range(ticks))
    return [*((step, tick * count) for step, count in counts.items()), (last, HOLD_MS)]


def write_animation(
    path: Path, frame: Frame, speed: float = 1.0, without: Without = WHOLE
) -> Task[None]:
    """Each picture goes to the file as it is drawn, so memory does not grow with their number."""
    if not frame.problem.ready:
        raise BadInput(f"There is no training to animate. {obstacle(frame).cause}")
    plan, images = schedule(frame.last, speed), Images()

    def pixels(step: int, column: KeyColumn | None = None) -> Pixels:
        drawing = partial(paint_slide, frame.at(step), without=without, column=column)
        image = formats.image(drawing, 1, images)
        rows = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), image.width())
        return rows & np.uint32(0xFFFFFF)

    picks = sorted({round(k) for k in np.linspace(0, len(plan) - 1, _PALETTE_SAMPLES)})
    work = len(picks) + len(plan)
    with replacing(path) as file:
        samples = []
        for k in picks:
            samples.append(np.unique(pixels(plan[k][0]), return_counts=True))
            yield len(samples) / work
        palette = yield from choose_palette(samples)
        writer = GifWriter(file, palette, formats.WIDTH, formats.HEIGHT)
        column = KeyColumn()
        for k, (step, milliseconds) in enumerate(plan):
            picture = pixels(step, column)
            yield None
            writer.add(picture, milliseconds)
            yield (len(picks) + k + 1) / work
        writer.end()
