"""Input files whose timing is given in ticks."""


def input_for_ticks(lines):
    """Each line starts with the tick, from 2, that should see it at 60 frames a second."""
    return "\n".join(f"{max(int(tick) - 1, 0)} {rest}"
                     for tick, rest in (line.split(maxsplit=1) for line in lines))
