"""Function words. None is a mention on its own, or evidence for a sense."""

_ENGLISH = """
    a about above across after again against all almost along also although always am among an and another any
    are around as at be because been before being below between both but by can cannot could did do does doing
    done down due during each either et al etc even ever every few for from further had has have having he
    hence her here hers him his how however i if in into is it its itself just least less many may me might more
    most much must my neither no none nor not now of off often on once only onto or other others our out over
    own per rather same several shall she should since so some still such than that the their them then there
    thereby therefore these they this those though through throughout thus to too toward towards under until up
    upon us versus very via vs was we well were what when where whereas whether which while who whom whose why
    will with within without would yet you your
"""
_GERMAN = """
    ab aber alle allem allen aller alles als also am an andere anderen anderer auch auf aus bei beide beiden beim
    bereits bis bzw da dabei damit dann das dass daß dem den denen denn der deren des dessen die dies diese diesem
    diesen dieser dieses doch dort du durch ein eine einem einen einer eines er es etwa für gegen gegenüber haben
    hat hatte hatten hier ich ihm ihn ihr ihre ihrem ihren ihrer im in ins ist je jede jedem jeden jeder jedes
    jedoch kann kein keine keinem keinen keiner können konnte konnten man mehr mit muss müssen nach neben nicht
    noch nun nur ob oder ohne schon sehr sein seine seinem seinen seiner seit sich sie sind so soll sollte
    sollten sondern sowie sowohl über um und uns unter vom von vor während war waren was weder wegen weil welche
    wenn wer werden wie wieder wir wird wo wurde wurden zu zum zur zwischen
"""

STOP_WORDS = {"en": frozenset(_ENGLISH.split()), "de": frozenset(_GERMAN.split())}
