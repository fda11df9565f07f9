"""A catalogue in memory that applies plans as the portal does, and records to put in it."""

from collections import Counter, defaultdict
from dataclasses import replace

from extraction.record import issued_in
from linking.inclusion import plan_inclusion
from linking.plan import Mention
from linking.terms import canopy_terms
from linking.variants import select_variants


def record(title=None, authors="", year=None, venue=None, **fields):
    fields |= {"title": title, "container-title": venue, "issued": year and issued_in(year)}
    fields["author"] = [{"literal": name} for name in authors.split("; ") if name]
    return {name: value for name, value in fields.items() if value}


class Library:
    def __init__(self):
        self.work_of = {}
        self.kept = {}
        self.apart = set()

    def candidates(self, queries, limit):
        postings = defaultdict(set)
        for work, variants in self.kept.items():
            for variant in variants:
                for term in canopy_terms(variant.record):
                    postings[term].add(work)
        votes = [Counter(work for term in terms for work in postings[term]) for terms in queries]
        return [[work for work, _ in counted.most_common(limit)] for counted in votes]

    def variants(self, works):
        return {work: self.kept[work] for work in works}

    def kept_apart(self, works):
        return [pair for pair in self.apart if set(pair) <= set(works)]

    def add(self, *records):
        """Include the records as one batch. Their ids count up from 0, across batches."""
        mentions = {i: Mention(i, record) for i, record in enumerate(records, len(self.work_of))}
        plan = plan_inclusion(list(mentions.values()), self)
        for group in plan.groups:
            new = [mentions[link.mention] for link in group.links]
            work = min(group.works, default=new[0].id)
            self.kept[work] = select_variants([old for known in group.works for old in self.kept.pop(known)] + new)
            self.work_of |= {mention: work for mention, known in self.work_of.items() if known in group.works}
            self.work_of |= {mention.id: work for mention in new}
        return plan

    def merge(self, work, other):
        """As a librarian does."""
        self.kept[work] = select_variants([replace(m, decided=True) for m in self.kept[work] + self.kept.pop(other)])
        self.work_of |= {mention: work for mention, known in self.work_of.items() if known == other}

    def works(self):
        members = defaultdict(list)
        for mention, work in sorted(self.work_of.items()):
            members[work].append(mention)
        return sorted(members.values())
