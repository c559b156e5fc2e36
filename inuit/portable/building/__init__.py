"""`make portable`: fetches Pyodide and the libraries, and writes one HTML file."""
