"""Tiny files in the real formats."""


def citation(pmid, title="A title.", abstract="", inside="", after="", version=1, date="<Year>2001</Year>"):
    return f"""<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID>
    <Article><Journal><JournalIssue><PubDate>{date}</PubDate></JournalIssue><Title>Journal of Tests</Title></Journal>
    <ArticleTitle>{title}</ArticleTitle>{abstract and f"<Abstract>{abstract}</Abstract>"}
    <AuthorList CompleteYN="Y">
    <Author><LastName>Nobody</LastName></Author></AuthorList>{inside}</Article>
    <MedlineJournalInfo><MedlineTA>J Test</MedlineTA></MedlineJournalInfo>{after}</MedlineCitation>
    <PubmedData><ReferenceList><Reference><PMID>999</PMID></Reference></ReferenceList></PubmedData></PubmedArticle>
"""


def indexed(*concept_ids):
    headings = (f'<MeshHeading><DescriptorName UI="{ui}">x</DescriptorName></MeshHeading>' for ui in concept_ids)
    return f"<MeshHeadingList>{''.join(headings)}</MeshHeadingList>"


def pubmed(*records, deleted=()):
    deletions = "".join(f'<PMID Version="1">{pmid}</PMID>' for pmid in deleted)
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet SYSTEM "https://example.invalid/pubmed.dtd">\n'
        f"<PubmedArticleSet>{''.join(records)}<DeleteCitation>{deletions}</DeleteCitation></PubmedArticleSet>"
    )


def descriptor(ui, trees, *names, note=""):
    terms = "".join(
        f'<Term RecordPreferredTermYN="{"N" if index else "Y"}"><String>{name}</String></Term>'
        for index, name in enumerate(names)
    )
    numbers = "".join(f"<TreeNumber>{number}</TreeNumber>" for number in trees.split())
    return (
        f"<DescriptorRecord><DescriptorUI>{ui}</DescriptorUI><TreeNumberList>{numbers}</TreeNumberList><ConceptList>"
        f'<Concept PreferredConceptYN="Y">{note and f"<ScopeNote>{note}</ScopeNote>"}<TermList>{terms}</TermList>'
        "</Concept></ConceptList></DescriptorRecord>\n"
    )


def mesh(*records):
    return f"<DescriptorRecordSet>{''.join(records)}</DescriptorRecordSet>"


def supplement(ui, name, mapped_to):
    return (
        f"<SupplementalRecordSet><SupplementalRecord><SupplementalRecordUI>{ui}</SupplementalRecordUI>"
        f"<SupplementalRecordName><String>{name}</String></SupplementalRecordName><HeadingMappedToList>"
        f"<HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*{mapped_to}</DescriptorUI></DescriptorReferredTo>"
        "</HeadingMappedTo></HeadingMappedToList></SupplementalRecord></SupplementalRecordSet>"
    )


def atom(cui, name, lang="ENG", source="NCI", kind="PT", code="X", suppress="N", aui="A1", preferred=True):
    status = "P|L1|PF|S1|Y" if preferred else "S|L1|VO|S1|N"
    return f"{cui}|{lang}|{status}|{aui}|||{code}|{source}|{kind}|{code}|{name}|0|{suppress}||\n"


def relation(first, kind, second, suppress="N"):
    return f"{first}|A1|CUI|{kind}|{second}|A2|CUI||R1||NCI|NCI|||{suppress}||\n"


def cooccurrence(first, second, frequency=1, kind="L"):
    return f"{first}|A1|{second}|A2|MED|{kind}|{frequency}|||\n"


def context(cui, kind, member, rank=""):
    return f"{cui}|S1|A1|NCI|X|1|{kind}|{rank}|name|{member}|A2|||||\n"


def arff(senses, *instances):
    """Each instance is its PMID, its marked text, and the number of its sense."""
    rows = "".join(f'{pmid},"{text}",M{sense}\n' for pmid, text, sense in instances)
    return f"@RELATION {'_'.join(senses)}\n\n@ATTRIBUTE PMID integer\n\n@DATA\n{rows}"
