"""Figures of data and of fits.

Each takes ``ax=`` and returns it. Each letters itself and carries its own alternative text, which
``xlabel=``, ``ylabel=``, ``title=`` and ``alt=`` replace.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
