"""Time and memory on odd and large input: `python benchmarks/limits.py [SECTION...]`."""

from itertools import islice, product
from string import ascii_lowercase

import texts
import tools

MEGABYTE = 1_000_000


def measure(path, *options):
    peaks = []
    taken = tools.seconds(lambda: peaks.append(tools.peak_memory("analyze", path, *options)))
    return f"{taken:.1f} s, {peaks[0]:.0f} MB"


def distinct_words(count):
    return " ".join(map("".join, islice(product(ascii_lowercase, repeat=6), count)))


def growth(folder):
    prose = "\n\n".join(texts.paragraphs("en")[:40_000])
    kinds = {
        "prose": ("en", prose),
        "one line": ("en", " ".join(prose.split())),
        "no full stop": ("en", " ".join(filter(str.isalpha, prose.lower().split()))),
        "dots": ("en", "."),
        "digits": ("fa", "۱"),
        "joiners": ("fa", "ب" + "\u200c" * 9999),
        "combining marks": ("ne", "क" + "\u093c\u094d" * 9999),
    }
    for name, (code, piece) in kinds.items():
        cells = []
        for size in (MEGABYTE, 10 * MEGABYTE):
            (folder / "input.txt").write_text(
                (piece * (size // len(piece) + 1))[:size], encoding="utf-8"
            )
            cells.append(measure(folder / "input.txt", "--lang", code))
        print(f"| {name} |", " | ".join(cells), "|", flush=True)


def vocabulary(folder):
    for count in (1_000_000, 10_000_000):
        (folder / "input.txt").write_text(distinct_words(count))
        print(
            f"{count:,} distinct words: {measure(folder / 'input.txt', '--lang', 'en')}", flush=True
        )


def long_line(folder):
    line = " ".join(" ".join(texts.paragraphs("en")).split())
    (folder / "input.txt").write_text((line * 3)[: 100 * MEGABYTE], encoding="utf-8")
    print(f"One line of 100 MB: {measure(folder / 'input.txt', '--lang', 'en')}", flush=True)


def gigabyte(folder):
    """The English text again and again, with new words each time, so that the caches fill."""
    text, path = "\n\n".join(texts.paragraphs("en")) + "\n\n", folder / "input.txt"
    with path.open("w", encoding="utf-8") as file:
        for letter in ascii_lowercase:
            if file.tell() < 1000 * MEGABYTE:
                file.write(text.replace("rt", "r" + letter))
    print(f"{path.stat().st_size / 1e9:.2f} GB: {measure(path, '--lang', 'en')}")


if __name__ == "__main__":
    tools.main([growth, vocabulary, long_line, gigabyte])
