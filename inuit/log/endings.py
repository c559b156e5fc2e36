"""The endings of files' names, so that no file is written under that of another format."""

from pathlib import Path

from inuit.base.refusal import WrongCall

_OWN = {
    "jsonl": (".jsonl", ".ndjson"),
    "sheet": (".txt",),
    "csv": (".csv",),
    "archive": (".zip",),
    "html": (".html", ".htm"),
    "svg": (".svg",),
    "toml": (".toml",),
    "store": (".db", ".sqlite", ".sqlite3"),
    "folder": (),
}
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_FOREIGN = """.tsv .parquet .docx .doc .odt .pages .rtf .md .pdf
    .ppt .odp .png .jpg .jpeg .gif .webp .bmp .tif .tiff .heic .eps .mp4 .json .xml .yaml .yml
    .sql .pptx .gz .tgz .tar .bz2 .xz .7z .rar""".split()  # noqa: SIM905
_KNOWN = frozenset(_FOREIGN).union(_WORKBOOKS, *_OWN.values())


def require_ending(path: Path, form: str) -> None:
    """Refuse a name whose ending means another format. One that means none is fine."""
    found = path.suffix.lower()
    if found in _KNOWN and found not in _OWN[form]:
        if form == "folder":
            raise WrongCall("ending-of-a-file", path=str(path), found=found)
        if (form, found) == ("html", ".pdf"):
            raise WrongCall("not-a-page", path=str(path))
        refusal = WrongCall("wrong-ending", path=str(path), found=found, ending=_OWN[form][0])
        raise (
            refusal.hint("spreadsheets-are-csv")
            if form == "jsonl" and found in _WORKBOOKS
            else refusal
        )
