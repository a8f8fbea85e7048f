from medsense.wsd.methods.related import Related as Auto
