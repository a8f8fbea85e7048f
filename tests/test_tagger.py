import numpy as np

from medsense.ingest.syntax.tagger import Sentences, english_tagger


def test_context_and_endings_decide_tags():
    tagged = "These/DT blorpamides/NNS lead/VBP to/TO severe/JJ lead/NN toxicity/NN in/IN 12/CD rats/NNS ./."
    words, tags = zip(*(pair.split("/") for pair in tagged.split()), strict=True)
    places = np.arange(len(words))
    tagger = english_tagger()
    scores = tagger.scores(Sentences(list(words), places, places == 0), places)
    assert tuple(tagger.tags[best] for best in scores.argmax(axis=1)) == tags
