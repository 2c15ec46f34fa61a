"""Compile WordNet's own files, and the Persian and Nepali words for its synsets."""

import json
import re
from collections import Counter, defaultdict
from itertools import groupby

import numpy as np

from morphlex import store
from morphlex.documents.word_types import Array
from morphlex.training.rebuild.corpora import read_lines
from morphlex.training.rebuild.recipes import english_text
from morphlex.wordnet import taxonomy
from morphlex.wordnet.database import ADJ, ADJ_SAT, ADV, NOUN, VERB, Pointer, Sense, SynsetRecord
from morphlex.wordnet.translations import key_of

_FILES = {ADJ: "adj", ADV: "adv", NOUN: "noun", VERB: "verb"}
_KEY_TYPES = {NOUN: 1, VERB: 2, ADJ: 3, ADV: 4, ADJ_SAT: 5}
_TRANSLATIONS = {
    "fa": ["wn-wikt-fas", "wn-cldr-fas", "wn-data-fas"],  # the more reliable first
    "ne": ["wn-wikt-nep", "wn-cldr-nep"],
}
_RAW_WEIGHT = 0.1  # of a word in untagged text, beside one in SemCor


def compile_database() -> store.Draft:
    lines = [(pos, line) for pos, name in _FILES.items() for line in _read(f"data.{name}")]
    numbers = {(pos, int(line[:8])): number for number, (pos, line) in enumerate(lines)}
    index = {
        (cells[0], pos): [numbers[pos, int(offset)] for offset in cells[-int(cells[2]) :]]
        for pos, name in _FILES.items()
        for cells in map(str.split, _read(f"index.{name}"))
    }
    records = _records([line for _, line in lines], numbers, index)
    texts, lexnames = {}, []
    for lexname, group in groupby(enumerate(records), lambda each: each[1].lexname):
        places, members = zip(*group, strict=True)
        lexnames.append((lexname, places[0]))
        texts[f"{lexname}.jsonl.gz"] = list(map(_as_json, members))
    entries = (f"{lemma} {pos} {' '.join(map(str, it))}" for (lemma, pos), it in index.items())
    texts["index.txt.gz"] = sorted(entries)
    texts |= {f"{code}.tsv.gz": _translations(code, numbers) for code in _TRANSLATIONS}

    files = {name: "\n".join(lines).encode() for name, lines in texts.items()}
    irregular = {
        f"{form} {pos}": " ".join(lemmas)
        for pos, name in _FILES.items()
        for form, *lemmas in map(str.split, _read(f"{name}.exc"))
    }
    files["irregular.tsv"] = store.table_file(irregular)
    empty = np.zeros((0, 8), np.int32), np.zeros((0, 3), np.int32)
    nodes, ancestors = taxonomy.extended(*empty, records)
    files["taxonomy.safetensors.gz"] = store.arrays_file(nodes=nodes, ancestors=ancestors)
    files["uses.safetensors.gz"] = store.arrays_file(uses=_uses(records, index))
    return store.Draft(files, kind="wordnet", size=len(records), lexnames=lexnames)


def _read(name: str) -> list[str]:
    return [line for line in read_lines(f"en/wordnet-3.0/dict/{name}") if line[:1].strip()]


def _records(
    lines: list[str], numbers: dict[tuple[str, int], int], index: dict[tuple[str, str], list[int]]
) -> list[SynsetRecord]:
    lexnames = [line.split()[1] for line in _read("lexnames")]
    uses = {key: int(count) for key, _, count in map(str.split, _read("cntlist.rev"))}
    rows = [line.partition("|")[0].split() for line in lines]
    records = []
    for number, (line, (offset, file, pos, count, *cells)) in enumerate(
        zip(lines, rows, strict=True)
    ):
        words, (count, *cells) = cells[: 2 * int(count, 16)], cells[2 * int(count, 16) :]
        pointers = [
            Pointer(symbol, numbers[kind.replace(ADJ_SAT, ADJ), int(target)], *bytes.fromhex(ends))
            for symbol, target, kind, ends in (cells[4 * n : 4 * n + 4] for n in range(int(count)))
        ]
        rest = cells[4 * len(pointers) + 1 :]
        frames = [[int(it), int(word, 16)] for it, word in zip(rest[1::3], rest[2::3], strict=True)]
        head = ":"
        if pos == ADJ_SAT:
            word, lex_id = rows[next(it.target for it in pointers if it.symbol == "&")][4:6]
            head = f"{_unmarked(word)[0].lower()}:{int(lex_id, 16):02}"
        senses = []
        for (name, marker), lex_id in zip(map(_unmarked, words[::2]), words[1::2], strict=True):
            key = f"{_KEY_TYPES[pos]}:{file}:{int(lex_id, 16):02}:{head}"
            senses.append(Sense(name, key, uses.get(f"{name.lower()}%{key}", 0), marker))
        # As in NLTK, satellite adjectives are numbered among themselves.
        lemma = senses[0].name.lower()
        alike = [n for n in index[lemma, pos.replace(ADJ_SAT, ADJ)] if pos in (ADJ, rows[n][2])]
        name, gloss = f"{lemma}.{pos}.{alike.index(number) + 1:02}", line.partition("|")[2].strip()
        records.append(
            SynsetRecord(
                name, pos, int(offset), lexnames[int(file)], gloss, senses, pointers, frames
            )
        )
    return records


def _unmarked(word: str) -> tuple[str, str | None]:
    match = re.fullmatch(r"(.+)(\((?:a|p|ip)\))", word)
    return (match[1], match[2]) if match else (word, None)


def _as_json(record: SynsetRecord) -> str:
    senses = [sense[: 4 if sense.marker else 3 if sense.uses else 2] for sense in record.senses]
    pointers = [pointer[: 4 if pointer.source_sense else 2] for pointer in record.pointers]
    cells = [*record[:3], record.gloss, senses, pointers, record.frames]
    return json.dumps(cells, separators=(",", ":"))


def _translations(code: str, numbers: dict[tuple[str, int], int]) -> list[str]:
    rows: dict[tuple[int, str], str] = {}
    for name in _TRANSLATIONS[code]:
        for cells in (line.split("\t") for line in read_lines(f"{code}/wordnet/{name}.tab")):
            if len(cells) == 3 and cells[1].endswith("lemma"):
                pos, word = cells[0][-1].replace(ADJ_SAT, ADJ), "_".join(cells[2].split())
                number, key = numbers.get((pos, int(cells[0][:-2]))), key_of(word, code)
                if number is not None and key:
                    rows.setdefault(
                        (number, key.replace("_", "")), f"{number}\t{pos}\t{word}\t{key}"
                    )
    return list(rows.values())


def _uses(records: list[SynsetRecord], index: dict[tuple[str, str], list[int]]) -> Array:
    """SemCor's count of each synset, and its share of its words' counts in untagged text."""
    keys = Counter(line.split()[1] for line in read_lines("en/semcor/semcor.gold.key.txt"))
    tagged = {
        (sense.name.lower(), number): keys[f"{sense.name.lower()}%{sense.key}"]
        for number, record in enumerate(records)
        for sense in record.senses
    }
    senses: dict[str, list[int]] = defaultdict(list)
    for (lemma, _), numbers in index.items():
        senses[lemma] += numbers
    words = Counter(re.findall("[a-z]+", "\n".join(english_text.edited()).lower()))
    uses = np.zeros(len(records), np.float32)
    for lemma, numbers in senses.items():
        counts = np.array([tagged[lemma, number] for number in numbers])
        # A very common word with no tagged use is a function word that looks like a noun: it, as.
        raw = min(words[lemma] + words[lemma + "s"], 200 * (counts.sum() + 1))
        uses[numbers] += counts + _RAW_WEIGHT * raw * (counts + 0.5) / (counts + 0.5).sum()
    return (uses * 16).round() / 16
