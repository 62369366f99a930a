"""Reading and writing whole files."""

import os
import stat
from pathlib import Path

from exact_lda import limits
from exact_lda.errors import InputError, LimitError


def read_text(path: Path) -> str:
    """The file's characters as stored: line ends and a byte-order mark are kept."""
    try:
        with path.open("rb") as file:
            content = file.read(limits.DOCUMENT_BYTES + 1)
        if len(content) > limits.DOCUMENT_BYTES:
            raise LimitError(f"{path}: the file is larger than {limits.DOCUMENT_BYTES // 10**6} MB")
        return content.decode("utf-8")
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: byte {error.start + 1} is not UTF-8; save the file as UTF-8") from None


def write_atomically(path: Path, content: bytes) -> None:
    """An existing file keeps its mode, and is replaced only once the new one is complete. A link is followed."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        path.write_bytes(content)  # A device or a pipe cannot be replaced.
        return
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
