"""One table in memory: its model, the commands that change it, and each viewer's view of it.

Nothing here knows of SQL, threads or HTTP.
"""
