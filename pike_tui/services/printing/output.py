"""Getting a document onto paper: writing its file, opening that, and sending it to a printer."""

import locale
import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path

from pike_tui.common.errors import PikeError
from pike_tui.common.processes import in_own_process
from pike_tui.common.text import listed, printable
from pike_tui.reports.document import Cutouts, Document
from pike_tui.reports.render.chat import as_chat
from pike_tui.reports.render.html import as_html
from pike_tui.reports.render.markdown import as_markdown
from pike_tui.reports.render.pdf import PaperSize, can_make_pdfs, typeset
from pike_tui.reports.render.text import as_text
from pike_tui.services.printing.printouts import Printout
from pike_tui.storage.outputs import write_output
from pike_tui.storage.preferences import PreferenceFile

FORMATS = {".pdf": "PDF", ".html": "Web page", ".md": "Markdown", ".txt": "Text"}
PAPER_SIZES: dict[PaperSize, str] = {"a4": "A4", "letter": "Letter"}
NO_PDFS = "PDFs need the typst package, which is not installed: it has no build for Windows on ARM."
_CUT_OUTS_ELSEWHERE = "Only a PDF keeps cut-outs at their true size, so make this one on another computer"


def formats_here() -> dict[str, str]:
    """Those that this computer can make, with the usual one first."""
    return {suffix: name for suffix, name in FORMATS.items() if suffix != ".pdf" or can_make_pdfs()}


def usual_paper(preferences: PreferenceFile | None = None) -> PaperSize:
    """The paper last chosen, or else Letter in the United States and Canada and A4 elsewhere."""
    with suppress(PikeError):
        chosen = preferences.read().paper if preferences else ""
        for paper in PAPER_SIZES:
            if paper == chosen:
                return paper
    place = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), "")
    with suppress(ValueError):
        place = place or locale.getlocale()[0] or ""
    return "letter" if re.search(r"[_-](US|CA|United States|Canada)\b", place) else "a4"


def remember_paper(preferences: PreferenceFile, paper: PaperSize) -> None:
    preferences.update(lambda kept: setattr(kept, "paper", paper))


def text_of(printout: Printout) -> str:
    document = (printout.build_plain or printout.build)()
    return as_chat(document) if printout.for_chat else as_text(document)


def write_printout(
    printout: Printout, path: Path, paper: PaperSize | None = None, suffix: str = "", *, apart: bool = False
) -> str:
    """As `write`, in whichever of its forms suits the format."""
    suffix = suffix or path.suffix.lower()
    if suffix == ".txt":
        write_output(path, text_of(printout).encode())
        return ""
    build = printout.build_plain if suffix == ".md" and printout.build_plain else printout.build
    return write(build(), path, paper, suffix, apart=apart)


def check_format(path: Path, suffix: str, *, only_pdf: bool = False) -> None:
    """`only_pdf` is for a document with cut-outs."""
    if (only_pdf or suffix == ".pdf") and not can_make_pdfs():
        instead = _CUT_OUTS_ELSEWHERE if only_pdf else "Save it as a web page (.html), and print that from the browser"
        raise PikeError(f"Cannot write {path}. {NO_PDFS} {instead}")
    if only_pdf and suffix != ".pdf":
        raise PikeError(
            f"Cannot write {path}: the name must end in .pdf, as only a PDF keeps cut-outs at their true size"
        )
    if suffix not in FORMATS:
        raise PikeError(f"Cannot write {path}: the name must end in {listed(FORMATS, 'or')}")


def write(
    document: Document, path: Path, paper: PaperSize | None = None, suffix: str = "", *, apart: bool = False
) -> str:
    """Write in the format that `suffix` names, or else the extension. Returns a warning, if there is one.

    typst takes hundreds of MB and keeps them, so a program that goes on running has a PDF made `apart`.
    """
    paper, suffix = paper or usual_paper(), suffix or path.suffix.lower()
    missing: list[str] = []
    check_format(path, suffix, only_pdf=any(isinstance(block, Cutouts) for block in document.blocks))
    match suffix:
        case ".pdf":
            job = partial(typeset, document, paper)
            data, missing = in_own_process(job) if apart else job()
        case ".html":
            data = as_html(document, paper).encode()
        case ".md":
            data = as_markdown(document).encode()
        case _:
            data = as_text(document).encode()
    write_output(path, data)
    if not missing:
        return ""
    shown = " ".join(missing[:8]) + (" …" if len(missing) > 8 else "")
    return f"No font on this computer has {shown}, so the PDF shows a box instead. Install one and print again."


def open_file(path: Path) -> None:
    """Show a file in the program that the system keeps for its kind."""
    failed = f"Cannot open {path.name}"
    if sys.platform == "win32":
        _start(path, "open", failed)
    else:
        opener = _program("open") if sys.platform == "darwin" else _program("xdg-open", "wslview")
        if not opener:
            raise PikeError(f"{failed}: this computer has no program to open files with")
        # Some openers do not exit until the viewer is closed, so a timeout is not a failure.
        _run(opener, path, failed, wait=2)


def opens_to_print(path: Path) -> bool:
    """Stock Windows can print only plain text by itself."""
    return sys.platform == "win32" and path.suffix.lower() != ".txt"


def send_to_printer(path: Path) -> None:
    """Hand a file to the system's default printer, or if it `opens_to_print`, to a program that can."""
    failed = f"Cannot print {path.name}"
    if path.suffix.lower() == ".html":
        raise PikeError(f"{failed}: open it, and print it from the browser")
    if sys.platform == "win32":
        _start(path, "open" if opens_to_print(path) else "print", failed)
    else:
        spooler = _program("lp", "lpr")
        if not spooler:
            raise PikeError(f"{failed}: no printer is set up on this computer")
        if not _run(spooler, path, failed, wait=15):
            raise PikeError(f"The printer has not answered. Look at its queue before sending {path.name} again")


def _program(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _run(program: str, path: Path, failed: str, wait: float) -> bool:
    """Whether it finished within `wait` seconds. It is kept away from the terminal, which the app is using."""
    try:
        with tempfile.TemporaryFile() as messages:
            # An absolute path cannot be taken for an option.
            command = [program, str(path.absolute())]
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=messages, stderr=messages, start_new_session=True
            )
            if status := process.wait(wait):
                messages.seek(0)
                reason = printable(messages.read(4000).decode(errors="replace").strip().rpartition("\n")[2])
                raise PikeError(f"{failed}: {reason or f'{Path(program).name} failed with status {status}'}")
    except subprocess.TimeoutExpired:
        return False
    except OSError as error:
        raise PikeError(f"{failed}: {error.strerror or error}") from error
    return True


def _start(path: Path, verb: str, failed: str) -> None:
    if sys.platform == "win32":
        try:
            os.startfile(path.absolute(), verb)
        except OSError as error:
            raise PikeError(f"{failed}: {error.strerror or error}") from error
