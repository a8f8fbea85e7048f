"""English words that can stand for each other in a name. Model-written, from general medical vocabulary."""

import pyarrow as pa

# A noun, then its adjectives. These also replace a whole name: `renal` finds Kidney.
_ADJECTIVES = """
    kidney renal; liver hepatic; heart cardiac; lung pulmonary; brain cerebral; stomach gastric; skin cutaneous;
    eye ocular; nose nasal; ovary ovarian; uterus uterine; testis testicular; prostate prostatic; spleen splenic;
    pancreas pancreatic; colon colonic; rectum rectal; esophagus esophageal; intestine intestinal;
    duodenum duodenal; larynx laryngeal; pharynx pharyngeal; trachea tracheal; bronchus bronchial;
    pleura pleural; thorax thoracic; abdomen abdominal; pelvis pelvic; peritoneum peritoneal; artery arterial;
    vein venous; aorta aortic; myocardium myocardial; pericardium pericardial; muscle muscular; retina retinal;
    cornea corneal; cerebellum cerebellar; hippocampus hippocampal; thalamus thalamic; hypothalamus hypothalamic;
    vagina vaginal; ureter ureteral; urethra urethral; placenta placental; endometrium endometrial;
    fetus fetal; penis penile; tongue lingual; femur femoral; tibia tibial; mandible mandibular
"""
# These replace one word of a longer name.
_SYNONYMS = """
    neoplasm tumor tumour cancer malignancy; disease disorder; injury damage; hemorrhage bleeding;
    abnormality anomaly malformation; hereditary inherited familial; palsy paralysis; deficiency deficient;
    dysfunction impairment; insufficiency failure; joint articular; bone osseous; spine spinal; cell cellular;
    agent drug; genetic inherited; abnormality defect
"""
# The second word can stand for the first, but not the first for the second.
_LOOSER = """
    disease dysfunction; disease syndrome; syndrome disease; syndrome disorder; disorder disturbance;
    disorder deficit; neoplasm carcinoma; infection infected; disease damage; disease injury; disease toxicity;
    disease abnormality; disorder dysfunction
"""
# The elements that text usually names by symbol. Symbols that are words or units in lower case keep their case.
_SYMBOLS = """
    sodium Na; calcium Ca; magnesium Mg; iron Fe; zinc Zn; copper Cu; lithium Li; manganese Mn; selenium Se;
    cadmium Cd; lead Pb; nickel Ni; oxygen O2; water H2O; potassium K+
"""


def equivalents() -> pa.Table:
    """One row a word, a word that can replace it, and whether it can be a whole name."""
    rows = []
    for noun, *adjectives in _groups(_ADJECTIVES):
        rows += [row for adjective in adjectives for row in ((noun, adjective, True), (adjective, noun, False))]
    rows += [(word, other, False) for group in _groups(_SYNONYMS) for word in group for other in group if other != word]
    rows += [(word, other, False) for word, other in _groups(_LOOSER)]
    rows += [(word, symbol, True) for word, symbol in _groups(_SYMBOLS)]
    return pa.table(list(zip(*rows, strict=True)), names=["word", "replacement", "stands_alone"])


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(";")]
