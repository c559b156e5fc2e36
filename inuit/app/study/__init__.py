"""The use cases of the study page. Each takes a lesson and gives another, and stores nothing.

So a teacher's work can never move a tournament's game, and sending a request twice does no harm.
"""
