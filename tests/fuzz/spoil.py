"""Ways to spoil a sound sample a little, so that most of it still gets past the first check."""

import copy
import re
from xml.etree import ElementTree

NUMBERS = (0, 1, 2, 3, -1, 5, 9, 30, 99, -99, 999, 1000, 10**6, 2**31, 2**63 - 1, -(2**63), 10**30, 10**400)
DICE = ("d2", "20d100", "20d100+999", "d2-999", "20d2", "d100", "0d6", "d0", "9999d9999", "10d10-50", "d6+999")
WORDS = (
    *("", " ", "none", "force", "match", "A", "B", "Z", "A1", "B1", "B9", "V", "G1", "{A1}", "{", "{0}", "[/red]"),
    *("a,b", "a b", '"', "\\", "\n", "\x00", "\x1b[2J", "\u202e", "鉄人", "İß", "²", "٣", "x" * 300, "-", "=1+1"),
    *("..", "../out", "..\\out", "C:out", "nul", "0001-01-01", "9999-12-31", "0001-01-01T00:00:00+23:59"),
)
OTHERS = (None, True, False, 0.5, 1e308, [], {}, [[]], [None], {"": {}})
_TOKEN = re.compile(r"[^\W_]+|\s+|.", re.DOTALL)


def _places(tree, path=()):
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield (*path, key), tree, key
        if isinstance(value, dict | list):
            yield from _places(value, (*path, key))


def spoil_tree(tree, random):
    """A copy of plain data with a few changes. Each kind of place is as likely as any other, however rare."""
    tree, kinds = copy.deepcopy(tree), {}
    for path, holder, key in _places(tree):
        if "origins" not in path[:-1]:
            kind = tuple("*" if isinstance(step, int) or re.search("[0-9]", step) else step for step in path)
            kinds.setdefault(kind, []).append((holder, key))
    words = sorted({w for places in kinds.values() for h, k in places for w in (h[k], k) if isinstance(w, str)})
    # A league holds a whole ruleset, which would otherwise take most of the changes.
    weights = [0.05 if {"rules", "rulebooks"} & set(kind[:-1]) else 1 for kind in kinds]
    for places in random.choices(list(kinds.values()), weights, k=random.choice([1, 1, 1, 2, 3])):
        holder, key = random.choice(places)
        kin = [copy.deepcopy(h[k]) for h, k in [random.choice(places)] if _has(h, k)]
        if _has(holder, key):
            _change(holder, key, random, [*kin, random.choice(words), random.choice(WORDS)])
    return tree


def _has(holder, key):
    return key in holder if isinstance(holder, dict) else key < len(holder)


def _change(holder, key, random, spare):
    value, chance = holder[key], random.random()
    name = random.choice([word for word in spare if isinstance(word, str)])
    if chance < 0.12:
        del holder[key]
    elif chance < 0.22 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(value))
    elif chance < 0.22:
        holder[name] = holder.pop(key) if chance < 0.17 else copy.deepcopy(value)
    elif chance < 0.3 or value is None:
        holder[key] = copy.deepcopy(random.choice([*OTHERS, *spare, 1]))
    elif isinstance(value, bool):
        holder[key] = not value
    elif isinstance(value, int):
        holder[key] = random.choice([*NUMBERS, value + 1, value - 1, 0])
    elif isinstance(value, str):
        holder[key] = random.choice(DICE if re.fullmatch(r"\d*d\d+.*", value) else spare)
    elif isinstance(value, list):
        holder[key] = random.choice([[], value[::-1], value[:1], value * 2, [*value, name], spare[0]])
    elif isinstance(value, dict):
        holder[key] = random.choice([{}, dict(reversed(value.items())), dict(list(value.items())[:1]), spare[0]])


def spoil_text(text, random):
    """With a few of its words, numbers or lines changed."""
    lines, own = text.split("\n"), _TOKEN.findall(text)
    for _ in range(random.choice([1, 1, 2, 4])):
        at, chance = random.randrange(len(lines)), random.random()
        if chance < 0.2:
            lines.insert(at, random.choice(lines) + random.choice(["", " force"]))
        elif chance < 0.3:
            lines[at] = ""
        elif tokens := _TOKEN.findall(lines[at]):
            place = random.choice([n for n, token in enumerate(tokens) if token.strip()] or [0])
            odd = (*NUMBERS, "9" * 5000) if tokens[place].isdigit() else random.choice([WORDS, own, own])
            tokens[place] = str(random.choice(odd)) * (3000 if chance > 0.97 else 1)
            lines[at] = "".join(tokens)[:200_000]
    return "\n".join(lines)


def spoil_measures(text, random):
    """Mostly with other lengths in cm, which leave it well formed, and lines left out."""
    if random.random() < 0.3:
        return spoil_text(text, random)
    for _ in range(random.choice([1, 1, 2, 3])):
        found = random.choice(list(re.finditer(r"(?<=[ ,x])\d+", text)))
        length = random.choice([0, 5, 10, 15, int(found[0]) + 5, random.randint(0, 100), 300])
        text = f"{text[: found.start()]}{length}{text[found.end() :]}"
    return "\n".join(line for line in text.split("\n") if random.random() > 0.03)


def spoil_xml(text, tags, random):
    """Still well formed, with a few changes to the text or the attributes of elements with these tags."""
    root = ElementTree.fromstring(text)
    elements = [element for element in root.iter() if element.tag.rpartition("}")[2] in tags]
    for element in random.sample(elements, 5):
        kin, key = random.choice(elements), random.choice([*element.attrib, None, None])
        if key:
            element.set(key, str(random.choice([*NUMBERS, *WORDS, kin.get(key), "*", "SELF", "CTRL", "YES", "NO"])))
        else:
            element.text = spoil_text(random.choice([element.text, kin.text]) or "", random)
    return ElementTree.tostring(root, "unicode")


def spoil_bytes(data, random):
    """Mostly left alone. Otherwise cut short, in another encoding, deeply nested, or with a wrong byte."""
    at, chance = random.randrange(len(data) + 1), random.random()
    if chance < 0.02:
        return data[:at]
    if chance < 0.04:
        return data.decode(errors="replace").encode(random.choice(["utf-16", "utf-16-be", "cp1252"]), "replace")
    if chance < 0.06:
        return data[:at] + random.choice([b"[", b'{"a":', b"<a>", b"a."]) * 5000 + data[at:]
    if chance < 0.1:
        return data[:at] + random.choice([random.randbytes(1), rb"\ud800", b"\xff"]) + data[at + 1 :]
    return data
