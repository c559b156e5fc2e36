"""Spreadsheets as they look on a screen, whichever program saved them.

xlrd gives the values of XLS. XLSX, ODS and HTML are read here, with the standard parsers, since
openpyxl refuses a workbook for one odd style. python-calamine reads more kinds of file, but cannot
tell a hidden row from a shown one, or an error or an uncalculated formula from an empty cell.
"""
