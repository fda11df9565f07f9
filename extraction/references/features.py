"""The CRF's features for a batch of references, computed for all words at once.

A feature is a conjunction of attributes, hashed to one of `SLOTS` numbers. Training and parsing share this code.
"""

from collections.abc import Sequence

import numpy as np

from extraction.references.attributes import Kind, gap_row, word_row
from extraction.references.cues import NAMES
from extraction.references.lexicon import PHRASE_SALT, Lexicon
from extraction.references.tokens import Parts

SLOT_BITS = 22
SLOTS = 1 << SLOT_BITS

# "kind-1" is the attribute `kind` of the previous word. `_attributes` defines the names.
TEMPLATES = """
word; word-1; word+1; word-2; word+2; prefix; suffix; shape; shape-1; shape+1
word after; word before; word-1 before; word+1 after; word kind+1 marks; cue-1 marks-1 kind; cue+1 marks kind
before; after; marks-2; marks+1; before after kind; shape after; shape before; shape-1 before kind; kind after kind+1
kind-2 marks-2 kind-1 marks-1 kind; kind-1 marks-1 kind marks kind+1; kind marks kind+1 marks+1 kind+2
marks-2 marks-1 marks marks+1 numeric; cue-2 cue-1 marks-1; cue+1 cue+2 marks; cue marks-1 marks
field; field-1 marks-1; field+1 marks; field kind; field_pair; top-1 top top+1; top-2 top-1 marks-1; top+1 top+2 marks
top-1 marks-1 top; position; remaining kind; rising kind marks-1
phrase_field phrase_length; phrase_known phrase_open; phrase_known phrase_close; phrase_first; phrase_last
phrase_open phrase_close phrase_case; phrase_case phrase_length phrase_start; phrase_cue phrase_start
phrase_close next_phrase_kind next_phrase_cue; previous_phrase_field phrase_field phrase_open phrase_start
phrase_field next_phrase_field phrase_close; next_phrase_known phrase_close
sentence_field sentence_length; sentence_known sentence_start; sentence_number sentence_start; sentences_left
sentence_cue sentence_start; sentence_close next_sentence_kind; previous_sentence_field sentence_field sentence_start
bracketed kind; quoted phrase_start; slashes slashes_left; slashes marks-1 colons; years years_left kind
after_in before_editor after_editor; prose_before prose_left phrase_start marks-1; numbers_left after_in phrase_start
ending sentence_number; ending sentences_left; prose_before years phrase_field; imprint_left after_in sentence_start
to_year years year_opening; to_editor after_in; from_in before_editor phrase_start; from_editor phrase_start
first_colon years marks-1; from_year sentence_start numbers_left; sentences_left sentence_field ending sentence_start
sentence_field next_sentence_field sentence_start; sentence_first sentence_start; sentence_last sentence_start
next_sentence_known sentence_start; marks-1 cue+1; phrase_cue sentence_number; phrase_close next_phrase_first
"""
CONJUNCTIONS = [template.split() for line in TEMPLATES.strip().splitlines() for template in line.split(";")]
TERMS = sorted({term for terms in CONJUNCTIONS for term in terms})
WIDTH = max(map(len, CONJUNCTIONS))
# Short conjunctions are padded with a constant term, the last row of `_terms`.
TERM_ROWS = np.array([[*map(TERMS.index, terms), *[len(TERMS)] * (WIDTH - len(terms))] for terms in CONJUNCTIONS])
SALTS = (np.arange(1, len(CONJUNCTIONS) + 1, dtype=np.uint32) * np.uint32(0x85EBCA6B))[:, None]
MULTIPLIER = np.uint32(0x9E3779B1)
SOURCES = [(term[:-2], int(term[-2:])) if term[-1].isdigit() else (term, 0) for term in TERMS]

LENGTH_BUCKETS = np.array([0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8])
TELLING = ["journal", "meeting", "publisher", "institution", "body", "thesis", "report", "series", "editor"]
TELLING_CUES = np.isin(NAMES, TELLING)
IN, EDITOR, PUBLISHER = map(NAMES.index, ("in", "editor", "publisher"))

Columns = dict[str, np.ndarray]


class Runs:
    """A division of a batch's words into consecutive runs: references, sentences or phrases."""

    def __init__(self, is_start: np.ndarray) -> None:
        self.is_start = is_start
        self.index = np.arange(len(is_start))
        self.starts = np.flatnonzero(is_start)
        self.number = np.cumsum(is_start) - 1
        self.first = self.starts[self.number]
        self.last = np.append(self.starts[1:], len(is_start))[self.number] - 1

    def sums(self, values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values, self.starts, dtype=np.promote_types(values.dtype, np.uint32))

    def before(self, values: np.ndarray) -> np.ndarray:
        """For each word, the sum over the earlier words of its run."""
        running = np.cumsum(values, dtype=np.int64) - values
        return running - running[self.first]

    def after(self, values: np.ndarray) -> np.ndarray:
        running = np.cumsum(values, dtype=np.int64)
        return running[self.last] - running

    def latest(self, marked: np.ndarray) -> np.ndarray:
        """For each word, the nearest marked one at or before it, which may be in another run."""
        return np.maximum.accumulate(np.where(marked, self.index, -1))

    def next(self, marked: np.ndarray) -> np.ndarray:
        return np.minimum.accumulate(np.where(marked, self.index, len(marked))[::-1])[::-1]

    def distance(self, others: np.ndarray) -> np.ndarray:
        """Roughly how far each word is from another, from 1; 0 where that is not in its run."""
        return (_bucket(abs(others - self.index)) + 1) * ((others >= self.first) & (others <= self.last))


def feature_slots(references: Sequence[Parts], lexicon: Lexicon) -> np.ndarray:
    """A row for each template and a column for each word. Every reference must have a word."""
    lengths = np.array([len(parts) // 2 for parts in references])
    is_start = np.zeros(lengths.sum(), bool)
    is_start[np.cumsum(lengths) - lengths] = True
    whole = Runs(is_start)
    terms = _terms(_attributes(references, whole, lexicon), whole)
    hashes = SALTS
    for rows in TERM_ROWS.T:
        hashes = hashes ^ terms[rows]
        hashes *= MULTIPLIER
        hashes ^= hashes >> 15
    return (hashes * MULTIPLIER) >> (32 - SLOT_BITS)


def _terms(columns: Columns, whole: Runs) -> np.ndarray:
    index = np.arange(len(whole.number))
    outside = {step: (index + step < whole.first) | (index + step > whole.last) for step in (-2, -1, 1, 2)}
    terms = np.zeros((len(TERMS) + 1, len(index)), np.uint32)
    for row, (name, step) in zip(terms, SOURCES, strict=False):
        if step:
            row[:] = columns[name].take(index + step, mode="clip")
            row[outside[step]] = 0xFFFFFFFF
        else:
            row[:] = columns[name]
    return terms


def _attributes(references: Sequence[Parts], whole: Runs, lexicon: Lexicon) -> Columns:
    words = b"".join([word_row(word) for parts in references for word in parts[1::2]])
    gaps = b"".join([gap_row(gap) for parts in references for gap in parts[::2]])
    word, prefix, suffix, kind, shape, cue, value = np.frombuffer(words, np.uint32).reshape(-1, 7).T.copy()
    index = np.arange(len(word))
    gap_rows = np.frombuffer(gaps, np.uint32).reshape(-1, 8)
    before, opening, ends_phrase, ends_sentence, bracket, quotes, slash, colon = gap_rows[index + whole.number].T.copy()
    after, marks = gap_rows[index + whole.number + 1, :2].T.copy()
    numeric = (kind == Kind.YEAR) | (kind == Kind.NUMBER)
    counts = lexicon.look_up(word).astype(np.float32)
    shares = counts / (counts.sum(axis=1, keepdims=True) + 0.5)
    top = _top_field(shares)
    columns = {
        "word": word, "prefix": prefix, "suffix": suffix, "kind": kind, "shape": shape, "cue": cue,
        "before": before, "after": after, "marks": marks, "numeric": numeric, "top": top,
        "field": _verdict(shares) * 4 + np.digitize(counts.sum(axis=1), (2, 6, 40)),
        "field_pair": np.digitize(shares, (0.02, 0.25)) @ 3 ** np.arange(shares.shape[1]),
        "rising": np.where(numeric, np.sign(value.astype(np.int64) - _previous(value)) + 2, 0),
        "position": _bucket(index - whole.first),
        "remaining": _bucket(whole.last - index),
    }  # fmt: skip

    phrases = Runs(whole.is_start | (ends_phrase > 0))
    full_stop = (ends_sentence > 0) & (_previous(kind) != Kind.INITIAL)
    sentences = Runs(whole.is_start | full_stop | (slash > 0) | (quotes > 0))
    for name, runs in (("phrase", phrases), ("sentence", sentences)):
        columns |= _run_attributes(name, runs, whole, columns, shares, lexicon)
    columns["phrase_open"] = opening[phrases.first]

    is_year, is_editor = kind == Kind.YEAR, cue == EDITOR
    is_in = (cue == IN) & phrases.is_start
    is_prose = (top == 3) & (kind >= Kind.CAPITALS) | (kind == Kind.LOWER)
    next_year = whole.next(is_year)
    return columns | {
        "to_year": whole.distance(next_year),
        "year_opening": opening.take(next_year, mode="clip") * (next_year <= whole.last),
        "from_year": whole.distance(whole.latest(is_year)),
        "to_editor": whole.distance(whole.next(is_editor)),
        "from_editor": whole.distance(whole.latest(is_editor)),
        "from_in": whole.distance(whole.latest(is_in)),
        "first_colon": np.minimum(whole.before(colon), 2) * 2 + (whole.after(colon) > 0),
        "sentence_number": _bucket(sentences.number - sentences.number[whole.first]),
        "sentences_left": _bucket(sentences.number[whole.last] - sentences.number),
        "bracketed": bracket[whole.latest((bracket > 0) | whole.is_start)] == 1,
        "quoted": np.minimum(whole.before(quotes) + quotes, 4) * 2 + (whole.after(quotes) > 0),
        "slashes": (whole.before(slash == 1) + (slash == 1) > 0) + 2 * (whole.before(slash == 2) + (slash == 2) > 0),
        "slashes_left": (whole.after(slash == 1) > 0) + 2 * (whole.after(slash == 2) > 0),
        "colons": np.minimum(sentences.before(colon), 2),
        "years": np.minimum(whole.before(is_year), 2),
        "years_left": np.minimum(whole.after(is_year), 2),
        "after_in": (whole.before(is_in) > 0) + 2 * (whole.after(is_in) > 0),
        "before_editor": whole.after(is_editor) > 0,
        "after_editor": whole.before(is_editor) > 0,
        "prose_before": np.digitize(whole.before(is_prose), (1, 2, 4)),
        "prose_left": np.digitize(whole.after(is_prose), (1, 2, 4)),
        "numbers_left": np.minimum(whole.after(kind == Kind.NUMBER), 4),
        "imprint_left": (whole.after((top == 5) | (cue == PUBLISHER)) > 0) + 2 * (whole.after(top == 6) > 0),
        "ending": kind[whole.last] * 2
        + np.isin(whole.distance(whole.latest(kind == Kind.NUMBER))[whole.last], (1, 2, 3)),
    }


def _run_attributes(
    name: str, runs: Runs, whole: Runs, words: Columns, shares: np.ndarray, lexicon: Lexicon
) -> Columns:
    """What a word shares with its phrase or sentence, and what the neighbouring ones look like."""
    word, kind, cue = words["word"], words["kind"], words["cue"]
    is_word = kind < Kind.YEAR
    is_long = is_word & (kind != Kind.INITIAL)
    field = _verdict(runs.sums(shares * is_long[:, None]) / np.maximum(runs.sums(is_long), 1)[:, None])[runs.number]
    seen = lexicon.look_up(runs.sums(word * is_word) + np.uint32(PHRASE_SALT))
    known = (_top_field(seen) * 2 + (seen.max(axis=1) > 2))[runs.number]
    telling = np.maximum.reduceat(cue * TELLING_CUES[cue], runs.starts)[runs.number]
    case = kind[runs.first] * 4 + np.minimum(runs.sums(kind == Kind.LOWER), 3)[runs.number]
    following, has_next = np.minimum(runs.last + 1, whole.last), runs.last < whole.last
    return {
        f"{name}_start": runs.is_start,
        f"{name}_length": _bucket(runs.last - runs.first),
        f"{name}_field": field,
        f"{name}_known": known,
        f"{name}_cue": telling,
        f"{name}_case": case,
        f"{name}_first": word[runs.first],
        f"{name}_last": word[runs.last],
        f"{name}_close": words["marks"][runs.last],
        f"next_{name}_kind": kind[following] * has_next,
        f"next_{name}_first": word[following] * has_next,
        f"next_{name}_cue": cue[following] * has_next,
        f"next_{name}_field": (field[following] + 1) * has_next,
        f"next_{name}_known": (known[following] + 1) * has_next,
        f"previous_{name}_field": (field[runs.first - 1] + 1) * (runs.first > whole.first),
    }


def _previous(values: np.ndarray) -> np.ndarray:
    return np.concatenate([values[:1], values[:-1]])


def _bucket(counts: np.ndarray) -> np.ndarray:
    return LENGTH_BUCKETS.take(counts, mode="clip")


def _top_field(shares: np.ndarray) -> np.ndarray:
    """The commonest field, from 1; 0 for something never seen."""
    return (shares.argmax(axis=1) + 1) * shares.any(axis=1)


def _verdict(shares: np.ndarray) -> np.ndarray:
    """The commonest field, and how clearly it leads."""
    return _top_field(shares) * 4 + np.digitize(shares.max(axis=1), (0.4, 0.6, 0.8))
