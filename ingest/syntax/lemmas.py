"""English lemmas, from a word and its Penn tag."""

import re
from functools import lru_cache

_PLURALS = ("NNS", "NNPS")
_VERB_FORMS = ("VBD", "VBN", "VBG", "VBZ")
_COMPARATIVES = ("JJR", "JJS", "RBR", "RBS")
INFLECTED = (*_PLURALS, *_VERB_FORMS, "VBP", *_COMPARATIVES)


def _table(text: str) -> dict[str, str]:
    """`lemma:form,form` entries -> the lemma of each form."""
    entries = (entry.split(":") for entry in text.split())
    return {form: lemma for lemma, forms in entries for form in forms.split(",")}


_VERBS = _table("""
    be:am,is,are,was,were,been,being,'s have:has,had,having do:does,did,done,doing go:goes,went,gone,going
    arise:arose,arisen awake:awoke bear:bore,born,borne beat:beaten become:became begin:began,begun bend:bent bind:bound
    bite:bit,bitten bleed:bled blow:blew,blown break:broke,broken breed:bred bring:brought build:built burn:burnt
    buy:bought catch:caught choose:chose,chosen come:came deal:dealt die:dying,died,dies draw:drew,drawn
    drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
    fly:flew,flown forbid:forbidden freeze:froze,frozen get:got,gotten give:gave,given grind:ground grow:grew,grown
    hang:hung hear:heard hide:hid,hidden hold:held keep:kept know:knew,known lay:laid lead:led learn:learnt leave:left
    lend:lent lie:lying,lain,lies lose:lost make:made mean:meant meet:met pay:paid prove:proven rise:rose,risen run:ran
    say:said see:saw,seen seek:sought sell:sold send:sent shake:shook,shaken show:shown shrink:shrank,shrunk sit:sat
    sleep:slept speak:spoke,spoken speed:sped spend:spent spin:spun stand:stood stick:stuck strike:struck swell:swollen
    swim:swam take:took,taken teach:taught tear:tore,torn tell:told think:thought throw:threw,thrown tie:tied,ties,tying
    wear:wore,worn win:won wind:wound write:wrote,written agree:agreed free:freed guarantee:guaranteed
    focus:focuses,focused,focusing,focussed,focussing bias:biased,biases add:added,adding
    mimic:mimicked,mimicking traffic:trafficked,trafficking combat:combated,combating route:routed,routing err:erred
    weave:woven light:lit spill:spilt sow:sown plateau:plateaued occur:occured,occuring snore:snoring wane:waned,waning
""")
_VERB_PREFIX = re.compile("(?:under|over|with|out|mis|dis|fore|for|re(?!l[yi])|un|up|co|pre|cross|breast|inter)(?=...)")
_NOUNS = _table("""
    mouse:mice louse:lice foot:feet tooth:teeth man:men woman:women child:children calf:calves leaf:leaves life:lives
    half:halves goose:geese genus:genera corpus:corpora viscus:viscera criterion:criteria phenomenon:phenomena
    mitochondrion:mitochondria ganglion:ganglia spermatozoon:spermatozoa protozoon:protozoa cortex:cortices
    index:indices apex:apices vertex:vertices matrix:matrices helix:helices appendix:appendices varix:varices
    testis:testes axis:axes pelvis:pelves foramen:foramina phalanx:phalanges meninx:meninges gas:gases lens:lenses
    bias:biases data:data species:species series:series feces:feces faeces:faeces diabetes:diabetes herpes:herpes
    ascites:ascites people:people spectrum:spectra phylum:phyla taxon:taxa atlas:atlases forceps:forceps caries:caries
    rabies:rabies scabies:scabies measles:measles mumps:mumps naris:nares calyx:calyces cervix:cervices femur:femora
    lumen:lumina shelf:shelves knife:knives hoof:hooves bus:buses iris:irises emphasis:emphases
""")
_COMPARED = _table("good:better,best bad:worse,worst more:more most:most less:less least:least far:farther")

Rules = list[tuple[re.Pattern[str], str]]


def _rules(*rules: tuple[str, str]) -> Rules:
    return [(re.compile(ending + "$"), replacement) for ending, replacement in rules]


_S_ENDINGS = (
    (r"(calorie|movie|erlie)s", r"\1"),
    (r"(..)ies", r"\1y"),
    (r"((?:\b|d|k|th|rt)ache|niche|lanche)s", r"\1"),
    (r"(ss|sh|zz|x|ch|[^a]go|[gm]ato|tato|uito|cho|ero|alo)es", r"\1"),
    (r"([^s'’])s", r"\1"),
)
_PLURAL = _rules(
    (r"(specie|glia)(s?)", r"\1\2"),
    (r"(wi)ves", r"\1fe"),
    (r"(child)ren", r"\1"),
    (
        r"((?:\b|r|ga|ro|mini)do|\b[hnrp]o|[rx]po|clo|gluco|hexo|pento|ulo|[cl]to|\bca|ba|pha|[cl]rea|lea|sea)ses",
        r"\1se",
    ),
    (r"(ly|phy|[hnr]e|ente|ode|\bcri|sta|ia|[a-z]o)ses", r"\1sis"),
    (r"(vir|f[o]?et|sin|at|ul|ns|ol|er|ex|oc|ic|ons|mp|pt|ym)uses", r"\1us"),
    (r"(..a)e", r"\1"),
    (r"(..[lcb]|[eao]r|ng|ch|ev|oc|cle|rmin|yr|mp)i", r"\1us"),
    (r"(oma)ta", r"\1"),
    (r"(teri|tri|medi|[eoi]li|[aoe]ni|[ir]di|ser|ept|cul|rat|ant|ect|ell|[xnt]im|\bov)a", r"\1um"),
    (r"([^\W\d]{2}us|[st]is)", r"\1"),
    *_S_ENDINGS,
)
_THIRD_PERSON = _rules(*_S_ENDINGS)
_DOUBLED = re.compile(
    r"(?:([bdgkmnprtv])\1|(?:ntro|abe|gna|ode|ave|nne|nse|ota|qua|nce|eve|ale|fue|xce|[mxo]pe|ispe|repe|lle|\bge)ll)$"
)
# The ends of stems that lost an e.
_SILENT_E = re.compile(
    r"""(?: [cuv] | [^s]s | [^z]z | [^n]g
      | (?:[ar]a|ha|[lv]e|hi|ri|pi|po|lu)ng(?<!\bhang)(?<!bring)(?<!spring)(?<!string)
      | [bcdfgkpstz]l | [^aeo]at | [cn]reat(?<!treat) | (?:[lnm]|us)eat | [^aeo][aiou][bdkm]
      | uid | [^aeo]ed(?<!mbed)(?<!shed)
      | [^aeo][aiu]r | uir | (?:st|pl|sc|gn|\bb|\bc)or(?<!color) | (?:dh|rf|oh)er | [^aeiou]r(?<!rr)
      | [^aeo][iu]n | (?:ph|cl|\bz|tp|\bt|\bb)on
      | ven | [^aeo][aiuy]l(?<!ignal)(?<!otal)(?<!qual)(?<!ival)(?<!ial) | [^aeo]ut
      | (?:\bc|xc|nc|nv|un|gn|wr|\bs|\bb|ped)it | (?:pl|mp|el|cr)et(?<!rpret) | (?:\bn|en|om|\bv|ev|qu)ot
      | [^aeo][aiy]p(?<!ssip) | (?:\b[cdh]|sl|sc)op | (?:[tw]a|pa)st | (?:ba|brea|soo)th | \bow | \b[de]y | [^aeo]if
    )$""",
    re.VERBOSE,
)


@lru_cache(1 << 18)
def english_lemma(word: str, tag: str) -> str:
    """In lower case. Of a hyphenated word, only the last part changes."""
    lower = word.lower()
    before, hyphen, last = lower.rpartition("-")
    if tag in _PLURALS:
        is_abbreviation = not word[-2:].islower()
        last = (
            last.removesuffix("s") if is_abbreviation and word[-1] == "s" else _NOUNS.get(last) or _apply(_PLURAL, last)
        )
    elif tag in _VERB_FORMS or (tag == "VBP" and last in ("am", "are")):
        last = _verb(last)
    elif tag in _COMPARATIVES:
        last = _COMPARED.get(last) or _stem(re.sub("(?<=...)e(?:r|st)$", "", last), last)
    return before + hyphen + last or lower


def _verb(word: str) -> str:
    if word in _VERBS:
        return _VERBS[word]
    prefix = _VERB_PREFIX.match(word)
    if prefix and word[prefix.end() :] in _VERBS:
        return prefix[0] + _VERBS[word[prefix.end() :]]
    if word.endswith("s"):
        return _apply(_THIRD_PERSON, word)
    return _stem(re.sub("(?<=..)(?:(?<!e)ed|ing)$", "", word), word)


def _stem(rest: str, word: str) -> str:
    """Undoes what adding an ending did to the spelling."""
    if rest == word or not re.search("[aeiouy]", rest):
        return word
    if rest.endswith("i") and not word.endswith("ing"):
        return rest[:-1] + "y"
    if _DOUBLED.search(rest):
        return rest[:-1]
    return rest + "e" if _SILENT_E.search(rest) else rest


def _apply(rules: Rules, word: str) -> str:
    for ending, replacement in rules:
        if found := ending.search(word):
            return word[: found.start()] + found.expand(replacement)
    return word
