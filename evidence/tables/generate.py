"""Regenerate the word tables beside this file. README.md has the command and the credits.

A line of a table is a word family: its frequency in tenths of a Zipf unit, its lemma, and its
other forms. A form with two meanings is in two families, the likelier one first.
"""

import gzip
import math
import re
from collections import defaultdict
from pathlib import Path

import simplemma
import snowballstemmer
import wordfreq

# For each language: Snowball's name for it, the letters of a word, how many of the commonest forms
# to list, and how far down to look for forms that the stemmer alone would part from their lemma.
LANGUAGES = {
    "en": ("english", "a-z", 18_000, 100_000),
    "de": ("german", "a-zäöü", 15_000, 150_000),
    "es": ("spanish", "a-záéíóúüñ", 15_000, 150_000),
    "fr": ("french", "a-zàâæçéèêëîïôœùûüÿ", 15_000, 150_000),
    "ru": ("russian", "а-яё", 25_000, 250_000),
}


def fold(word: str) -> str:
    return word.casefold().replace("ё", "е").replace("œ", "oe").replace("æ", "ae")


def lemmas_of(word: str, code: str) -> list[str]:
    """A form's lemmas. In German, case and ß tell words apart, and wordfreq has folded both."""
    spellings = [word]
    if code == "de":
        spellings = [word.capitalize(), word]
        spellings += [s.replace("ss", "ß") for s in spellings if "ss" in s]
    lemmas = [fold(simplemma.lemmatize(s, lang=code)) for s in spellings if simplemma.is_known(s, lang=code)]
    return list(dict.fromkeys(lemma for lemma in lemmas if lemma.isalpha()))[:2] or [fold(word)]


def table(code: str) -> str:
    name, letters, common, irregular = LANGUAGES[code]
    stem = snowballstemmer.stemmer(name).stemWord
    is_word = re.compile(f"[{letters}]{{2,}}").fullmatch
    frequencies = wordfreq.get_frequency_dict(code, "large")
    words = [word for word in wordfreq.top_n_list(code, irregular, "large") if is_word(word)]

    totals: dict[str, float] = defaultdict(float)
    lemmas: dict[str, list[str]] = {}
    for rank, word in enumerate(words):
        own = lemmas_of(word, code)
        totals[own[0]] += frequencies[word]
        if rank < common or stem(own[0]) != stem(fold(word)) and totals[own[0]] > 1e-6:
            lemmas.setdefault(fold(word), own)

    families: dict[str, list[str]] = defaultdict(list)
    for form, own in lemmas.items():
        families[own[0]].append(form)
        # "Saw" is a form of "see", and also the lemma of "saws".
        second = own[1] if len(own) > 1 else form if form in totals else own[0]
        if stem(second) != stem(own[0]):
            families[second].append("+" + form)

    lines = []
    for lemma, forms in sorted(families.items()):
        zipf = round(10 * (9 + math.log10(max(totals[lemma], 1e-8))))
        lines.append(" ".join([str(zipf), lemma, *sorted(form for form in forms if form != lemma)]))
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for language in LANGUAGES:
        path = Path(__file__).with_name(f"{language}.txt.gz")
        path.write_bytes(gzip.compress(table(language).encode(), mtime=0))
