"""Princeton WordNet 3.0, with NLTK's names: `from morphlex import wordnet`."""

from morphlex.errors import WordNetError
from morphlex.wordnet.database import ADJ, ADJ_SAT, ADV, NOUN, VERB
from morphlex.wordnet.reader import WordNet, shared
from morphlex.wordnet.synset import Lemma, Synset

_WORDNET = shared(None)
synset, synsets, all_synsets = _WORDNET.synset, _WORDNET.synsets, _WORDNET.all_synsets
lemma, lemmas, all_lemma_names = _WORDNET.lemma, _WORDNET.lemmas, _WORDNET.all_lemma_names
lemma_from_key, synset_from_sense_key = _WORDNET.lemma_from_key, _WORDNET.synset_from_sense_key
synset_from_pos_and_offset = _WORDNET.synset_from_pos_and_offset
morphy, synonyms, words = _WORDNET.morphy, _WORDNET.synonyms, _WORDNET.words
related, coarse_senses = _WORDNET.related, _WORDNET.coarse_senses
langs, get_version = _WORDNET.langs, _WORDNET.get_version
ic, read_ic = _WORDNET.ic, _WORDNET.read_ic
similarity_matrix, word_similarity = _WORDNET.similarity_matrix, _WORDNET.word_similarity
path_similarity, wup_similarity = Synset.path_similarity, Synset.wup_similarity
lch_similarity, res_similarity = Synset.lch_similarity, Synset.res_similarity
lin_similarity, jcn_similarity = Synset.lin_similarity, Synset.jcn_similarity

__all__ = ["ADJ", "ADJ_SAT", "ADV", "NOUN", "VERB", "Lemma", "Synset", "WordNet", "WordNetError"]
