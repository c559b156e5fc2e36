"""Everything that people read: narration, refusals, the terminal, SVG, HTML, CSV and JSON."""
