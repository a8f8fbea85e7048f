"""The paper's 15 classes: what a compound's modifier is to the verb behind its head."""

GUIDELINES = {
    "OBJ": "The modifier is the verb's direct object: in weight loss, someone loses weight.",
    "SUBJ": "The modifier is the verb's subject: in cell survival, cells survive.",
    "WITH": "The verb takes the modifier after 'with': in insulin treatment, someone is treated with insulin.",
    "TO": "The verb takes the modifier after 'to': in treatment response, someone responds to treatment.",
    "ON": "The verb takes the modifier after 'on': in knee operation, someone operates on a knee.",
    "FOR": "The verb takes the modifier after 'for': in cancer screening, someone screens for cancer.",
    "IN": "The verb takes the modifier after 'in': in trial participation, someone participates in a trial.",
    "FROM": "The verb takes the modifier after 'from': in hospital discharge, someone is discharged from hospital.",
    "ABOUT": "The verb takes the modifier after 'about': in diabetes knowledge, someone knows about diabetes.",
    "AGAINST": "The verb takes the modifier after 'against': in flu vaccination, someone is vaccinated against flu.",
    "BY": "The modifier is the means, after 'by': in aerosol administration, a drug is administered by aerosol.",
    "INTO": "The verb takes the modifier after 'into': in vein injection, something is injected into a vein.",
    "OF": "The verb takes the modifier after 'of': in water deprivation, someone is deprived of water.",
    "NA": "The modifier is no argument of the verb, or the head lacks the verb's sense: stroke death, heart rate.",
    "NV": "The words are not a modifier and its head: they are only adjacent, or a piece of a larger compound.",
}
CLASSES = tuple(GUIDELINES)
NOT_ARGUMENTS = ("NA", "NV")
