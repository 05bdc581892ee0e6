"""The code that makes a sparse X of words and vectors, and of the columns beside them."""

from playground.core.data.encodings import CategoryEncoding, VectorEncoding, WordEncoding
from playground.core.data.problem import Problem
from playground.core.data.word_counts import WORD
from playground.files.scripts.data_section import Preparation, category_values
from playground.files.scripts.literals import assignment

_READ = """\
def read(text):
    csv.field_size_limit(2**31 - 1)
    *columns, labels = zip(*csv.reader(io.StringIO(text)))
    return columns, np.array({y})
"""
_WORDS = f"""\
def word_counter():
    return CountVectorizer(
        preprocessor=lambda text: normalize("NFC", text).lower().replace("\\u2019", "'"),
        token_pattern=r"{WORD.pattern}",
    )
"""
_VECTORS = """\
def vectors(cells, width):
    # A cell has index:value for each value that is not zero, with indices from 0.
    rows = [np.array(cell.replace(":", " ").split(), dtype=float) for cell in cells]
    pairs, ends = np.concatenate(rows), np.cumsum([0, *(len(row) // 2 for row in rows)])
    parts = pairs[1::2].copy(), pairs[::2].astype(int), ends
    return sparse.csr_matrix(parts, shape=(len(rows), width))
"""
_NUMBERS = """\
def numbers(cells, fill=None):
    return sparse.csr_matrix([[float(cell or fill)] for cell in cells])
"""
_INDICATORS = """\
def indicators(cells, values):
    # A 0/1 feature for each value but the first, which the intercept stands for.
    return sparse.csr_matrix([[cell == value for value in values[1:]] for cell in cells])
"""


def sparse_preparation(problem: Problem, y: str) -> Preparation:
    """`y` is the code that makes the targets from the text of the `labels`."""
    imports, constants = {"from scipy import sparse"}, []
    learning, names, parts, functions = [], [], [], [_READ.format(y=y)]
    fitted = problem.features
    for k, (j, encoding) in enumerate(zip(fitted.columns, fitted.encodings, strict=True)):
        cells = f"columns[{k}]"
        if not encoding.width:
            continue
        if isinstance(encoding, WordEncoding):
            imports.add("from sklearn.feature_extraction.text import CountVectorizer")
            imports.add("from unicodedata import normalize")
            learning.append(f"words_{k} = word_counter().fit({cells})")
            function, part = _WORDS, f"words_{k}.transform({cells})"
            names.append(f"*words_{k}.get_feature_names_out()")
        elif isinstance(encoding, VectorEncoding):
            function, part = _VECTORS, f"vectors({cells}, {encoding.width})"
            names.append(f'*(f"x{{j + 1}}" for j in range({encoding.width}))')
        elif isinstance(encoding, CategoryEncoding):
            constants.append(assignment(f"VALUES_{k}", category_values(encoding)))
            function, part = _INDICATORS, f"indicators({cells}, VALUES_{k})"
            names += map(repr, encoding.names)
        else:
            function, part = _NUMBERS, f"numbers({cells})"
            if encoding.fill is not None and not problem.table[j].known.all():
                known = f"[float(cell) for cell in {cells} if cell] or [0.0]"
                learning.append(f"mean_{k} = np.mean({known})")
                part = f"numbers({cells}, mean_{k})"
            names.append(repr(encoding.column))
        parts.append(part)
        functions.append(function)
    learning += ["FEATURES = [", *(f"    {name}," for name in names), "]"]
    applying = ["parts = [", *(f"    {part}," for part in parts), "]"]
    applying.append('X = sparse.hstack(parts, format="csr", dtype=float)')
    read = "\n\n".join(dict.fromkeys(functions))
    return Preparation(
        tuple(imports), tuple(constants), "columns", read, tuple(learning), tuple(applying)
    )
