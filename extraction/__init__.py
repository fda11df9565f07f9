"""From a file to its header and references. No Django.

A document passes through these stages, which `pipeline` joins and `batch` runs on every core:

    reading        file -> lines
    cleaning       lines -> the same, without running heads, page numbers and line numbers
    header         lines -> the document's kind and description
    volumes        the lines of a volume -> those of each paper
    bibliography   lines -> entries, with the sentences that cite them
    references     an entry -> its fields

Records also come ready made, from `catalogues` (exports of other programs) and `webpages`. `tidying` takes markup out
of their text, and `keywords` finds the terms of a thesaurus in it. The other modules are shared by all.
"""
