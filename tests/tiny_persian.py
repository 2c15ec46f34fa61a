"""Made-up Persian corpora in the manifest's formats, and a made-up base model to go with them."""

import random
from itertools import product

NOUNS = {"دفتر": "دَفْتَر", "سبد": "سَبَد", "قلم": "قَلَم", "کمد": "کُمُد", "فرش": "فَرْش"}
ADJECTIVES = {"سبز": "سَبْز", "زرد": "زَرْد", "بزرگ": "بُزُرْگ", "قشنگ": "قَشَنْگ"}
NAMES = {"بهمن": "بَهْمَن", "مریم": "مَرْیَم", "پرویز": "پَرْویز"}
VERBS = {"برد": "بر", "خرید": "خر", "آورد": "آور"}  # past and present stems


def _sentences():
    """Such as "Bahman carries the green baskets", as rows of CoNLL-U from FORM to DEPREL."""
    choices = list(product(NAMES, NOUNS, ADJECTIVES, VERBS, ["", "\u200cتر"]))
    for name, noun, adjective, verb, degree in random.Random(0).choices(choices, k=500):
        yield [
            [name, name, "PROPN", "N_ANM", "Number=Sing", 5, "nsubj"],
            [noun, noun, "NOUN", "N_IANM", "Number=Sing", 5, "obj"],
            [adjective + degree, adjective, "ADJ", "ADJ_AJP", "_", 2, "amod"],
            ["را", "را", "ADP", "POSTP", "_", 2, "case"],
            [f"می\u200c{VERBS[verb]}د", verb, "VERB", "V_ACT", "Tense=Pres", 0, "root"],
            [".", ".", "PUNCT", "PUNC", "_", 5, "punct"],
        ]
    # The written rules of the rule-based tagger name more tags, and each must be known.
    yield from 4 * [
        [
            ["خانم", "خانم", "NOUN", "IDEN", "_", 9, "nsubj"],
            ["معلم", "معلم", "NOUN", "N_ANM", "_", 1, "nmod"],
            ["دیروز", "دیروز", "ADV", "ADV_SADV", "_", 9, "advmod"],
            ["به", "به", "ADP", "PREP", "_", 6, "case"],
            ["زیباترین", "زیبا", "ADJ", "ADJ_AJSUP", "_", 6, "amod"],
            ["باغ", "باغ", "NOUN", "N_IANM", "_", 9, "obl"],
            ["کاشان", "کاشان", "PROPN", "N_IANM", "_", 6, "nmod"],
            ["زودتر", "زود", "ADJ", "ADJ_AJCM", "_", 9, "advmod"],
            ["برده", "برد", "VERB", "V_PASS", "_", 0, "root"],
            ["خواهد", "خواست", "VERB", "AUX", "_", 9, "aux"],
            ["شد", "شد", "AUX", "AUX", "_", 9, "aux"],
            [".", ".", "PUNCT", "PUNC", "_", 9, "punct"],
        ]
    ]


def _treebank():
    for rows in _sentences():
        for number, row in enumerate(rows, 1):
            yield "\t".join(map(str, [number, *row, "_", "_"]))
        yield ""


def _names():
    for rows in 3 * list(_sentences()):  # its teacher has one epoch
        yield from (f"{form}\t{'B-PER' if form in NAMES else 'O'}" for form, *_ in rows)
        yield ""


def _vowelled():
    for name, noun, adjective in product(NAMES.values(), NOUNS.values(), ADJECTIVES.values()):
        yield f"{name} {noun}\u0650 {adjective} را بُرْد ."


def write_corpora(folder):
    text = [" ".join(form for form, *_ in rows) for rows in _sentences()]
    classes = {**dict.fromkeys(NOUNS, "N"), **dict.fromkeys(ADJECTIVES, "AJ"), "را": "POSTP"}
    files = {
        "lexicon_hazm/words.txt": [f"{word}\t900\t{tags}" for word, tags in classes.items()],
        "lexicon_hazm/verbs.txt": [f"{past}#{present}" for past, present in VERBS.items()],
        "lexicon_hazm/iverbs.txt": ["آورد#آور آر 0"],
        "lexicon_shekar/vocab.csv": [f"{word},900" for word in classes],
        "lexicon_shekar/compound_words.csv": ["قلم\u200cمو"],
        "lexicon_shekar/verbs.csv": ["خواه,خواست,خوا,", "شو,شد,ش,", "دار,داشت,,"],
        "ud_perdt/dev.conllu": _treebank(),
        "ud_perdt/train_text.txt": text,
        "ud_seraji/train_upos.conllu": _treebank(),
        "ud_seraji/dev.conllu": _treebank(),
        "iperudt/train.conllu": _treebank(),
        "raw_wikipedia/paragraphs.txt": text,
        "raw_wikipedia/biology_articles.txt": text,
        "updt_diacritics/train.txt": _vowelled(),
        "pron_wiktionary/lexicon.tsv": ["دفتر\tdaftar\tnoun", "سبز\tsabz\tadj"],
        "homorich_sample/human.tsv": ["کرم\tkerm\tکرم در خاک است", "کرم\tkaram\tاو کرم دارد"],
        "homorich_sample/generated.tsv": ["کرم\tkerem\tکرم را به دست زد"],
        "../en/cmudict/cmudict.dict": ["desk D EH1 S K"],
        "../en/cmudict/cmudict.phones": ["D\tstop"],
        "ner_parstwiner/train.tsv": _names(),
        "ner_perdt/dev.tsv": _names(),
    }
    for name, lines in files.items():
        path = (folder / "fa" / name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


def write_base_model(folder):
    """One layer of random weights, over whole words."""
    import tokenizers
    import torch
    import transformers

    special = {"cls_token": "<s>", "pad_token": "<pad>", "sep_token": "</s>", "unk_token": "<unk>"}
    words = [*special.values(), *sorted({row[0] for rows in _sentences() for row in rows})]
    numbers = {word: number for number, word in enumerate(words)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(numbers, unk_token="<unk>"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.WhitespaceSplit()
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(
        folder
    )
    config = transformers.RobertaConfig(
        vocab_size=len(words),
        hidden_size=128,
        intermediate_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
    )
    torch.manual_seed(0)
    transformers.RobertaModel(config).save_pretrained(folder)
