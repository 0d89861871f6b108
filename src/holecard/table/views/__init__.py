"""What each viewer is shown, as plain data with the arithmetic and the wording done.

A view is built from the fields that its viewer may see, and never by blanking a fuller one.
"""
