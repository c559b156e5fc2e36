"""Every use case, once. Each takes plain values, and gives a typed result or raises a refusal.

Nothing here prints or knows a request, and SQL is imported only when a SQL store is opened.
"""
