"""Lessons: a game with branches, notes and questions, on the study page or in one file.

Each use case takes a lesson and gives another, and stores nothing. So a teacher's work can never
move a tournament's game, and sending a request twice does no harm.
"""
