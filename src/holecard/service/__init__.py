"""Running tables, for every front end: locks, commits, subscribers, computer seats and solvers.

Nothing here knows of HTTP.
"""
