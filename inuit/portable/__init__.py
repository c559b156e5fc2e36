"""The portable file: what answers its pages in the browser's worker, and what builds it."""
