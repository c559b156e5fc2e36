"""A folder for each feature, with its use cases, results, routes, messages and templates.

A use case takes plain values, and gives a typed result or raises a refusal. None prints or knows a
request, and SQL is imported only when a SQL store is opened.
"""
