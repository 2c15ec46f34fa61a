"""Persian pronunciation beside eSpeak NG's: `python benchmarks/persian_speech.py [dev|test]`.

FarsDat has only a dev part here. Its first half may be read for errors, and its second may not.
"""

import os
import re
import shutil
import subprocess
import sys
import time
import unicodedata
from collections import defaultdict
from difflib import SequenceMatcher
from itertools import accumulate

import morphlex
from morphlex.training.rebuild.corpora import read_lines

FARSDAT_SOUNDS = str.maketrans("/a].[',yq", "ɒæʔʃʒʧʤjɢ")
GE2PE_SOUNDS = str.maketrans("/a@$;cjyq", "æɒʔʃʒʧʤjɢ")
ZAYA_SOUNDS = str.maketrans("aA?SZCjyq", "æɒʔʃʒʧʤjɢ", " ^_")
# The vowels of Dari, Tajik and classical readings, which WikiPron mixes with Iranian ones.
NOT_IRANIAN = re.compile("[ɔɵɪʊɑ\u0308]|[eo]\u0301?ː|[iu](?!\u0301?ː)")
ESPEAK_SOUNDS = str.maketrans("ɑaqɡɹ", "ɒæɢgr", "ˈˌː1")


def bare(word):
    """Without what transcribers differ on: glottal stops, doubling, the glide after i, and ow."""
    word = word.replace("tʃ", "ʧ").replace("dʒ", "ʤ").replace("ʔ", "").replace("ow", "o")
    return re.sub(r"(.)\1+", r"\1", re.sub("ij+(?=[æeoɒiu])", "i", word))


def morphlex_words(texts):
    for doc in morphlex.load("fa").pipe(texts):
        yield [token.pronunciation.ipa for token in doc.tokens if token.pronunciation]


def espeak_words(texts):
    for text in texts:
        ipa = espeak(text.replace("ي", "ی").replace("ك", "ک"))
        yield re.sub(r"\(\w+\)", "", ipa).translate(ESPEAK_SOUNDS).split()


def espeak(text):
    command = ["espeak-ng", "-v", "fa", "-q", "--ipa", "--stdin"]
    return subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout


def compared(given, wanted):
    """For each wanted word, the sounds given for it and the count of wrong ones.

    Sounds are aligned, not words, so that it makes no odds where either side puts a space.
    """
    given, wanted = "".join(map(bare, given)), list(map(bare, wanted))
    owners = [n for n, word in enumerate(wanted) for _ in word]
    starts = set(accumulate(map(len, wanted)))
    said, errors = [""] * len(wanted), [0] * len(wanted)
    matcher = SequenceMatcher(None, "".join(wanted), given, autojunk=False)
    for kind, first, last, start, end in matcher.get_opcodes():
        for offset in range(max(last - first, end - start)):
            at = min(first + offset, last - 1) if last > first or first in starts else first
            said[owners[at]] += given[start + offset] if start + offset < end else ""
            errors[owners[at]] += kind != "equal"
    return zip(wanted, said, errors, strict=True)


def sentences(name, sounds):
    """The texts, and the words of each transcription with their marks: 1 ezafe, 2 homograph."""
    rows = [line.split("\t")[:2] for line in read_lines(f"fa/ge2pe/{name}.tsv")]
    return [text for text, _ in rows], [it.translate(sounds).split() for _, it in rows]


def scored(read, texts, transcriptions):
    for given, marked in zip(read(texts), transcriptions, strict=True):
        wanted = [re.sub("[12]|-.*", "", word) for word in marked]
        yield from zip(marked, compared(given, wanted), strict=True)


def farsdat(read, split):
    texts, transcriptions = sentences("farsdat_dev", FARSDAT_SOUNDS)
    middle = len(texts) // 2
    for name, half in ("first", slice(middle)), ("second", slice(middle, None)):
        words = [it for _, it in scored(read, texts[half], transcriptions[half])]
        errors = [count for _, _, count in words]
        yield f"FarsDat's {name} half, % of {len(words)} words", 100 * errors.count(0) / len(words)
        size = sum(len(wanted) for wanted, _, _ in words)
        yield f"FarsDat's {name} half, % of sounds", 100 - 100 * sum(errors) / size


def homographs(read, split):
    if split == "test":
        words = scored(read, *sentences("homograph_test", GE2PE_SOUNDS))
        errors = [count for marked, (_, _, count) in words if "2" in marked]
        yield f"% of {len(errors)} homographs in GE2PE", 100 * errors.count(0) / len(errors)


def dictionary(read, split):
    """Every third word of the Zaya lexicon, which is only for scoring, by how it is read."""
    if read is not morphlex_words:
        return
    wanted = defaultdict(set)
    for word, phones in (line.split("\t") for line in read_lines("fa/pron_zaya/lexicon.tsv")):
        wanted[word].add(bare(phones.translate(ZAYA_SOUNDS)))
    words, right = [it for it in wanted if it.strip()][::3], defaultdict(list)
    for word, kind, said in zip(words, kinds(words), alone(words), strict=True):
        right[kind].append(bool(said) and bare((said.citation or said).ipa) in wanted[word])
    for kind, results in sorted(right.items()):
        yield f"% of {len(results)} of Zaya's words {kind}", 100 * sum(results) / len(results)


def kinds(words):
    from morphlex.languages.fa import LANGUAGE
    from morphlex.languages.fa.speech.endings import Context
    from morphlex.languages.fa.speech.spelling import key_of
    from morphlex.languages.fa.speech.words import WordReader

    lexicon = LANGUAGE.speaker().words.lexicon
    parts_of = WordReader(lexicon, LANGUAGE.words)
    for key in map(key_of, LANGUAGE.clean(words)):
        if not all(it.sounds for it in parts_of(key, Context())):
            yield "with an unseen stem"
        else:
            yield "in the lexicon" if key in lexicon.stems else "of known parts"


def alone(words):
    return [doc.tokens[0].pronunciation for doc in morphlex.load("fa").pipe_words(zip(words))]


def stress(read, split):
    """Of Wiktionary's Iranian readings of several syllables. No stress was learnt from them."""
    if read is not morphlex_words:
        return
    wanted = {}
    for line in read_lines("fa/pron_wikipron/fas_arab_narrow.tsv"):
        word, _, ipa = line.partition("\t")
        ipa = unicodedata.normalize("NFD", ipa)
        accents = ["\u0301" in it for it in ipa.split() if it[0] in "aæeiouɒ"]
        if len(accents) > 1 and sum(accents) == 1 and not NOT_IRANIAN.search(ipa):
            wanted.setdefault(word, accents.index(True) - len(accents))
    pairs = zip(alone(wanted), wanted.values(), strict=True)
    right = [bool(it) and it.stress == len(it.syllables) + place for it, place in pairs]
    yield f"% of {len(right)} words stressed as in Wiktionary", 100 * sum(right) / len(right)


def speed(read, split):
    """In processor time, with a new pipeline, on text that it has not seen."""
    text = read_lines("fa/raw_news/farsnews.txt")
    if read is espeak_words:
        text, before = text[:200], child_time()
        espeak("\n".join(text))
        seconds = child_time() - before
    else:
        nlp = morphlex.load("fa")
        nlp("یک بار").column("pronunciation")
        before = time.process_time()
        for doc in nlp.pipe(text):
            doc.column("pronunciation")
        seconds = time.process_time() - before
    yield "words a second", sum(len(line.split()) for line in text) / seconds


def child_time():
    times = os.times()
    return times.children_user + times.children_system


if __name__ == "__main__":
    split, *names = sys.argv[1:] or ["dev"]
    measures = speed, farsdat, homographs, dictionary, stress
    readers = {"morphlex": morphlex_words}
    if shutil.which("espeak-ng"):
        readers["eSpeak NG"] = espeak_words
    for reader, read in readers.items():
        for measure in (it for it in measures if it.__name__ in names or not names):
            for name, value in measure(read, split):
                print(f"{reader}: {name}: {value:.1f}", flush=True)
