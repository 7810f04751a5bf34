"""Keeps a file of the contestant's, such as json.py in the working folder, from replacing a library of a check."""
# The types are in comments, since Python 2 loads this file too.
import os
import sys


class WorkingFolderLast:
    # Python puts the working folder first only after this file has run, so it is moved at a later import.
    def find_spec(self, name, path=None, target=None):
        # type: (str, object, object) -> None
        if sys.path[:1] in ([""], [folder]):
            sys.path.append(sys.path.pop(0))
            self.find_spec = lambda *arguments, **keywords: None  # type: ignore[method-assign]


try:
    folder = os.getcwd()
except OSError:
    folder = ""
if sys.version_info[0] >= 3:
    sys.meta_path.insert(0, WorkingFolderLast())
sys.path.extend(filter(None, os.environ.get("CONTESTANT_PYTHON_PATH", "").split(":")))
