"""The pages: ES modules, styles and templates, which are served as they are."""

from pathlib import Path

WEB = Path(__file__).parent
