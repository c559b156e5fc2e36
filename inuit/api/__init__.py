"""The public library. Users reach it through `inuit.__all__`, and never by these modules."""
