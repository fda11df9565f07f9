import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.tidying import RULES, SAFE_RULES, clean

seeded = settings(derandomize=True, deadline=None, max_examples=400, database=None)


@pytest.mark.parametrize(
    ("dirty", "text", "labels"),
    [
        ("{{морск.}} канат для буксировки", "Канат для буксировки.", ["морск."]),
        ("{{устар.}}, {{шутл.}} {{помета|, также}} {{ирон.|ru}} лентяй", "Лентяй.", ["устар.", "шутл.", "ирон."]),
        ("{{устар.}} или {{обл.}} сарай", "Сарай.", ["устар.", "обл."]),
        ("''обычно мн., реже ед.'' остатки обеда", "Остатки обеда.", ["обычно мн., реже ед."]),
        ("\xa0редк.: лукошко\u200b ", "Лукошко.", ["редк."]),
        ("разг., шутл. обжора", "Обжора.", ["разг.", "шутл."]),
        ("(мед.) жар", "Жар.", ["мед."]),
        ("узел; {{перен.}} трудность ({{книжн.}}), помеха", "Узел; трудность, помеха.", ["перен.", "книжн."]),
        ("{{lb|en|nautical|dated}} a [[rope]] for [[tow|towing]]", "A rope for towing.", ["nautical", "dated"]),
        ("{{помета|часто {{ирон.}}}} умник", "Умник.", ["часто ирон."]),
        ("физ. лицо без долгов", "Физ. лицо без долгов.", []),
        ("''Bellis perennis'' grows here", "Bellis perennis grows here.", []),
        ("{{=|причал|место для {{выдел|[[лодка|лодок]]}}}}", "То же, что причал; место для лодок.", []),
        ("Чай{{-}}это {{выдел|лист }}и вода {{итп}}", "Чай — это лист и вода и т. п.", []),
        ("{{unheard of|first|b=second|lang=en}}{{citation needed}}", "First second.", []),
        ("# see [https://example.org the map][[Category:Maps]]<ref>Atlas</ref>", "See the map.", []),
        ("закон {{выдел|F=ma}}", "Закон F=ma.", []),
        ("''редко'' **гипс**, CaSO4'''·'''2H2O, 12'' в длину", "Гипс, CaSO4·2H2O, 12'' в длину.", ["редко"]),
        ("ветка]] и {{выдел|лист", "Ветка и лист.", []),
        ("- Где мой '''зонт''' и '''''плащ'''''?", "— Где мой зонт и плащ?", []),
        ("за'''мо'''к на ''двери", "Замок на двери.", []),
        ("забота о ком-л., чём-н.", "Забота о ком-либо, чём-нибудь.", []),
        ("to lend sth. to sb.;", "To lend something to somebody.", []),
        ("pH of a [[soil]]", "pH of a soil.", []),
        ("p < 0.05 in {{w|C++}} & a[b[0]]", "p < 0.05 in C++ & a[b[0]].", []),
        ("if f''(x) = g''(x), ''f'' is <math>x^{{a}}</math>", "If f''(x) = g''(x), f is $x^{{a}}$.", []),
        ("Он крикнул: «Стой!»", "Он крикнул: «Стой!»", []),
        ("https://example.org/a?b=1&c=2", "https://example.org/a?b=1&c=2", []),
        ("  ", "", []),
    ],
)
def test_definitions(dirty, text, labels):
    assert clean(dirty)[:2] == (text, tuple(labels))


@pytest.mark.parametrize(
    ("dirty", "text"),
    [
        ("Salt &amp;amp; sand&nbsp;&#8212; a &lt;i&gt;survey&lt;/i&gt;", "Salt & sand — a survey"),
        ("<jats:title>Abstract</jats:title><jats:p>One.</jats:p><jats:p>Two<br>three</jats:p>", "One. Two three"),
        ("10<sup>-3</sup> g of CO<sub>2</sub> on the 2<sup>nd</sup> day", "10⁻³ g of CO₂ on the 2nd day"),
        (r"M{\"u}ller, Dvo\v{r}\'{a}k and Poincar\'e", "Müller, Dvořák and Poincaré"),
        (r"\emph{In \textbf{vivo}} DNA \& Bayes, 5\%", "In vivo DNA & Bayes, 5%"),
        (r"$\beta$-decay of $^{14}$C at $E = \frac{a}{b}$", r"β-decay of ¹⁴C at $E = \frac{a}{b}$"),
    ],
)
def test_bibliographic_fields(dirty, text):
    assert clean(dirty, SAFE_RULES).text == text


@pytest.mark.parametrize(
    "text",
    [
        "templates in C++ and C#: List<T>",
        "p < 0.05, a<b and c>d",
        "The <b> element and the mean <p>",
        r"Bounds of $O(n^{2} \log n)$ and \(x \% {AB}\) on {0,1} and {AB}",
        r"From $5 to $10 in C:\users\new, and $\frac$",
        "O'Brien, d'Alembert, van 't Hoff",
        "R&D; AT&T &notes;",
        "[[Fe(CN)6]] and 2',3''-diols, разг. речь",
        "Write to <ann@example.org> or <https://example.org>",
    ],
)
def test_safe_rules_leave_alone(text):
    assert clean(text, SAFE_RULES) == (text, (), frozenset(), "")


def test_names_the_rules_that_changed_the_text():
    assert clean(r" {{разг.}} ''дать'' <b>кому-л.</b> &amp; 5\%").changed_by == set(RULES)
    assert clean("A '''bold''' word.").changed_by == {"emphasis"}
    assert clean("{{разг.}} кот", frozenset(RULES) - {"labels", "sentence"})[:2] == ("разг. кот", ())


@pytest.mark.parametrize("text", ["{{a|" * 2000, "<" * 40 + "br/>" + "br/>" * 40 + r"\emph{" * 40 + "x" + "}" * 40])
def test_tangled_text_is_left_as_it_is(text):
    assert clean(text).text == text
    assert clean(text).refusal


PIECES = r"""{{ }} { } [[ ]] [ ] | = '' ''' ' < > <i> </i> & amp; lt; #39; $ \ \" \emph{ ( ) , ; : . - # * a B я ß 1
разг. помета кого-л. sb. http://a.b <math> </math> <!-- --> {| ----"""
soup = st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\xa0", "\u0301", "\ufdd0", "\ufdee"]), max_size=14)


@seeded
@given(soup.map("".join) | st.text(max_size=20), st.sampled_from([frozenset(RULES), SAFE_RULES]))
def test_cleaning_twice_equals_cleaning_once(text, rules):
    once = clean(text, rules)
    assert clean(once.text, rules) == (once.text, (), frozenset(), "")
    assert not re.search("[\0\ufdd0-\ufdef]", once.text + "".join(once.labels))


WRAPPERS = ["{{выдел|%s}}", "{{other|%s}}", "{{lang|en|%s}}", "<i>%s</i>", "'''%s'''"]
phrases = st.recursive(
    st.sampled_from(["кот", "river", "[[дом]]", "[[target|мост]]"]),
    lambda inner: st.builds(str.__mod__, st.sampled_from(WRAPPERS), st.lists(inner, min_size=1).map(" ".join)),
    max_leaves=8,
)


@seeded
@given(phrases)
def test_nested_markup_goes_and_every_word_stays(text):
    assert clean(text).text.lower() == " ".join(re.findall("кот|river|дом|мост", text)) + "."
