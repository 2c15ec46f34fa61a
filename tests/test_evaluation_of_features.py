import morphlex

# "I go", in a corpus that gives its words no features but their number.
CORPUS = """# text = من می‌روم
1\tمن\tمن\tPRON\t_\tNumber=Sing\t2\tnsubj\t_\t_
2\tمی‌روم\tرفت\tVERB\t_\tNumber=Sing\t0\troot\t_\t_
"""


def test_features_are_scored_as_written_and_as_far_as_the_corpus_has_them(fa, write):
    scores = morphlex.evaluate(fa, write("corpus.conllu", CORPUS))["raw_text"]
    assert (scores["UFeats"], scores["UFeats in corpus"]) == (0, 100)


def test_the_command_names_both(cli, write):
    lines = cli("evaluate", write("corpus.conllu", CORPUS), "--lang", "fa").out.splitlines()
    assert [line.split() for line in lines if "UFeats" in line] == [
        ["UFeats", "0.00"],
        ["UFeats", "in", "corpus", "100.00"],
    ]
