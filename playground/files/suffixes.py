"""The kinds of file that the program writes."""

SAVED = ".playground"
LESSON = ".lesson"
HAND_IN = ".handin"
STILLS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF page"}
PICTURES = (*STILLS, ".gif")
EXPORTS = (*PICTURES, ".py", ".csv")
